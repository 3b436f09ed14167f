import type { Suggestion } from '../../engine/api';
import { CHECK_PATIENCE_MS, completionWorker } from '../../workers/check-client';
import { askAboutText } from './ask';
import { monaco } from './monaco';
import { toPosition } from './ranges';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages;

const KINDS: Record<Suggestion['kind'], monaco.languages.CompletionItemKind> = {
  op: Kind.Function,
  value: Kind.Variable,
  type: Kind.TypeParameter,
  attribute: Kind.Property,
  case: Kind.EnumMember,
  symbol: Kind.Reference,
};

export const completionProvider: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['%', '@', '!', '#', '<'],
  async provideCompletionItems(model, position, _, token) {
    const { lineNumber: line, column } = position;
    const indent = /^\s*/.exec(model.getLineContent(line))![0];
    await completionWorker.clear(CHECK_PATIENCE_MS);
    if (token.isCancellationRequested) return undefined;
    const completion = await askAboutText(
      (remote, program) => remote.complete(program, toPosition(position)),
      completionWorker,
    );
    if (!completion) return undefined;
    const range = new monaco.Range(line, column - completion.typed, line, column + completion.following);
    return {
      suggestions: completion.suggestions.map(
        ({ kind, label, snippet, detail, documentation, linesAbove = [] }, i) => ({
          kind: KINDS[kind],
          label: { label, description: detail },
          insertText: snippet ?? label,
          insertTextRules: snippet === undefined ? Rule.None : Rule.InsertAsSnippet,
          documentation,
          range,
          sortText: kind === 'op' ? label : String(i).padStart(6, '0'),
          additionalTextEdits:
            linesAbove.length > 0
              ? [
                  {
                    range: new monaco.Range(line, 1, line, 1),
                    text: linesAbove.map((above) => `${indent}${above}\n`).join(''),
                  },
                ]
              : undefined,
        }),
      ),
    };
  },
};
