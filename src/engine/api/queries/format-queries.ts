import { codeAt } from '../../ir';
import type { Session } from '../session';

/** The bits of one element as stored, and the name of their format. */
export function elementCode(
  session: Session,
  { valueId, element }: { valueId: string; element: number },
): { formatName: string; code: bigint } {
  const { format, codes } = session.value(valueId).tensor;
  return { formatName: format.name, code: codeAt(codes, element) };
}
