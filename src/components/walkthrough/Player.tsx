import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp, Eye, RotateCcw } from 'lucide-react';
import { lazy, useState } from 'react';
import type { ReactNode } from 'react';
import type { WalkthroughStep } from '../../state/document';
import { goToStep } from '../../state/navigation';
import { isStepChanged } from '../../state/steps';
import { useStore } from '../../state/store';
import { revealAnswer, useVeil } from '../../state/veil';
import { Boundary, Button, Hint, IconButton, Menu, MenuItem } from '../ui';
import { Markdown } from './Markdown';
import { resetStep, titleOfStep } from './step-actions';
import styles from './walkthrough.module.css';

const NextLesson = lazy(() => import('./NextLesson'));

function Stepper({ steps, index }: { readonly steps: readonly WalkthroughStep[]; readonly index: number }): ReactNode {
  return (
    <nav className={styles.stepper} aria-label="Steps">
      <Button aria-label="Previous step" aria-disabled={index === 0} onClick={() => goToStep(index - 1)}>
        <ChevronLeft aria-hidden />
      </Button>
      <Menu
        trigger={
          <Button variant="quiet" className={styles.count}>
            {index + 1} of {steps.length}
          </Button>
        }
      >
        {steps.map((step, at) => (
          <MenuItem key={at} title={`${at + 1}. ${titleOfStep(step, at)}`} onSelect={() => goToStep(at)} />
        ))}
      </Menu>
      <Button aria-label="Next step" aria-disabled={index === steps.length - 1} onClick={() => goToStep(index + 1)}>
        Next <ChevronRight aria-hidden />
      </Button>
    </nav>
  );
}

function Question({ prompt, answer }: { readonly prompt: string; readonly answer: string }): ReactNode {
  const isVeiled = useVeil() !== undefined;
  return (
    <div className={styles.question}>
      <div className={styles.prompt}>
        <Markdown text={prompt} />
      </div>
      <div className={styles.answer} aria-live="polite">
        {isVeiled ? (
          <Button variant="primary" small onClick={revealAnswer}>
            <Eye aria-hidden /> Reveal the answer
          </Button>
        ) : (
          <Markdown text={answer} />
        )}
      </div>
    </div>
  );
}

export function Player(): ReactNode {
  const title = useStore(({ document }) => document.title);
  const notes = useStore(({ document }) => document.notes);
  const steps = useStore(({ document }) => document.steps);
  const index = useStore(({ document }) => document.step);
  const isChanged = useStore(({ document }) => isStepChanged(document));
  const isVeiled = useVeil() !== undefined;
  const [isFolded, setFolded] = useState(false);
  const step = steps[index];
  const introduction = index === 0 ? notes : '';
  const hasNotes = (introduction + (step?.notes ?? '')).trim() !== '';
  const hasBody = hasNotes || Boolean(step?.question);
  return (
    <>
      <div className={styles.bar}>
        {step && <Stepper steps={steps} index={index} />}
        <h2 className={styles.title} aria-live="polite">
          {step ? titleOfStep(step, index) : title || 'Notes'}
        </h2>
        <span className={styles.subtitle}>{step && title}</span>
        {isChanged && (
          <Hint text="Your changes stay with this step as you move on. Reset brings back the author's view.">
            <Button small variant="quiet" onClick={resetStep}>
              <RotateCcw aria-hidden /> Reset step
            </Button>
          </Hint>
        )}
        <Boundary isQuiet>{index === steps.length - 1 && !isVeiled && <NextLesson />}</Boundary>
        {hasBody && !isVeiled && (
          <IconButton label={isFolded ? 'Show the notes' : 'Hide the notes'} onClick={() => setFolded(!isFolded)}>
            {isFolded ? <ChevronDown aria-hidden /> : <ChevronUp aria-hidden />}
          </IconButton>
        )}
      </div>
      {hasBody && (isVeiled || !isFolded) && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a scrolling area must be reachable from the keyboard
        <div key={index} className={styles.body} tabIndex={0}>
          {hasNotes && (
            <div className={styles.notes}>
              <Markdown text={introduction} />
              <Markdown text={step?.notes ?? ''} />
            </div>
          )}
          {step?.question && <Question {...step.question} />}
        </div>
      )}
    </>
  );
}
