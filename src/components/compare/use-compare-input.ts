import { useMemo } from 'react';
import type { CompareInput, PlainTensor } from '../../engine/api';
import { useQuery, useSelection } from '../../state/run-hooks';
import { useView } from '../../state/store';
import { useBroughtTensor } from './brought-data';

const inputs = new WeakMap<PlainTensor, CompareInput>();

function inputOf(tensor: PlainTensor): CompareInput {
  if (!inputs.has(tensor)) inputs.set(tensor, { tensor });
  return inputs.get(tensor)!;
}

interface ChosenInput {
  /** The same object for as long as the data is the same. */
  readonly input: CompareInput;
  readonly shape: readonly number[];
  /** The chosen source has nothing, so the distribution stands in for it. */
  readonly isStandIn: boolean;
}

export function useCompareInput(): ChosenInput {
  const { source, drawn, data } = useView('compare');
  const { run, value } = useSelection();
  const whole = useQuery(run, 'wholeValue', source === 'value' && value ? { valueId: value.id } : undefined);
  const brought = useBroughtTensor(source === 'data' ? data : null);
  const { data: tensor, pending } = source === 'data' ? brought : whole;
  const isStandIn = source !== 'distribution' && !tensor && !pending;
  return useMemo(
    () => ({ input: tensor ? inputOf(tensor) : drawn, shape: (tensor ?? drawn).shape, isStandIn }),
    [tensor, drawn, isStandIn],
  );
}
