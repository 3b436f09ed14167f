// What rescale and apply_scale share.
import { powerOfTwo } from '../../../formats';
import { elementOf, enumAttribute, formatOf, operandType } from '../../../ir';
import type { Operation } from '../../../ir';
import type { AttributeSpec, InputSuggestion } from '../../../opdef';
import { tosaEnum } from '../shared';

export const ROUNDING_MODE: AttributeSpec = {
  name: 'rounding_mode',
  kind: tosaEnum('rounding_mode', 'RoundingMode', 'Supported rounding modes', () => [
    'SINGLE_ROUND',
    'INEXACT_ROUND',
    'DOUBLE_ROUND',
  ]),
};

export const SAMPLE_ROUNDING_MODE = 'rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>';

export const roundingModeOf = (op: Operation): string | undefined => enumAttribute(op, ROUNDING_MODE.name);

/** INEXACT_ROUND allows any result close to that of SINGLE_ROUND, and we give that one. */
export const roundsTwice = (op: Operation): boolean => roundingModeOf(op) === 'DOUBLE_ROUND';

/** The shift at which a multiplier with its highest usable bit set scales by one. */
const unitShift = (op: Operation): number => Math.min(formatOf(elementOf(operandType(op, 1)))?.bits ?? 32, 32) - 2;

// Together these scale by a half to one.
export const suggestMultiplier: InputSuggestion = (op) => ({
  kind: 'range',
  min: powerOfTwo(unitShift(op)),
  max: powerOfTwo(unitShift(op) + 1) - 1,
});
export const suggestShift: InputSuggestion = (op) => ({ kind: 'values', values: [unitShift(op) + 1] });
