// Computes a whole result from its formula.
import { MX_BLOCK_SIZE, NEAREST_EVEN, SATURATING, isWholeFormat } from '../../formats';
import type { Format } from '../../formats';
import { scaleRuleOf } from '../../ir';
import type { Draft, TensorBuilder } from '../builder';
import type { Formula, Mapping } from '../formula';
import { checkedCount, requireFormat } from '../tensor';
import type { Tensor } from '../tensor';
import { scaleBlocks, storeIntegers, storeReals } from './codes';
import { Compiler } from './compiler';
import type { Setting } from './compiler';
import { CHUNK } from './pipeline';
import type { Register } from './pipeline';
import { NoKernel, bytesOf } from './workspace';

/** About a millisecond's work. */
const CHUNKS_A_REPORT = 64;

const isCodes = (formula: Formula): boolean => typeof formula !== 'number' && formula.kind === 'codes';

function resultFormat({ formatOf }: Setting, { layout, copies }: Mapping, formula: Formula): Format {
  if (isCodes(formula)) return requireFormat(layout.element);
  if (!copies) return formatOf(layout.element);
  const { format } = copies[0]!;
  const isPlain = (source: Tensor): boolean =>
    source.format === format &&
    source.element.text === layout.element.text &&
    !source.scales &&
    !source.undefinedElements;
  if (!copies.every(isPlain)) throw new NoKernel();
  return format;
}

/** The register whose bytes are the result's codes. */
function compileCodes(
  compiler: Compiler,
  mapping: Mapping,
  formula: Formula,
  format: Format,
  scales?: Uint8Array,
): Register {
  const { pipeline } = compiler;
  if (scales) {
    const quotients = scaleBlocks(
      pipeline,
      compiler.compile(formula),
      format,
      scaleRuleOf(mapping.layout.element),
      scales,
    );
    return storeReals(pipeline, quotients, format, SATURATING, false);
  }
  if (isCodes(formula) || (isWholeFormat(format) && !mapping.policy))
    return storeIntegers(pipeline, compiler.compile(formula), format);
  const { policy = NEAREST_EVEN, keepsNan = mapping.copies !== undefined } = mapping;
  const roundsPlainly = format.kind === 'float' && policy.mode === NEAREST_EVEN.mode && !policy.saturate;
  const numbers = roundsPlainly ? compiler.compileFor(formula, format) : compiler.compile(formula);
  return storeReals(pipeline, numbers, format, policy, keepsNan);
}

export function draftByFormula(setting: Setting, builder: TensorBuilder, mapping: Mapping, formula: Formula): Draft {
  const { workspace, progress } = setting;
  const { layout } = mapping;
  const [total, format] = [checkedCount(layout.shape), resultFormat(setting, mapping, formula)];
  const isBlockScaled = layout.element.kind === 'block-scaled';
  if (isBlockScaled && (layout.shape.at(-1) ?? 1) % MX_BLOCK_SIZE !== 0) throw new NoKernel();
  const scales = isBlockScaled ? new Uint8Array(total / MX_BLOCK_SIZE) : undefined;
  let missing: Uint8Array | undefined;
  const tensor = builder.buildAtOnce(layout, format, (codes) => {
    const compiler = new Compiler(setting, layout.shape);
    const { pipeline } = compiler;
    const output = compileCodes(compiler, mapping, formula, format, scales);
    const [bytes, width] = [bytesOf(codes), codes.BYTES_PER_ELEMENT];
    for (let first = 0; first < total; first += CHUNK) {
      if (!compiler.hasTotals && first % (CHUNKS_A_REPORT * CHUNK) === 0) progress(first / total);
      const count = Math.min(CHUNK, total - first);
      pipeline.runChunk(count, first);
      bytes.set(workspace.bytes.subarray(output.address, output.address + count * width), first * width);
      if (!pipeline.isFlagged) continue;
      const flags = workspace.bytes.subarray(pipeline.flags, pipeline.flags + count);
      (missing ??= new Uint8Array(total)).set(flags, first);
      flags.fill(0);
      pipeline.isFlagged = false;
    }
  });
  // A block's scale depends on all its elements, so the per-element path takes whole blocks.
  for (let first = 0; scales && missing && first < total; first += MX_BLOCK_SIZE) {
    const block = missing.subarray(first, first + MX_BLOCK_SIZE);
    if (block.includes(1)) block.fill(1);
  }
  return { tensor: scales ? { ...tensor, scales } : tensor, missing };
}
