import type { Counterexample, DiffQuestion, DiffSide, DiffVerdict, InputSettings, RunRequest } from '../../engine/api';
import { createLongWork } from '../../state/long-work';
import { storeData } from '../inputs/settings';

export const diffWork = createLongWork('diff', (event) => 'verdict' in event);

export const TONES = {
  same: 'success',
  differs: 'danger',
  'none-found': 'warning',
  'not-comparable': 'neutral',
} as const satisfies Record<DiffVerdict['verdict'], string>;

/** A counterexample as the inputs of one side. */
export async function inputsFor(
  { functionId, arguments: names }: DiffSide,
  { inputs }: Counterexample,
): Promise<InputSettings> {
  const sources = await Promise.all(
    inputs.map(({ data: tensor }) => storeData({ origin: 'the counterexample', tensor })),
  );
  return {
    arguments: sources.map((source, i) => ({ functionId, name: names[i]!.name, source, shape: null, edits: [] })),
  };
}

export async function requestFor(question: DiffQuestion, side: DiffSide, example: Counterexample): Promise<RunRequest> {
  const base = side.origin === 'other' ? question.other! : question.request;
  const { settings, functionId, source = base.source } = side;
  return { ...base, ...settings, source, functionId, inputs: await inputsFor(side, example) };
}
