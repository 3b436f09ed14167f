// Positions pass between the engine and Monaco as lines and columns, which mean the same whatever ends the lines.
import type { Position, Range } from '../../engine/api';
import { monaco } from './monaco';

export type CodeEditor = monaco.editor.IStandaloneCodeEditor;

export const toMonacoRange = ({ start, end }: Range): monaco.Range =>
  new monaco.Range(start.line, start.column, end.line, end.column);

export const toPosition = ({ lineNumber, column }: monaco.IPosition): Position => ({ line: lineNumber, column });
