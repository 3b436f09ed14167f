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
    if (attribute.kind !== 'elements') return;
    const { resource, codes, type } = attribute;
    const format = formatOf(type.element);
    if (resource === undefined || !codes || !format || blobs.has(resource)) return;
    const alignment = `0${bytesPerCode(format)}000000`;
    blobs.set(resource, `      ${quoteUnlessBare(resource)}: "0x${alignment}${hexDigits(format, codes)}"`);
  };
  walk(module, (op) => op.attributes.forEach(collect));
  if (blobs.size === 0) return '';
  return `\n{-#\n  dialect_resources: {\n    builtin: {\n${[...blobs.values()].join(',\n')}\n    }\n  }\n#-}\n`;
}
