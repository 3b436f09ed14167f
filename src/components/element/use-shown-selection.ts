import type { ElementQuestion, ValueSummary } from '../../engine/api';
import { elementCount } from '../../engine/api/constants';
import { FIRST_EXAMPLE } from '../../examples';
import { resolveValue, useDemonstration, useQuery, useSelection } from '../../state/run-hooks';
import { select, updateView, useStore, useView } from '../../state/store';
import type { Run } from '../../state/store';

export const DEMONSTRATION = FIRST_EXAMPLE;

export interface ElementPlace {
  readonly valueId: string;
  readonly element: number;
}

interface ShownSelection {
  readonly run: Run | undefined;
  readonly value: ValueSummary | undefined;
  /** Undefined while there is no run, and for a value without elements. */
  readonly question: ElementQuestion | undefined;
  readonly isDemonstration: boolean;
  readonly choose: (place: ElementPlace) => void;
}

const chooseInDemonstration = (demonstration: ElementPlace): void => updateView('blocks', { demonstration });

/** The selection of the panel in view, which is in the demonstration if the program has nothing for that panel. */
export function useShownSelection(): ShownSelection {
  const own = useSelection();
  const selection = useStore(({ document }) => document.selection);
  const wantsBlocks = useStore(({ document }) => document.panel === 'blocks');
  const isFirstRun = useStore(({ run, runStatus }) => !run && runStatus.kind === 'running');
  const { scaleId, demonstration } = useView('blocks');
  const hasBlocks = useQuery(own.value && wantsBlocks ? own.run : undefined, 'hasBlocks', null).data;
  const isDemonstration = own.value ? wantsBlocks && hasBlocks === false : !isFirstRun;
  const demonstrationRun = useDemonstration(isDemonstration ? DEMONSTRATION : undefined);

  const run = isDemonstration ? demonstrationRun : own.run;
  const isApart = isDemonstration && wantsBlocks;
  const { valueId, element } = isApart
    ? { ...demonstration, valueId: demonstration.valueId ?? DEMONSTRATION.document.selection?.valueId ?? null }
    : selection;
  const value = run && resolveValue(run.report, valueId);
  const count = value ? elementCount(value.shape) : 0;
  return {
    run,
    value,
    question: value && count > 0 ? { valueId: value.id, element: element < count ? element : 0, scaleId } : undefined,
    isDemonstration,
    choose: isApart ? chooseInDemonstration : select,
  };
}
