import type { ValidationRules } from '../../opdef';

const VERSION_1_0 = 'int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround dynamic';

export const validation: ValidationRules = {
  extensions: [...VERSION_1_0.split(' '), 'mxfp', 'int64', 'shape'],
  draftVersionName: '1.1',
  targetChecksProfiles: false,
  attachChecksTarget: false,
  listsAlternatives: false,
  declaredExtensions: { 'tosa.dim': ['shape'] },
  levelErrorsShowValues: false,
  shapeLengthLimit: 'MAX_RANK',
  checksVariableElementType: false,
  signatureCheck: 'none',
  firstFailureOnly: false,
  errorIfNeedsStrict: true,
};
