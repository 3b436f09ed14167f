// Checks of a block-scaled value that is held as two tensors: its data and its scales.
import { MX_BLOCK_SIZE } from '../../../formats';
import { DYNAMIC, compatibleShapes, quoted, shapeOf } from '../../../ir';
import type { Remedy, Shape, Type } from '../../../ir';
import type { Finding } from '../../../opdef';
import { scaleShapeOf } from '../shared';

const BLOCK_HELP = `Each run of ${MX_BLOCK_SIZE} elements in the last dimension shares one scale.`;

/** A tensor type, with the name that messages give it. */
export interface Named {
  readonly name: string;
  readonly type: Type;
}

const describe = ({ name, type }: Named): string => `${name} (${quoted(type)})`;

export function sameDataShape(input: Named, output: Named, remedies: readonly Remedy[]): Finding {
  if (compatibleShapes(shapeOf(input.type), shapeOf(output.type))) return undefined;
  return { message: `require compatible shapes for ${describe(input)} and ${describe(output)}`, remedies };
}

export function wholeBlocks({ name, type }: Named): Finding {
  const last = shapeOf(type)?.at(-1) ?? DYNAMIC;
  if (last === DYNAMIC || last % MX_BLOCK_SIZE === 0) return undefined;
  return {
    message: `expect last dimension of ${name} (${last}) to be divisible by block_size (${MX_BLOCK_SIZE})`,
    help: BLOCK_HELP,
  };
}

/** `reshapeScale` gives the remedy, where the scale is a result. */
export function oneScalePerBlock(data: Named, scale: Named, reshapeScale?: (shape: Shape) => Remedy[]): Finding {
  const [dataShape, written] = [shapeOf(data.type), shapeOf(scale.type)];
  if (!dataShape || !written) return undefined;
  const expected = scaleShapeOf(dataShape);
  if (compatibleShapes(expected, written)) return undefined;
  const onlyLastDiffers = written.length > 0 && compatibleShapes(expected.slice(0, -1), written.slice(0, -1));
  return {
    message: onlyLastDiffers
      ? `expect last dimension of ${scale.name} (${written.at(-1)}) to be equal to last dimension of ${data.name} / block_size (${expected.at(-1)})`
      : `require compatible shapes for ${describe(data)} and ${describe(scale)} except for the last dimension`,
    help: BLOCK_HELP,
    remedies: reshapeScale?.(expected),
  };
}
