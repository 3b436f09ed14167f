import { ArrowDown, ArrowUp, Camera, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MOST_STEPS, TEXT_LIMITS } from '../../state/document';
import type { WalkthroughStep } from '../../state/document';
import { goToStep } from '../../state/navigation';
import { isStepChanged } from '../../state/steps';
import { updateDocument, useStore } from '../../state/store';
import { Button, Caption, Checkbox, IconButton, Row } from '../ui';
import { addStep, deleteStep, editStep, moveStep, titleOfStep, updateStep } from './step-actions';
import styles from './walkthrough.module.css';

interface FieldProps {
  readonly label: string;
  readonly kind: keyof typeof TEXT_LIMITS;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

function Field({ label, kind, value, onChange }: FieldProps): ReactNode {
  const Input = kind === 'title' ? 'input' : 'textarea';
  return (
    <label className={styles.field} data-kind={kind}>
      <span>{label}</span>
      <Input
        aria-label={label}
        value={value}
        maxLength={TEXT_LIMITS[kind]}
        placeholder={kind === 'notes' ? 'Markdown' : undefined}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

function QuestionFields({ question }: Pick<WalkthroughStep, 'question'>): ReactNode {
  const shown = question ?? { prompt: '', answer: '', hidesVerdict: false };
  const edit = (change: Partial<typeof shown>): void => {
    const edited = { ...shown, ...change };
    editStep({ question: edited.prompt + edited.answer === '' ? null : edited });
  };
  return (
    <div className={styles.column}>
      <Field label="Question (optional)" kind="notes" value={shown.prompt} onChange={(prompt) => edit({ prompt })} />
      <Field label="Answer" kind="notes" value={shown.answer} onChange={(answer) => edit({ answer })} />
      {question && (
        <Checkbox
          label="Hide the verdict as well as the panel"
          checked={question.hidesVerdict}
          onChange={(hidesVerdict) => edit({ hidesVerdict })}
        />
      )}
    </div>
  );
}

function StepList({ steps, index }: { readonly steps: readonly WalkthroughStep[]; readonly index: number }): ReactNode {
  return (
    <div className={styles.column}>
      <ol className={styles.list} aria-label="Steps">
        {steps.map((step, at) => (
          <li key={at}>
            <button type="button" aria-current={at === index && 'step'} onClick={() => goToStep(at)}>
              {at + 1}. {titleOfStep(step, at)} {step.draft && <span className="muted">(changed)</span>}
            </button>
          </li>
        ))}
      </ol>
      <Row>
        <IconButton label="Move the step up" disabled={index === 0} onClick={() => moveStep(-1)}>
          <ArrowUp aria-hidden />
        </IconButton>
        <IconButton label="Move the step down" disabled={index === steps.length - 1} onClick={() => moveStep(1)}>
          <ArrowDown aria-hidden />
        </IconButton>
        <IconButton label="Delete the step" once onClick={deleteStep}>
          <Trash2 aria-hidden />
        </IconButton>
      </Row>
    </div>
  );
}

export function Author(): ReactNode {
  const { title, notes, steps, step: index } = useStore((state) => state.document);
  const isChanged = useStore(({ document }) => isStepChanged(document));
  const step = steps[index];
  return (
    <>
      <div className={styles.bar}>
        <h2 className={styles.title}>Notes and steps</h2>
        <span className={styles.subtitle}>
          {isChanged && `The view below differs from what step ${index + 1} captured.`}
        </span>
        {step && (
          <Button disabled={!isChanged} onClick={updateStep}>
            <Camera aria-hidden /> Update step {index + 1}
          </Button>
        )}
        <Button once disabled={steps.length >= MOST_STEPS} onClick={addStep}>
          <Plus aria-hidden /> Add this view as a step
        </Button>
        <Button variant="primary" onClick={() => useStore.setState({ isAuthoring: false })}>
          Done
        </Button>
      </div>
      <div className={styles.form}>
        <div className={styles.column}>
          <Field
            label="Document title"
            kind="title"
            value={title}
            onChange={(text) => updateDocument({ title: text })}
          />
          <Field
            label="Document notes"
            kind="notes"
            value={notes}
            onChange={(text) => updateDocument({ notes: text })}
          />
        </div>
        {step ? (
          <>
            <StepList steps={steps} index={index} />
            <div className={styles.column}>
              <Field
                label="Step title"
                kind="title"
                value={step.title}
                onChange={(text) => editStep({ title: text })}
              />
              <Field
                label="Step notes"
                kind="notes"
                value={step.notes}
                onChange={(text) => editStep({ notes: text })}
              />
            </div>
            <QuestionFields question={step.question} />
          </>
        ) : (
          <Caption>
            To walk a reader through a case, set up the program, panel and selection below and add that view as a step.
            Then change the view and add the next. Share gives one link to them all.
          </Caption>
        )}
      </div>
    </>
  );
}
