// The service worker keeps the whole build, so that the page works offline after one visit.
import { registerSW } from 'virtual:pwa-register';
import { create } from 'zustand';
import { permalink } from './address';
import { IS_EMBEDDED } from './embed';
import { saveDrafts } from './saved/documents';

/** Set once a newer build has been fetched. The page goes on with the old one until the user calls this. */
export const useUpdate = create<{ readonly apply?: () => void }>(() => ({}));

/** Fetching the rest of the build waits until the editor has what it needs. */
const REGISTER_AFTER_MS = 2000;

/** The view goes into the address first, so that nothing is lost even where storage is blocked. */
const reloadWithView = (): void =>
  void saveDrafts()
    .then(permalink)
    .finally(() => location.reload());

function register(): void {
  const activate = registerSW({
    onNeedRefresh() {
      navigator.serviceWorker.addEventListener('controllerchange', reloadWithView);
      useUpdate.setState({ apply: () => void activate() });
    },
    // The listener above does this; the library's own would miss a page that has been open since the first visit.
    onNeedReload() {},
  });
}

export function startOffline(): void {
  // A reader of someone's blog has not asked for a copy of the playground.
  if (!IS_EMBEDDED) setTimeout(register, REGISTER_AFTER_MS);
}
