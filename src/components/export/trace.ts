// Redraws a part of the page as plain SVG. Libraries for this wrap HTML in a foreignObject, which only browsers show.
import { boxOf, newId, svgElement } from './svg-element';
import { traceBox } from './trace-box';
import { traceSvg } from './trace-svg';
import { linesOf, traceLine } from './trace-text';

const SCREEN_ONLY =
  '[data-screen-only], .visually-hidden, .recharts-tooltip-wrapper, output, label:has(input, select), [role=radiogroup]';

/** In the page's coordinates. */
interface Piece {
  readonly shapes: readonly SVGElement[];
  readonly box: DOMRect;
}

function layerOf(node: Node): number {
  if (!(node instanceof Element)) return 0;
  const { position, zIndex } = getComputedStyle(node);
  return position === 'static' ? 0 : Number(zIndex) || 0.5;
}

function clipped(pieces: Piece[], box: DOMRect): Piece {
  const clip = svgElement('clipPath', { id: newId() }, svgElement('rect', boxOf(box)));
  const group = svgElement('g', { 'clip-path': `url(#${clip.id})` }, ...pieces.flatMap(({ shapes }) => shapes));
  const all = boundsOf(pieces);
  const [right, bottom] = [Math.min(all.right, box.right), Math.min(all.bottom, box.bottom)];
  return { shapes: [clip, group], box: new DOMRect(box.x, box.y, right - box.x, bottom - box.y) };
}

export function boundsOf(pieces: readonly Piece[]): DOMRect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { box } of pieces) {
    [left, top] = [Math.min(left, box.left), Math.min(top, box.top)];
    [right, bottom] = [Math.max(right, box.right), Math.max(bottom, box.bottom)];
  }
  return new DOMRect(left, top, right - left, bottom - top);
}

export function trace(node: Node): Piece[] {
  if (node instanceof Text) {
    const style = getComputedStyle(node.parentElement!);
    return linesOf(node).map(({ text, box }) => ({ shapes: [traceLine(text, box, style)], box }));
  }
  if (!(node instanceof Element) || node.matches(SCREEN_ONLY)) return [];
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (style.display === 'none' || style.visibility === 'hidden') return [];
  if (node instanceof SVGSVGElement) return [{ shapes: [traceSvg(node)], box }];
  if (node instanceof HTMLCanvasElement)
    return [{ shapes: [svgElement('image', { ...boxOf(box), href: node.toDataURL() })], box }];

  const shapes = traceBox(box, style);
  const inner = [...node.childNodes].sort((a, b) => layerOf(a) - layerOf(b)).flatMap(trace);
  // A grid that draws only the cells in view is saved as it is seen.
  const isWindow = style.overflowY !== 'visible' && (node.scrollHeight > node.clientHeight + 1 || node.scrollLeft > 0);
  const isCut = inner.length > 0 && (isWindow || style.overflowX === 'hidden');
  return [...(shapes.length > 0 ? [{ shapes, box }] : []), ...(isCut ? [clipped(inner, box)] : inner)];
}
