// Connects Monaco's hover, completion, navigation and light bulb to the check worker.
import { useStore } from '../../state/store';
import { acceptingReleases, applyFix, askFixes } from '../problems/fixes';
import type { OfferedFix } from '../problems/fixes';
import { asProblems, runFailure } from '../problems/run-failure';
import { unlessCancelled } from './ask';
import { formatDocument } from './commands';
import { completionProvider } from './completion';
import { LANGUAGE } from './highlighting';
import { definitionProvider, hoverProvider } from './hover';
import { monaco } from './monaco';
import type { CodeEditor } from './ranges';

const APPLY_FIX = 'narrowcast.applyFix';
const MOST_PROBLEMS_FIXED = 10;

const fixProvider: monaco.languages.CodeActionProvider = {
  async provideCodeActions(_, { startLineNumber, endLineNumber }) {
    const state = useStore.getState();
    const { inspection, inspectedSource: source, document, verdicts } = state;
    const problems = [...asProblems(runFailure(state)), ...(inspection?.problems ?? [])]
      .filter(
        ({ expected, range: { start } }) => !expected && start.line >= startLineNumber && start.line <= endLineNumber,
      )
      .slice(0, MOST_PROBLEMS_FIXED);
    if (problems.length === 0 || source !== document.source) return undefined;
    const fixes: OfferedFix[] = [
      ...((await askFixes(problems).catch(unlessCancelled)) ?? []).flat(),
      ...acceptingReleases(verdicts, document.release).map((release) => ({
        title: `Switch to ${release}`,
        release,
        source,
      })),
    ];
    return {
      actions: fixes.map((fix) => ({
        title: fix.title,
        kind: 'quickfix',
        command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
      })),
      dispose: () => undefined,
    };
  },
};

export function provideServices(editor: CodeEditor): () => void {
  const { KeyCode, KeyMod, languages } = monaco;
  const services = [
    languages.registerHoverProvider(LANGUAGE, hoverProvider),
    languages.registerDefinitionProvider(LANGUAGE, definitionProvider),
    languages.registerCompletionItemProvider(LANGUAGE, completionProvider),
    languages.registerCodeActionProvider(LANGUAGE, fixProvider, { providedCodeActionKinds: ['quickfix'] }),
    monaco.editor.registerCommand(APPLY_FIX, (_, fix: OfferedFix) => applyFix(fix)),
    editor.addAction({
      id: 'narrowcast.format',
      label: 'Format Document',
      keybindings: [KeyMod.Shift | KeyMod.Alt | KeyCode.KeyF],
      contextMenuGroupId: '1_modification',
      run: formatDocument,
    }),
  ];
  return () => services.forEach((service) => service.dispose());
}
