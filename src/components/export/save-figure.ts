import textFont from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import monoFont from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline';
import { download, fileNameOf } from '../ui';
import { whileLaidOut } from './laid-out';
import { paint } from './paints';
import { svgElement } from './svg-element';
import { boundsOf, trace } from './trace';
import { fontOf, measure } from './trace-text';

export type ImageKind = 'svg' | 'png';

const MARGIN = 16;
const TITLE_SIZE = 14;
const PNG_SCALE = 2;
const FONTS = Object.entries({ 'Inter Variable': textFont, 'JetBrains Mono Variable': monoFont })
  .map(([family, url]) => `@font-face{font-family:'${family}';font-weight:100 900;src:url(${url})}`)
  .join('');
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function svgOf(figure: HTMLElement, title: string): Blob {
  const pieces = whileLaidOut(figure, () => trace(figure));
  const bounds = boundsOf(pieces);
  const page = getComputedStyle(document.body);
  const font = { ...fontOf(page), 'font-size': `${TITLE_SIZE}px`, 'font-weight': 600 };
  const top = MARGIN + 2 * TITLE_SIZE;
  const width = Math.ceil(Math.max(bounds.width, measure(title, font).width) + 2 * MARGIN);
  const height = Math.ceil(top + bounds.height + MARGIN);
  const drawing = svgElement('g', { transform: `translate(${MARGIN - bounds.x} ${top - bounds.y})` });
  for (const { shapes } of pieces) drawing.append(...shapes);
  const svg = svgElement(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' },
    svgElement('title', {}, title),
    svgElement('style', {}, `${FONTS}text{font-variant-ligatures:none}`),
    svgElement('rect', { width, height, ...paint('fill', page.backgroundColor) }),
    svgElement('text', { x: MARGIN, y: MARGIN + TITLE_SIZE, ...font, ...paint('fill', page.color) }, title),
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

export async function saveFigure(figure: HTMLElement, title: string, kind: ImageKind): Promise<void> {
  const svg = svgOf(figure, title);
  download(fileNameOf(title, kind), kind === 'svg' ? svg : await pngOf(svg));
}
