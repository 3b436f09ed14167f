// A text node as SVG text, which stays selectable and editable.
import { paint } from './paints';
import { svgElement } from './svg-element';
import type { Attributes } from './svg-element';

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

export const fontOf = (style: CSSStyleDeclaration): Attributes => ({
  'font-family': style.fontFamily,
  'font-size': style.fontSize,
  'font-weight': style.fontWeight,
  ...(style.fontStyle !== 'normal' && { 'font-style': style.fontStyle }),
});

export function measure(text: string, font: Attributes): TextMetrics {
  ruler.font = `${font['font-weight']} ${font['font-size']} ${font['font-family']}`;
  return ruler.measureText(text);
}

/** The text as the browser broke it into lines. */
export function linesOf(node: Text): { text: string; box: DOMRect }[] {
  const lines: Range[] = [];
  for (const { index, 0: character } of node.data.matchAll(/\S/gu)) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const line = lines.at(-1);
    if (line?.getBoundingClientRect().top === range.getBoundingClientRect().top) line.setEnd(node, range.endOffset);
    else lines.push(range);
  }
  return lines.map((line) => ({ text: line.toString(), box: line.getBoundingClientRect() }));
}

export function traceLine(text: string, box: DOMRect, style: CSSStyleDeclaration): SVGElement {
  const font = fontOf(style);
  const y = box.top + measure(text, font).fontBoundingBoxAscent;
  // A fixed length keeps neighbours apart where another font stands in.
  return svgElement('text', { x: box.left, y, textLength: box.width, ...font, ...paint('fill', style.color) }, text);
}
