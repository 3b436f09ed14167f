export type Attributes = Record<string, string | number>;

export function svgElement(name: string, attributes: Attributes = {}, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes))
    element.setAttribute(key, typeof value === 'number' ? String(Number(value.toFixed(3))) : value);
  element.append(...children);
  return element;
}

export const boxOf = ({ x, y, width, height }: DOMRect): Attributes => ({ x, y, width, height });

let lastId = 0;
export const newId = (): string => `n${++lastId}`;
