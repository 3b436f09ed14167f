import { TOSA_EXTENSIONS } from '../../opdef';
import type { ValidationRules, ReleaseChanges } from '../../opdef';

export const validation: ReleaseChanges<ValidationRules> = {
  rules: {
    extensions: [...TOSA_EXTENSIONS.keys()],
    draftVersionName: '1.1.draft',
    targetChecksProfiles: true,
    attachChecksTarget: true,
    listsAlternatives: true,
    declaredExtensions: {},
    levelErrorsShowValues: true,
    shapeLengthLimit: 'MAX_SHAPE_LEN',
    checksVariableElementType: true,
    signatureCheck: 'no-shapes',
  },
};
