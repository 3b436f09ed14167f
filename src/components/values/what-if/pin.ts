// Replacing the pin, or the text with it, drops a program that may exist nowhere else, so that can be undone.
import { updateDocument, useStore } from '../../../state/store';
import type { Run } from '../../../state/store';
import { changeUndoably } from '../../../state/undo';
import { DEFAULT_INPUTS_VIEW } from '../../../state/views/inputs';
import type { PinnedRun } from '../../../state/views/pinned';

export function pin({ request, report }: Run): void {
  const pinned = {
    ...request,
    inputs: request.inputs ?? DEFAULT_INPUTS_VIEW,
    weights: request.weights ?? [],
    plan: request.plan ?? null,
    functionId: report.functionId ?? null,
  };
  if (useStore.getState().document.pinned) changeUndoably({ pinned }, 'The present run is now the pinned one.');
  else updateDocument({ pinned });
}

export const unpin = (): void => changeUndoably({ pinned: null }, 'The run is no longer pinned.');

export function restore({ functionId, ...program }: PinnedRun): void {
  const selection = { ...useStore.getState().document.selection, functionId };
  changeUndoably({ ...program, selection }, 'The pinned program and its settings are back.');
}
