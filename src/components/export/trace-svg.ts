// A copy of an inline SVG that needs none of the page's style sheets.
import { paint } from './paints';
import { boxOf, svgElement } from './svg-element';
import type { Attributes } from './svg-element';
import { fontOf } from './trace-text';

const PAGE_ONLY = /^(class|style|role|tabindex|cursor|xmlns|aria-.*|data-.*)$/;
const SHAPE_STYLES = ['stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin', 'paint-order'];
const TEXT_STYLES = ['text-anchor', 'dominant-baseline'];

function copy(node: Node): (SVGElement | string)[] {
  if (node instanceof Text) return [node.data];
  if (!(node instanceof SVGElement)) return [];
  const style = getComputedStyle(node);
  if (style.display === 'none' || style.visibility === 'hidden') return [];
  const computed = (names: string[]): Attributes =>
    Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
  const own = [...node.attributes].filter(({ name, value }) => !PAGE_ONLY.test(name) && !value.includes('var('));
  const attributes = {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...(style.opacity !== '1' && { opacity: style.opacity }),
    ...((node instanceof SVGGeometryElement || node instanceof SVGTextContentElement) && {
      ...paint('fill', style.fill, Number(style.fillOpacity)),
      ...paint('stroke', style.stroke, Number(style.strokeOpacity)),
      ...(style.stroke !== 'none' && computed(SHAPE_STYLES)),
    }),
    ...(node instanceof SVGTextContentElement && { ...fontOf(style), ...computed(TEXT_STYLES) }),
  };
  return [svgElement(node.localName, attributes, ...[...node.childNodes].flatMap(copy))];
}

export function traceSvg(svg: SVGSVGElement): SVGElement {
  const viewBox = svg.getAttribute('viewBox');
  return svgElement(
    'svg',
    { ...boxOf(svg.getBoundingClientRect()), ...(viewBox && { viewBox }), overflow: getComputedStyle(svg).overflow },
    ...[...svg.childNodes].flatMap(copy),
  );
}
