// A simulated kernel with one oddity, to show a diagnosis before the user has brought bytes of their own.
import { F64 } from '../../../formats';
import { allocateCodes, floatType, integerType } from '../../../ir';
import { StoredNumerics } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import type { KernelKind } from '../options';
import { blockingOf, largestAt } from './case';
import type { KernelRun } from './case';
import { USUAL_CONVENTION } from './conventions';
import type { Convention } from './conventions';
import { kernelMaker } from './kernel';

const ODDITIES: Readonly<Record<KernelKind, Partial<Convention>>> = {
  cast: { via: 'bf16' },
  scaled: { reading: 'exponent' },
  mx: { rule: 'rceil' },
  nvfp4: { levels: 'one' },
};

const GIVEN_SCALE = 1.6;

function numbers(values: ArrayLike<number>): Tensor {
  return new StoredNumerics().fillReals({ element: floatType(F64), shape: [values.length] }, (i) => values[i]!);
}

export function exampleRun(run: Omit<KernelRun, 'output' | 'scales'>): KernelRun {
  const { kind, element, inputs } = run;
  const given = kind === 'scaled' ? numbers([GIVEN_SCALE]) : undefined;
  const blocking = blockingOf({ ...run, scales: given });
  const kernel = kernelMaker(kind, element, inputs.largest)({ ...USUAL_CONVENTION, ...ODDITIES[kind] });
  const [codes, scales] = [allocateCodes(element, inputs.values.length), new Float64Array(blocking.count)];
  const places = new Int32Array(blocking.capacity);
  for (let block = 0; block < blocking.count; block++) {
    const count = blocking.locate(block, places);
    const { scale, apply } = kernel.scaleBlock(largestAt(inputs.values, places, count), GIVEN_SCALE);
    scales[block] = scale;
    for (const place of places.subarray(0, count)) codes[place] = kernel.encode(apply(inputs.values[place]!));
  }
  const output = { element: integerType(element.bits), shape: inputs.shape, format: element, codes };
  return { ...run, output, scales: kind === 'mx' ? numbers(scales) : given };
}
