import type { MatrixRow } from '../../engine/api';
import { openProgram } from '../../state/navigation';
import { notify, useStore } from '../../state/store';
import { targetWorker } from '../../workers/target-client';

export function openMinimalProgram({ op, types }: MatrixRow): void {
  const { release, views } = useStore.getState().document;
  targetWorker
    .call((remote) => remote.minimalProgram(release, op, types))
    .then((program) =>
      openProgram({
        ...program,
        views: { target: { ...views.target, section: 'matrix' } },
      }),
    )
    .catch((error: Error) => notify(`No program could be opened: ${error.message}.`));
}
