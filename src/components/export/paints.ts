// CSS colours and gradients as SVG 1.1 paints, which drawing programs and slide tools read too.
import { newId, svgElement } from './svg-element';
import type { Attributes } from './svg-element';

const COLOR = /(?:rgba?|color|oklab|oklch)\([^)]*\)/g;
const SIDES: Record<string, number> = { 'to top': 0, 'to right': 90, 'to left': 270 };

const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
const resolved = new Map<string, { color: string; opacity: number }>();

export function resolveColor(css: string): { color: string; opacity: number } {
  if (!resolved.has(css)) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = css;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
    resolved.set(css, { color: `rgb(${red},${green},${blue})`, opacity: alpha / 255 });
  }
  return resolved.get(css)!;
}

export function paint(property: 'fill' | 'stroke', css: string, ownOpacity = 1): Attributes {
  if (css === 'none' || css.startsWith('url(')) return { [property]: css.replaceAll('"', '') };
  const { color, opacity } = resolveColor(css);
  return { [property]: color, ...(opacity * ownOpacity < 1 && { [`${property}-opacity`]: opacity * ownOpacity }) };
}

/** The colours of a computed gradient or shadow, each with the lengths that follow it. */
export function colorsWithLengths(css: string): { color: string; lengths: string[] }[] {
  const tails = css.split(COLOR).slice(1);
  return (css.match(COLOR) ?? []).map((color, i) => ({ color, lengths: tails[i]!.match(/-?[\d.]+(px|%)/g) ?? [] }));
}

/** A definition for a computed `linear-gradient` or `repeating-linear-gradient` that fills `box`. */
export function gradient(css: string, box: DOMRect): SVGElement {
  const degrees = /(-?[\d.]+)deg/.exec(css)?.[1] ?? SIDES[/to \w+/.exec(css)?.[0] ?? ''] ?? 180;
  const radians = (Number(degrees) * Math.PI) / 180;
  const [dx, dy] = [Math.sin(radians), -Math.cos(radians)];
  const length = Math.abs(box.width * dx) + Math.abs(box.height * dy);
  const stops = colorsWithLengths(css).flatMap(({ color, lengths }, i, all) =>
    (lengths.length > 0 ? lengths : [`${(100 * i) / (all.length - 1)}%`]).map((place) => ({
      ...resolveColor(color),
      at: Number.parseFloat(place) * (place.endsWith('%') ? length / 100 : 1),
    })),
  );
  const repeats = css.startsWith('repeating');
  const period = repeats ? stops.at(-1)!.at : length;
  const [x1, y1] = [box.x + (box.width - dx * length) / 2, box.y + (box.height - dy * length) / 2];
  return svgElement(
    'linearGradient',
    {
      id: newId(),
      gradientUnits: 'userSpaceOnUse',
      spreadMethod: repeats ? 'repeat' : 'pad',
      x1,
      y1,
      x2: x1 + dx * period,
      y2: y1 + dy * period,
    },
    ...stops.map(({ color, opacity, at }) =>
      svgElement('stop', { offset: at / period, 'stop-color': color, 'stop-opacity': opacity }),
    ),
  );
}
