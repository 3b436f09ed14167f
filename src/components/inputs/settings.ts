import type { ArgumentSetting, StoredData } from '../../engine/api';
import { updateDocument, useStore } from '../../state/store';
import { changeUndoably } from '../../state/undo';
import type { PickedData } from '../data/DataPicker';

/** Data is part of the document, which is saved as it changes. */
export const MOST_DATA_BYTES = 16 * 2 ** 20;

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
  const losesData = source.kind === 'data' && change.source !== undefined && change.source.kind !== 'data';
  if (losesData) return `${name} no longer uses ${source.origin}.`;
  return change === UNTOUCHED && edits.length > 0 ? `The edits of ${name} were removed.` : undefined;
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

export async function storeData({ origin, tensor: { shape, format, bytes } }: PickedData): Promise<StoredData> {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.addEventListener('load', resolve);
    reader.readAsDataURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  });
  const url = reader.result as string;
  return { kind: 'data', origin, shape, format, base64: url.slice(url.indexOf(',') + 1) };
}
