// An HTML element's background, borders and rings as SVG shapes.
import { colorsWithLengths, gradient, paint, resolveColor } from './paints';
import { boxOf, svgElement } from './svg-element';

const isVisible = (color: string): boolean => resolveColor(color).opacity > 0;

export function traceBox(box: DOMRect, style: CSSStyleDeclaration): SVGElement[] {
  const { left, top, right, bottom, width, height } = box;
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), width / 2, height / 2);
  const outline = (color: string, thickness: number, outward: number): SVGElement =>
    svgElement('rect', {
      ...boxOf(new DOMRect(left - outward, top - outward, width + 2 * outward, height + 2 * outward)),
      rx,
      fill: 'none',
      ...paint('stroke', color),
      'stroke-width': thickness,
    });
  const shapes: SVGElement[] = [];

  if (isVisible(style.backgroundColor))
    shapes.push(svgElement('rect', { ...boxOf(box), rx, ...paint('fill', style.backgroundColor) }));
  if (style.backgroundImage.includes('linear-gradient')) {
    const definition = gradient(style.backgroundImage, box);
    const bandHeight = Number(/ ([\d.]+)px$/.exec(style.backgroundSize)?.[1] ?? height);
    const bandTop = top + ((height - bandHeight) * Number.parseFloat(style.backgroundPositionY)) / 100;
    shapes.push(
      definition,
      svgElement('rect', { x: left, y: bandTop, width, height: bandHeight, rx, fill: `url(#${definition.id})` }),
    );
  }

  const edges = {
    top: `M${left} ${top}H${right}`,
    right: `M${right} ${top}V${bottom}`,
    bottom: `M${left} ${bottom}H${right}`,
    left: `M${left} ${top}V${bottom}`,
  };
  const borders = Object.entries(edges)
    .map(([side, d]) => ({
      d,
      color: style.getPropertyValue(`border-${side}-color`),
      thickness: Number.parseFloat(style.getPropertyValue(`border-${side}-width`)),
    }))
    .filter(({ color, thickness }) => thickness > 0 && isVisible(color));
  if (borders.length === 4) shapes.push(outline(borders[0]!.color, borders[0]!.thickness, -borders[0]!.thickness / 2));
  else {
    for (const { d, color, thickness } of borders)
      shapes.push(svgElement('path', { d, ...paint('stroke', color), 'stroke-width': thickness }));
  }

  const direction = style.boxShadow.includes('inset') ? -1 : 1;
  for (const { color, lengths } of colorsWithLengths(style.boxShadow).reverse()) {
    const spread = Number.parseFloat(lengths[3] ?? '0');
    if (spread > 0) shapes.push(outline(color, spread, (direction * spread) / 2));
  }
  return shapes;
}
