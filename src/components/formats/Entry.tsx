import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useId, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import { ROUNDING_MODES, readTyped, stepCode } from '../../engine/formats';
import type { Format } from '../../engine/formats';
import { updateView, useView } from '../../state/store';
import type { FormatsView } from '../../state/views/formats';
import { Checkbox, IconButton, Row, Select, TextField, classNames } from '../ui';
import styles from './formats.module.css';
import { LoadSelected } from './LoadSelected';
import { showCode, showInFormat } from './subject';
import type { Subject } from './subject';

const MODE_CHOICES = ROUNDING_MODES.map((mode) => ({ value: mode, label: mode.replace(/^to_/, '').replace('_', ' ') }));
const HELP = 'Type 0.1, 1/3, 2^-7, 0x1.8p3, inf or nan; or bits after 0x or 0b; or click a bit.';

interface EntryProps {
  readonly subject: Subject;
  readonly formats: readonly Format[];
}

/** The controls that choose a format, a number and how it is rounded. */
export function Entry({ subject, formats }: EntryProps): ReactNode {
  const { format, code } = subject;
  const view = useView('formats');
  const messageId = useId();
  // Text that cannot be read stays out of the document, and gives way to the next change.
  const [draft, setDraft] = useState<{ text: string; over: FormatsView }>();
  const text = draft?.over === view ? draft.text : view.number;
  const typed = readTyped(format, text);
  const problem = typed.kind === 'refused' ? typed.message : undefined;

  const type = (next: string): void => {
    if (readTyped(format, next).kind === 'refused') setDraft({ text: next, over: view });
    else updateView('formats', { number: next });
  };
  const step = (direction: 1 | -1): void => {
    const next = stepCode(format, code, direction);
    if (next !== undefined) showCode(format, next);
  };
  const stepOnArrow = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    step(event.key === 'ArrowUp' ? 1 : -1);
  };
  const stepButton = (direction: 1 | -1, label: string, icon: ReactNode): ReactNode => (
    <IconButton
      label={label}
      disabled={stepCode(format, code, direction) === undefined}
      onClick={() => step(direction)}
    >
      {icon}
    </IconButton>
  );

  return (
    <div className={styles.entry}>
      <Row>
        <Select
          label="Format"
          hideLabel
          value={format.name}
          choices={formats.map(({ name }) => name)}
          onChange={(name) => showInFormat(subject, name)}
        />
        <div className={styles.stepper}>
          <TextField
            label="Number or bits"
            hideLabel
            width={19}
            value={text}
            invalid={problem !== undefined}
            aria-describedby={messageId}
            onChange={type}
            onKeyDown={stepOnArrow}
          />
          {stepButton(-1, 'Next value down', <ChevronLeft aria-hidden />)}
          {stepButton(1, 'Next value up', <ChevronRight aria-hidden />)}
        </div>
        <Select
          label="Rounding"
          value={view.rounding}
          choices={MODE_CHOICES}
          onChange={(rounding) => updateView('formats', { rounding })}
        />
        <Checkbox
          label="Saturate"
          checked={view.saturate}
          onChange={(saturate) => updateView('formats', { saturate })}
        />
      </Row>
      <div className={styles.underEntry}>
        <p id={messageId} className={classNames(styles.help, problem && styles.problem)} aria-live="polite">
          {problem ?? HELP}
        </p>
        <LoadSelected />
      </div>
    </div>
  );
}
