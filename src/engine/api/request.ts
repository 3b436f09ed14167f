// What a script gives, as the request that the page would make.
import type { PlainTensor } from '../data';
import type { LiftedText } from '../data/lift';
import { checkedSettings } from '../run';
import type { DataByHash, Input, RunRequest, RunSettings } from '../run';

export interface ScriptOptions extends Partial<RunSettings> {
  readonly functionName?: string;
  /** Data for arguments, by name or position. */
  readonly inputs?: ReadonlyMap<string, Input>;
  /** Data for `dense_resource` constants, by name. */
  readonly weights?: ReadonlyMap<string, PlainTensor>;
}

/** The engine has no hash function, so weights go by their names. */
export function requestOf(
  { source, constants }: LiftedText,
  options: ScriptOptions,
): { request: RunRequest; data: DataByHash } {
  const data = new Map(constants);
  const weights = Array.from(options.weights ?? [], ([name, { bytes, shape, format }]) => {
    const sha256 = `weight ${name}`;
    data.set(sha256, bytes);
    return { name, shape, format, sha256, byteLength: bytes.length, origin: 'the weights' };
  });
  return { request: { ...checkedSettings(options), source, weights, functionId: options.functionName ?? null }, data };
}
