import { describe, expect, it } from 'vitest';
import { errorsOf } from '../api/testing';
import { RELEASES } from '../releases';
import { DEFAULT_VALIDATION, parseTargetOptions, parseValidationOptions, printTargetFlags, targetChoices } from '.';

const llvm22 = RELEASES['llvm-22'];

describe('-tosa-attach-target', () => {
  it('starts from 1.0 and 8k with nothing enabled', () => {
    expect(parseTargetOptions('', llvm22)).toEqual({
      target: { version: '1.0', level: '8k', profiles: [], extensions: [] },
    });
  });

  it.each([
    'level=none profiles=pro_int,pro_fp',
    ' level={none}  profiles={pro_int, pro_fp} ',
    `level='none' profiles="pro_int, pro_fp"`,
    'level=8k profiles=pro_int level=none profiles=pro_fp extensions=',
  ])('reads %s', (text) => {
    expect(parseTargetOptions(text, llvm22)).toEqual({
      target: { version: '1.0', level: 'none', profiles: ['pro_int', 'pro_fp'], extensions: [] },
    });
  });

  it.each([
    ['profiles=base', "Unknown TOSA profile name passed in 'base', supported profiles are: pro_int, pro_fp"],
    ['profiles=pro_int,', "Unknown TOSA profile name passed in '', supported profiles are: pro_int, pro_fp"],
    ['profiles=pro_int, pro_fp', '<Pass-Options-Parser>: no such option pro_fp'],
    ['specification_version=1.1', "for the --specification_version option: Cannot find option named '1.1'!"],
    ['level', 'for the --level option: requires a value!'],
  ])('refuses %s', (text, error) => {
    expect(parseTargetOptions(text, llvm22)).toEqual({ error });
  });

  it('knows only the extensions of its release', () => {
    expect(parseTargetOptions('extensions=mx_common', llvm22).error).toMatch(/'mx_common'.* mxfp, int64, shape$/);
    expect(parseTargetOptions('extensions=mx_common', RELEASES['llvm-2026-07'])).toHaveProperty('target');
    expect(targetChoices(llvm22).extensions).toHaveLength(14);
    expect(targetChoices(RELEASES['llvm-2026-07']).extensions).toHaveLength(22);
  });

  it('refuses an extension that is newer than the version', () => {
    const flags = ['-tosa-attach-target=profiles=pro_fp extensions=mxfp', '-tosa-validate'];
    const error = "extension 'mxfp' is not compatible with the target version 1.0, minimum required version is 1.1";
    expect(errorsOf('module {}', 'llvm-22', ...flags)).toEqual([error]);
    expect(errorsOf('module {}', 'llvm-2026-07', ...flags)).toEqual([`${error}.draft`]);
  });

  it('checks the target without -tosa-validate after LLVM 22', () => {
    const flag = '-tosa-attach-target=profiles=pro_fp extensions=mxfp';
    expect(errorsOf('module {}', 'llvm-22', flag)).toEqual([]);
    expect(errorsOf('module {}', 'llvm-2026-07', flag)).toHaveLength(1);
  });

  it('refuses an extension without its profile after LLVM 22', () => {
    const flags = ['-tosa-attach-target=profiles=pro_int extensions=bf16', '-tosa-validate'];
    expect(errorsOf('module {}', 'llvm-22', ...flags)).toEqual([]);
    expect(errorsOf('module {}', 'llvm-2026-07', ...flags)).toEqual([
      "use of extension 'bf16' requires any of profiles: [pro_fp] to be enabled in the target",
    ]);
  });
});

describe('-tosa-validate', () => {
  it('reads flags with and without a value', () => {
    expect(parseValidationOptions('strict-op-spec-alignment allow-invalid-op-datatype-combinations=0', llvm22)).toEqual(
      {
        options: { ...DEFAULT_VALIDATION, strict: true },
      },
    );
    expect(parseValidationOptions('strict-op-spec-alignment=yes', llvm22).error).toMatch(/'yes' is invalid value/);
  });

  it('has validate-function-signature only where the release does', () => {
    const text = 'validate-function-signature=false';
    expect(parseValidationOptions(text, RELEASES['llvm-2026-07']).error).toMatch(/no such option/);
    expect(parseValidationOptions(text, RELEASES['llvm-2026-11']).options.checkSignatures).toBe(false);
  });
});

it('prints only flags that the release reads', () => {
  const target = { version: '1.1.draft', level: '8k', profiles: ['pro_fp'], extensions: ['bf16', 'mx_common'] };
  const options = { strict: true, allowInvalidTypes: false, checkSignatures: false };
  const attach = '-tosa-attach-target="specification_version=1.1.draft level=8k profiles=pro_fp extensions=bf16';
  expect(printTargetFlags(target, options, llvm22)).toBe(`${attach}" -tosa-validate="strict-op-spec-alignment"`);
  expect(printTargetFlags(target, options, RELEASES['llvm-2026-11'])).toBe(
    `${attach},mx_common" -tosa-validate="strict-op-spec-alignment validate-function-signature=false"`,
  );
});
