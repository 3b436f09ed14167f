import { useMemo } from 'react';
import type { ActiveTarget, ReleaseSummary } from '../../engine/api';
import { useStore } from '../../state/store';

/** Undefined until the check worker has answered once. */
export function useRelease(): ReleaseSummary | undefined {
  return useStore(({ releases, document }) => releases.find(({ id }) => id === document.release));
}

/** What the text is validated against. A chosen target shows at once, without waiting for the check. */
export function useActiveTarget(): ActiveTarget | undefined {
  const setting = useStore(({ document }) => document.target);
  const inspected = useStore(({ inspection }) => inspection?.target);
  const known = useRelease()?.choices.extensions;
  return useMemo(() => {
    if (setting.kind === 'none') return undefined;
    if (setting.kind === 'from-text') return inspected?.origin === 'chosen' ? undefined : inspected;
    const extensions = setting.target.extensions.filter((name) => known?.some((other) => other.name === name) ?? true);
    return { origin: 'chosen', target: { ...setting.target, extensions }, options: setting.options };
  }, [setting, inspected, known]);
}
