// Simulated kernels: a demonstration with one oddity, and what a convention would make of the probe.
import { F64 } from '../../../formats';
import { allocateCodes, floatType, integerType } from '../../../ir';
import { StoredNumerics, valuesOf } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import type { KernelKind } from '../options';
import { sampleOf } from '../../../tensor/quantize';
import { blockingOf, largestAt } from './case';
import type { KernelRun } from './case';
import { USUAL_CONVENTION } from './conventions';
import type { Convention } from './conventions';
import { kernelMaker } from './kernel';
import type { Probe } from './probe';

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

function simulate(run: Omit<KernelRun, 'output'>, convention: Convention): { output: Tensor; scales: Tensor } {
  const { kind, element, inputs } = run;
  const given = run.scales ? valuesOf(run.scales) : [1];
  const blocking = blockingOf(run);
  const kernel = kernelMaker(kind, element, inputs.largest)(convention);
  const [codes, scales] = [allocateCodes(element, inputs.values.length), new Float64Array(blocking.count)];
  const places = new Int32Array(blocking.capacity);
  for (let block = 0; block < blocking.count; block++) {
    const count = blocking.locate(block, places);
    const { scale, apply } = kernel.scaleBlock(largestAt(inputs.values, places, count), given[block % given.length]!);
    scales[block] = scale;
    for (const place of places.subarray(0, count)) codes[place] = kernel.encode(apply(inputs.values[place]!));
  }
  const output = { element: integerType(element.bits), shape: inputs.shape, format: element, codes };
  return { output, scales: numbers(scales) };
}

export function exampleRun(run: Omit<KernelRun, 'output' | 'scales'>): KernelRun {
  const given = run.kind === 'scaled' ? numbers([GIVEN_SCALE]) : undefined;
  const { output, scales } = simulate({ ...run, scales: given }, { ...USUAL_CONVENTION, ...ODDITIES[run.kind] });
  return { ...run, output, scales: run.kind === 'mx' ? scales : given };
}

export function probeRun({ kind, element }: KernelRun, { inputs, scales }: Probe, convention: Convention): KernelRun {
  const run = { kind, element, axis: -1, inputs: sampleOf(numbers(inputs)), scales: scales && numbers(scales) };
  return { ...run, output: simulate(run, convention).output };
}
