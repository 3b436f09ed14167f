import type { ArgumentSetting, StoredData } from '../../engine/api';
import { keepTensor } from '../../state/data-store';
import { updateDocument, useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import type { PickedData } from '../data/DataPicker';

type Key = Pick<ArgumentSetting, 'functionId' | 'name'>;
export type SettingChange = Partial<Omit<ArgumentSetting, keyof Key>>;

export const UNTOUCHED = { source: { kind: 'automatic' }, shape: null, edits: [] } as const satisfies SettingChange;

export const isUntouched = ({ source, shape, edits }: ArgumentSetting): boolean =>
  source.kind === 'automatic' && shape === null && edits.length === 0;

export function settingOf(settings: readonly ArgumentSetting[], key: Key): ArgumentSetting {
  const found = settings.find(({ functionId, name }) => functionId === key.functionId && name === key.name);
  return found ?? { functionId: key.functionId, name: key.name, ...UNTOUCHED };
}

/** What a change takes away that the user brought or typed, if anything. */
function lossOf({ name, source, edits }: ArgumentSetting, change: SettingChange): string | undefined {
  const next = change.source ?? source;
  const isKept = source.kind === 'data' && next.kind === 'data' && next.origin === source.origin;
  if (source.kind === 'data' && !isKept) return `${name} no longer uses ${source.origin}.`;
  return change === UNTOUCHED && edits.length > 0 ? `The edits of ${name} were removed.` : undefined;
}

export function discardSettings(discarded: readonly ArgumentSetting[]): void {
  const kept = useStore.getState().document.inputs.arguments.filter((setting) => !discarded.includes(setting));
  changeUndoably({ inputs: { arguments: kept } }, 'The settings were discarded.');
}

export function changeSetting(key: Key, change: SettingChange): void {
  const settings = useStore.getState().document.inputs.arguments;
  const old = settingOf(settings, key);
  const changed = [...settings.filter((setting) => setting !== old), { ...old, ...change }];
  const inputs = { arguments: changed.filter((setting) => !isUntouched(setting)) };
  const loss = lossOf(old, change);
  if (loss) changeUndoably({ inputs }, loss);
  else updateDocument({ inputs });
}

export const storeData = async (picked: PickedData): Promise<StoredData> => ({
  kind: 'data',
  ...(await keepTensor(picked)),
});
