import { bytesPerCode, formatOf, walk } from '../../ir';
import type { Attribute, Operation } from '../../ir';
import { quoteUnlessBare } from '../strings';
import { hexDigits } from './elements';

/** The `{-# ... #-}` section with the data of every `dense_resource` that has any, or nothing. */
export function printResources(module: Operation): string {
  const blobs = new Map<string, string>();
  const collect = (attribute: Attribute): void => {
    if (attribute.kind === 'array') attribute.items.forEach(collect);
    if (attribute.kind === 'dictionary') attribute.entries.forEach(collect);
    // Stand-ins are never written out as though they were the program's data.
    if (attribute.kind !== 'elements' || attribute.origin === 'stand-in') return;
    const { resource, codes, type, reference } = attribute;
    if (resource === undefined || blobs.has(resource)) return;
    const format = formatOf(type.element);
    const blob = format && codes ? `"0x0${bytesPerCode(format)}000000${hexDigits(format, codes)}"` : reference;
    if (blob) blobs.set(resource, `      ${quoteUnlessBare(resource)}: ${blob}`);
  };
  walk(module, (op) => op.attributes.forEach(collect));
  if (blobs.size === 0) return '';
  return `\n{-#\n  dialect_resources: {\n    builtin: {\n${[...blobs.values()].join(',\n')}\n    }\n  }\n#-}\n`;
}
