import type { Hover } from '../../engine/api';
import { useStore } from '../../state/store';
import { askRun } from '../../workers/run-client';
import { plural } from '../ui';
import { askAboutText, unlessCancelled } from './ask';
import { asCode, asProse } from './markdown';
import type { monaco } from './monaco';
import { toMonacoRange, toPosition } from './ranges';

const PREVIEW_LENGTH = 8;

async function previewOf({ name, definedAt }: NonNullable<Hover['value']>): Promise<monaco.IMarkdownString[]> {
  const { run, document } = useStore.getState();
  if (run?.request.source !== document.source) return [];
  const value = run.report.values.find(
    ({ name: other, range: { start } }) =>
      other === name && start.line === definedAt.line && start.column === definedAt.column,
  );
  const preview =
    value &&
    (await askRun(run.request, 'preview', { valueId: value.id, length: PREVIEW_LENGTH }).catch(unlessCancelled));
  if (!value || !preview) return [];
  const { values, count } = preview;
  const isCut = count > values.length;
  const list = value.shape.length === 0 ? values.join() : `[${values.join(', ')}${isCut ? ', …' : ''}]`;
  const notes = [
    ...(isCut ? [`The first ${values.length} of ${plural(count, 'element')}.`] : []),
    ...value.undefinedReasons.map((reason) => `Some are undefined: ${reason}.`),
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
