import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const STORAGE_KEY = 'narrowcast:theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

/** The theme in force. Canvases and Monaco, which CSS does not reach, redraw when it changes. */
export const useTheme = create<Theme>(systemTheme);

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    // With storage blocked, the choice lasts for this visit.
    return undefined;
  }
}

function applyPreference(): void {
  const chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  apply(chosen === 'light' || chosen === 'dark' ? chosen : systemTheme());
}

export function startTheme(): void {
  systemIsDark.addEventListener('change', applyPreference);
  applyPreference();
}

/** Switching back to the system's theme means following the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark';
  withStorage((storage) =>
    theme === systemTheme() ? storage.removeItem(STORAGE_KEY) : storage.setItem(STORAGE_KEY, theme),
  );
  apply(theme);
}
