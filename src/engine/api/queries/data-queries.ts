import { toPlainTensor } from '../data';
import type { PlainTensor } from '../data';
import type { Session } from '../session';

/** A whole value, on its way to another worker. */
export function wholeValue(session: Session, { valueId }: { valueId: string }): PlainTensor {
  return toPlainTensor(session.value(valueId).tensor);
}
