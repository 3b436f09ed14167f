import { CircleCheck, CircleX, Info, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem, Range } from '../../engine/api';
import { revealInEditor } from '../../state/store';
import { Badge, Button, classNames } from '../ui';
import { applyFix } from './fixes';
import type { OfferedFix } from './fixes';
import styles from './problems.module.css';

const ICONS = { error: CircleX, met: CircleCheck, warning: TriangleAlert, notice: Info };
const ICON_LABELS = { error: 'Error', met: 'Met', warning: 'Warning', notice: 'Notice' };

/** Upstream's messages may quote a whole constant. */
const LONGEST_MESSAGE = 1200;
const shorten = (text: string): string => (text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text);

interface EntryProps {
  readonly kind: keyof typeof ICONS;
  readonly range: Range;
  readonly message: string;
  readonly children?: ReactNode;
}

export function Entry({ kind, range, message, children }: EntryProps): ReactNode {
  const Icon = ICONS[kind];
  return (
    <li className={classNames(styles.entry, styles[kind])}>
      <button type="button" className={styles.headline} onClick={() => revealInEditor(range, true)}>
        <Icon aria-hidden />
        <span className={styles.line}>
          <span className="visually-hidden">{ICON_LABELS[kind]}: </span>Line {range.start.line}
        </span>
        <code className={styles.message}>{shorten(message)}</code>
      </button>
      <div className={styles.details}>{children}</div>
    </li>
  );
}

/** The editor gets the focus back, at the line that was mended. */
export function FixButtons({
  fixes,
  range,
}: {
  readonly fixes: readonly OfferedFix[];
  readonly range: Range;
}): ReactNode {
  if (fixes.length === 0) return null;
  return (
    <div className={styles.fixes}>
      {fixes.map((fix) => (
        <Button
          key={fix.title}
          small
          once
          className={styles.fix}
          onClick={() => {
            applyFix(fix);
            revealInEditor(range, true);
          }}
        >
          <Wrench aria-hidden />
          {fix.title}
        </Button>
      ))}
    </div>
  );
}

export function ProblemRow({
  problem,
  fixes,
}: {
  readonly problem: Problem;
  readonly fixes: readonly OfferedFix[];
}): ReactNode {
  const { range, message, help, notes, expected, beyondUpstream } = problem;
  return (
    <Entry kind={expected ? 'met' : 'error'} range={range} message={message}>
      {(expected || beyondUpstream || help !== undefined) && (
        <p>
          {expected && <Badge tone="success">Expected, and met</Badge>}
          {beyondUpstream && <Badge>mlir-opt stops before this</Badge>} {help && shorten(help)}
        </p>
      )}
      {notes.map((note, i) => (
        <button key={i} type="button" className={styles.note} onClick={() => revealInEditor(note.range, true)}>
          Note, line {note.range.start.line}: <code>{shorten(note.message)}</code>
        </button>
      ))}
      <FixButtons fixes={fixes} range={range} />
    </Entry>
  );
}
