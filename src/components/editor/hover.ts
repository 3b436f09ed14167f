import type { Hover } from '../../engine/api';
import { elementCount } from '../../engine/api/constants';
import { useStore } from '../../state/store';
import { askRun } from '../../workers/run-client';
import { describeDependence } from '../basis/run-basis';
import { plural } from '../ui';
import { askAboutText, unlessCancelled } from './ask';
import { asCode, asProse } from './markdown';
import type { monaco } from './monaco';
import { toMonacoRange, toPosition } from './ranges';

/** The first elements, asked for as cells so that they read as they do in the Values panel. */
const PREVIEWED = { row: 0, column: 0, rows: 1, columns: 8 };

async function previewOf({ name, definedAt }: NonNullable<Hover['value']>): Promise<monaco.IMarkdownString[]> {
  const { run, document } = useStore.getState();
  if (run?.request.source !== document.source) return [];
  const value = run.report.values.find(
    ({ name: other, range: { start } }) =>
      other === name && start.line === definedAt.line && start.column === definedAt.column,
  );
  if (!value) return [];
  const count = elementCount(value.shape);
  const cells = await askRun(run.request, 'valueCells', {
    valueId: value.id,
    plane: { rows: 1, columns: count, count, offset: 0, rowStride: count, columnStride: 1 },
    window: PREVIEWED,
  }).catch(unlessCancelled);
  if (!cells) return [];
  const values = cells.flat().map(({ text }) => text);
  const isCut = count > values.length;
  const list = value.shape.length === 0 ? values.join() : `[${values.join(', ')}${isCut ? ', …' : ''}]`;
  const notes = [
    ...(isCut ? [`The first ${values.length} of ${plural(count, 'element')}.`] : []),
    ...value.undefinedReasons.map((reason) => `Some are undefined: ${reason}.`),
    ...(value.dependsOn.length > 0 ? [describeDependence(value)] : []),
  ];
  return [asCode(list), ...(notes.length > 0 ? [asProse(notes.join(' '))] : [])];
}

export const hoverProvider: monaco.languages.HoverProvider = {
  async provideHover(_, position) {
    const hover = await askAboutText((remote, program) => remote.hover(program, toPosition(position)));
    if (!hover) return undefined;
    const prose = hover.paragraphs.map((paragraph) => asProse(paragraph).value).join('\n\n');
    return {
      range: toMonacoRange(hover.range),
      contents: [asCode(hover.heading), { value: prose }, ...(hover.value ? await previewOf(hover.value) : [])],
    };
  },
};

export const definitionProvider: monaco.languages.DefinitionProvider = {
  async provideDefinition({ uri }, position) {
    const range = await askAboutText((remote, program) => remote.definition(program, toPosition(position)));
    return range && { uri, range: toMonacoRange(range) };
  },
};
