import type { PlainTensor } from '../../engine/api';
import type { CompareSource } from '../../workers/compare.worker';
import type { Basis } from '../../state/basis';
import { useQuery, useSelection } from '../../state/run-hooks';
import { useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import type { BroughtData } from '../../state/views/data';
import { heldData, isMissing } from '../../workers/data-by-hash';
import { useRunBasis } from '../basis/run-basis';
import { describeDistribution } from '../charts/figures';
import { printShape } from '../ui';
import { useSlot } from './slots';

type Given = PlainTensor | BroughtData;

const inputs = new WeakMap<Given, CompareSource>();

function inputOf(given: Given): CompareSource {
  const { shape, format } = given;
  if (!inputs.has(given))
    inputs.set(given, 'bytes' in given ? { tensor: given } : { shape, format, blob: heldData.get(given.sha256)! });
  return inputs.get(given)!;
}

export interface ChosenInput {
  /** The same object for as long as the data is the same. */
  readonly input: CompareSource;
  readonly shape: readonly number[];
  /** The chosen source has nothing, so the distribution stands in for it. */
  readonly isStandIn: boolean;
  readonly basis: Basis;
}

const describeDrawn = ({ distribution, seed, shape }: CompareView['drawn']): string =>
  `${printShape(shape)} values, ${describeDistribution(distribution)}, seed ${seed}`;

/** Undefined until the chosen source has answered. */
export function useCompareInput(): ChosenInput | undefined {
  const { source, drawn } = useView('compare');
  const { data, state } = useSlot('data');
  const { run, value } = useSelection();
  const runBasis = useRunBasis();
  const whole = useQuery(run, 'wholeValue', source === 'value' && value ? { valueId: value.id } : undefined);
  const tensor = source === 'data' && data && !isMissing(data) ? data : whole.data;
  if (tensor) {
    const name = `${source === 'data' ? data?.origin : value?.id}, ${printShape(tensor.shape)} ${tensor.format}`;
    const stale = state === 'unread' ? `What is in the box was not read. These results are of ${name}.` : undefined;
    const basis: Basis = source === 'data' ? { stale } : runBasis;
    const facts = [name, ...(basis.facts ?? [])];
    return { input: inputOf(tensor), shape: tensor.shape, isStandIn: false, basis: { ...basis, facts } };
  }
  if (whole.pending) return undefined;
  const isStandIn = source !== 'distribution';
  const lack =
    whole.error ??
    (source === 'value' ? 'the program has no values yet' : `${data?.origin ?? 'your tensor'} is not here yet`);
  const standIns = isStandIn ? [`Stand-in data: ${lack}, so this shows ${describeDrawn(drawn)}.`] : [];
  return { input: drawn, shape: drawn.shape, isStandIn, basis: { facts: [describeDrawn(drawn)], standIns } };
}
