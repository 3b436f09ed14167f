import { textReader } from './elements';
import type { Session } from './session';

export interface Preview {
  readonly values: readonly string[];
  readonly count: number;
}

/** The first few elements of a value. */
export function preview(session: Session, { valueId, length }: { valueId: string; length: number }): Preview {
  const { tensor } = session.value(valueId);
  const read = textReader(tensor);
  const count = tensor.codes.length;
  return { count, values: Array.from({ length: Math.min(length, count) }, (_, index) => read(index)) };
}
