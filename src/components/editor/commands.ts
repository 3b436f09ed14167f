// The commands that rewrite the whole text. Each is one step of undo, and says what it did.
import { create } from 'zustand';
import type { Program, Spelling, TextEdit } from '../../engine/api';
import { applyEdits } from '../../engine/api/constants';
import { programOf } from '../../state/pipeline';
import { focusEditor, updateDocument, useStore } from '../../state/store';
import { checkWorker } from '../../workers/check-client';
import { plural } from '../ui';

/** What the last command did, and the text that it left. */
export const useOutcome = create<{ readonly message: string; readonly source: string } | undefined>(() => undefined);

async function rewrite(
  work: (program: Program) => Promise<{ edits: readonly TextEdit[]; message: string }>,
): Promise<void> {
  const program = programOf(useStore.getState().document);
  const { edits, message } = await work(program).catch((error: unknown) => ({
    edits: [],
    message: `Nothing was changed: ${(error as Error).message || 'the text was being checked'}.`,
  }));
  if (useStore.getState().document.source !== program.source) return;
  const source = applyEdits(program.source, edits);
  if (edits.length > 0) updateDocument({ source });
  // The button that was pressed may be gone, and Undo must reach the editor.
  if (edits.length > 0) focusEditor();
  useOutcome.setState({ message, source }, true);
}

export function formatDocument(): Promise<void> {
  return rewrite(async (program) => {
    const edits = await checkWorker.call((remote) => remote.formatText(program));
    return { edits, message: edits.length > 0 ? 'Formatted.' : 'Nothing to format.' };
  });
}

export function convertSpelling(spelling: Spelling): Promise<void> {
  return rewrite(async (program) => {
    const { edits, left } = await checkWorker.call((remote) => remote.respellText(program, spelling));
    const done = edits.length > 0 ? `Converted ${plural(edits.length, 'op')}` : 'No op to convert';
    return { edits, message: left > 0 ? `${done}; left ${left} with errors or inner comments.` : `${done}.` };
  });
}

export function cleanUpText(): Promise<void> {
  return rewrite(async (program) => {
    const found = await checkWorker.call((remote) => remote.cleanUp(program));
    const edits = found ? [{ span: { start: 0, end: program.source.length }, text: found.source }] : [];
    return { edits, message: found ? 'Cleaned up.' : 'Nothing to clean up.' };
  });
}

export function wrapInFunction(): Promise<void> {
  return rewrite(async (program) => {
    const edits = await checkWorker.call((remote) => remote.wrapFragments(program));
    return { edits, message: edits.length > 0 ? `Wrapped ${plural(edits.length, 'fragment')}.` : 'No ops to wrap.' };
  });
}

export function upgradeDocument(): Promise<void> {
  return rewrite(async ({ source, release }) => {
    const { text, upgradedOps, problems } = await checkWorker.call((remote) => remote.upgrade(source, { release }));
    const done = upgradedOps > 0 ? `Upgraded ${plural(upgradedOps, 'op')}` : 'No op could be upgraded';
    return {
      edits: text === source ? [] : [{ span: { start: 0, end: source.length }, text }],
      message: problems.length > 0 ? `${done}; ${plural(problems.length, 'error')} left.` : `${done}.`,
    };
  });
}
