import { DYNAMIC, operandType, resultType } from '../../../ir';
import type { Operation } from '../../../ir';
import type { Check, Finding } from '../../../opdef';
import { operandShape, resultShape, zeroPointAllowed, zeroPointTypeFault } from '../shared';
import { accumulatorSuitsInput } from './accumulators';
import { allAtLeast, axisNames, outputSizesFault, placesAlong, spatialSizes } from './spatial-checks';
import type { OutputSize } from './spatial-checks';
import { windowAxes } from './window';
import type { WindowAxis } from './window';

export type PoolSettings = Readonly<Record<'kernel' | 'stride' | 'pad', readonly number[]>>;

function paddingFault({ kernel, pad }: Partial<PoolSettings>, axis: number): Finding {
  if (!kernel || !pad) return undefined;
  const [before, after, size] = [pad[2 * axis]!, pad[2 * axis + 1]!, kernel[axis]!];
  if (before < size && after < size) return undefined;
  const names = axisNames(2)[axis]!;
  return {
    message:
      `expected ${names.before}/${names.after} padding to be less than the ${names.size} of the kernel, ` +
      `got pad_${names.before}=${before}, pad_${names.after}=${after}, kernel_${names.letter}=${size}`,
    help: 'Padding takes no part in a pool, so a window that lay wholly on it would have no value.',
  };
}

export const poolSettingsFault = (settings: Partial<PoolSettings>): Finding =>
  allAtLeast('kernel', settings.kernel, 1) ??
  allAtLeast('stride', settings.stride, 1) ??
  allAtLeast('padding', settings.pad, 0) ??
  paddingFault(settings, 1) ??
  paddingFault(settings, 0);

export function pooledSizes(axes: readonly WindowAxis[]): OutputSize[] {
  return axes.map(({ input, kernel, stride, before, after }, i) => {
    if (input === DYNAMIC) return DYNAMIC;
    const names = axisNames(2)[i]!;
    return placesAlong(
      {
        distance: input + before + after - kernel,
        step: stride,
        edge: { name: `pad_${names.after}`, value: after, least: 0, most: kernel - 1 },
        input,
      },
      `expected input_${names.size} + pad_${names.before} + pad_${names.after} - kernel_${names.letter} ` +
        `to be wholly divisible by stride_${names.letter}, got (${input} + ${before} + ${after} - ${kernel}) / ${stride}`,
    );
  });
}

export function poolShapeFault(op: Operation, { kernel, stride, pad }: Partial<PoolSettings>): Finding {
  if (!kernel || !stride || !pad || !resultShape(op)) return undefined;
  const input = spatialSizes(operandShape(op, 0));
  return outputSizesFault(op, pooledSizes(windowAxes(input, kernel, { stride, pad })));
}

export const AVERAGE_CHECKS: readonly Check[] = [
  accumulatorSuitsInput([{ noun: 'integer', covers: ({ kind }) => kind === 'integer', allowed: ['i32'] }]),
  (op) => zeroPointTypeFault('input', operandType(op, 0), operandType(op, 1)),
  (op) => zeroPointTypeFault('output', resultType(op), operandType(op, 2)),
  (op) => zeroPointAllowed(op.operands[1]!, 'input'),
  (op) => zeroPointAllowed(op.operands[2]!, 'output'),
];
