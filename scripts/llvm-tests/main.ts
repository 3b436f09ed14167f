// Runs LLVM's own test programs. docs/parity.md has the figures.
import { program } from 'commander';
import { runConversionTests } from './amdgpu';
import { runIntegrationTests } from './integration';

const LEAST_SHARE = 0.9;

program
  .argument('<llvm>', 'a checkout of llvm-project')
  .option('--file-check <command>', 'FileCheck', 'FileCheck-22')
  .option('--mlir-opt <command>', 'mlir-opt', 'mlir-opt-22')
  .option('--extensions', "also the tests in the folders for Arm's and Intel's extensions", false)
  .action((llvm: string, flags: { fileCheck: string; mlirOpt: string; extensions: boolean }) => {
    const allConvert = runConversionTests(llvm, flags.mlirOpt);
    if (runIntegrationTests(llvm, flags.fileCheck, flags.extensions) < LEAST_SHARE || !allConvert) process.exitCode = 1;
  })
  .parse();
