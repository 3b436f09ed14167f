import textFont from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import monoFont from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import { caveatsOf } from '../../state/basis';
import type { Basis } from '../../state/basis';
import { download, fileNameOf } from '../ui';
import { whileLaidOut } from './laid-out';
import { paint } from './paints';
import { svgElement } from './svg-element';
import type { Attributes } from './svg-element';
import { boundsOf, trace } from './trace';
import { fontOf, measure } from './trace-text';

export type ImageKind = 'svg' | 'png';

const MARGIN = 16;
const TITLE_SIZE = 14;
const NOTE_SIZE = 11;
const NOTE_LINE = 15;
const LEAST_WIDTH = 360;
const PNG_SCALE = 2;
const FONTS = Object.entries({ 'Inter Variable': textFont, 'JetBrains Mono Variable': monoFont })
  .map(([family, url]) => `@font-face{font-family:'${family}';font-weight:100 900;src:url(${url})}`)
  .join('');
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** SVG text does not wrap by itself. */
function wrap(text: string, font: Attributes, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && measure(longer, font).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function svgOf(figure: HTMLElement, title: string, basis: Basis): Blob {
  const pieces = whileLaidOut(figure, () => trace(figure));
  const bounds = boundsOf(pieces);
  const page = getComputedStyle(document.body);
  const font = { ...fontOf(page), 'font-size': `${TITLE_SIZE}px`, 'font-weight': 600 };
  const inner = Math.max(bounds.width, measure(title, font).width, LEAST_WIDTH);
  const linesOf = (text: string, weight: number): { line: string; style: Attributes }[] => {
    const style = { ...font, 'font-size': `${NOTE_SIZE}px`, 'font-weight': weight, ...paint('fill', page.color) };
    return wrap(text, style, inner).map((line) => ({ line, style }));
  };
  const facts = (basis.facts ?? []).join(' · ');
  const notes = [...linesOf(facts, 400), ...caveatsOf(basis).flatMap((caveat) => linesOf(caveat, 700))];
  const top = MARGIN + 2 * TITLE_SIZE + notes.length * NOTE_LINE;
  const width = Math.ceil(inner + 2 * MARGIN);
  const height = Math.ceil(top + bounds.height + MARGIN);
  const drawing = svgElement('g', { transform: `translate(${MARGIN - bounds.x} ${top - bounds.y})` });
  for (const { shapes } of pieces) drawing.append(...shapes);
  const svg = svgElement(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' },
    svgElement('title', {}, title),
    svgElement('desc', {}, [facts, ...caveatsOf(basis)].join('\n')),
    svgElement('style', {}, `${FONTS}text{font-variant-ligatures:none}`),
    svgElement('rect', { width, height, ...paint('fill', page.backgroundColor) }),
    svgElement('text', { x: MARGIN, y: MARGIN + TITLE_SIZE, ...font, ...paint('fill', page.color) }, title),
    ...notes.map(({ line, style }, i) =>
      svgElement('text', { x: MARGIN, y: MARGIN + TITLE_SIZE + (i + 1) * NOTE_LINE + 2, ...style }, line),
    ),
    drawing,
  );
  return new Blob([new XMLSerializer().serializeToString(svg).replace(NOT_XML, '\uFFFD')], { type: 'image/svg+xml' });
}

async function pngOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function saveFigure(figure: HTMLElement, title: string, basis: Basis, kind: ImageKind): Promise<void> {
  const svg = svgOf(figure, title, basis);
  download(fileNameOf(title, kind), kind === 'svg' ? svg : await pngOf(svg));
}
