import { useEffect } from 'react';
import { findFormat, printHex } from '../../engine/formats';
import { resolveValue } from '../../state/run-hooks';
import { updateView, useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { askRun } from '../../workers/run-client';

/** The float that the selected value was rounded from; or else that value's own bits. */
async function showNumberOf(run: Run, valueId: string | null): Promise<void> {
  const { request, report } = run;
  const value = resolveValue(report, valueId);
  const format = findFormat(value?.formatName ?? '');
  if (!value || !format || value.shape.length > 0) return;
  const [operand, ...others] = report.values.filter(({ id }) => value.operandIds.includes(id));
  const from = others.length === 0 ? findFormat(operand?.formatName ?? '') : undefined;
  const number =
    from?.kind === 'float' && from.bits > format.bits
      ? (await askRun(request, 'preview', { valueId: operand!.id, length: 1, isShort: true })).values[0]!
      : printHex(format, (await askRun(request, 'elementCode', { valueId: value.id, element: 0 })).code);
  if (useStore.getState().run === run) updateView('formats', { format: format.name, number });
}

/** In a lesson, the panel follows each edit of the program. */
export function useFollowedProgram(): void {
  useEffect(
    () =>
      useStore.subscribe(({ run, document: { views, selection } }, before) => {
        const isEdit = run && before.run && run.request.source !== before.run.request.source;
        if (isEdit && views.formats.followsProgram) showNumberOf(run, selection.valueId).catch(() => {});
      }),
    [],
  );
}
