import { ArrowLeft } from 'lucide-react';
import { useRef, useState } from 'react';
import type { ReactNode } from 'react';
import type { ElementQuestion } from '../../engine/api';
import { useQuery } from '../../state/run-hooks';
import { useStore } from '../../state/store';
import type { Run } from '../../state/store';
import { Badge, Button, Callout, Caption, Page, printCoordinates } from '../ui';
import { Account, ScaleAccount } from './Account';
import styles from './element.module.css';
import { ElementBits } from './ElementBits';
import { Operands } from './Operands';
import { SumTerms } from './SumTerms';
import { Steps } from './Steps';
import { useShownSelection } from './use-shown-selection';
import type { ElementPlace } from './use-shown-selection';
import { useTrail } from './use-trail';

interface ElementStoryProps {
  readonly label: string;
  readonly run: Run | undefined;
  readonly question: ElementQuestion | undefined;
  readonly choose: (place: ElementPlace) => void;
  /** Badges beside the heading. */
  readonly children?: ReactNode;
}

/** One element of a run: its bits, and why it is what it is. */
export function ElementStory({ label: title, run, question, choose, children }: ElementStoryProps): ReactNode {
  const { data: answer, error } = useQuery(run, 'describeElement', question);
  const { previous, walk, back } = useTrail(question, choose);
  const isPresenting = useStore((state) => state.isPresenting);
  const heading = useRef<HTMLHeadingElement>(null);
  const [picked, pick] = useState<{ label: string; number: number }>();
  if (error !== undefined) return <Callout tone="danger">This element could not be explained: {error}.</Callout>;
  if (run && !question) {
    return (
      <Page>
        <Caption>The selected value has no elements.</Caption>
      </Page>
    );
  }
  if (!answer || !run) return null;

  const { valueId, element, name, shape, op, why } = answer;
  const label = name + printCoordinates(shape, element);
  // The button that was pressed goes away with the old element, and would take the keyboard's place with it.
  const keepFocus = (): void => heading.current?.focus();
  const sum = why.steps.find((step) => step.kind === 'sum');
  const hasPlot = sum !== undefined;
  const term =
    picked?.label === label ? sum?.points.find((point) => point.term?.number === picked.number)?.term : undefined;
  // A plot, several steps or large type fill their column, so the operands move to the other.
  const isCrowded = hasPlot || why.steps.length > 1 || (isPresenting && why.steps.length > 0);
  const onWalk = (to: ElementPlace): void => {
    walk({ valueId, element, label }, to);
    keepFocus();
  };
  const operands = <Operands operands={why.operands} brief={hasPlot} isCaptioned={isCrowded} onWalk={onWalk} />;
  return (
    <section className={styles.pane} aria-label={title}>
      <div className={styles.column}>
        <ElementBits answer={answer} label={label} brief={isCrowded || answer.scale !== undefined} />
        {sum && <SumTerms step={sum} operands={why.operands} selected={term} onWalk={onWalk} />}
        {isCrowded && <div className={styles.madeFrom}>{operands}</div>}
        <ScaleAccount why={why} />
      </div>
      <div className={styles.column}>
        <div className={styles.header}>
          <h2 ref={heading} tabIndex={-1} className={styles.title}>
            Why this number?
          </h2>
          <code className="muted">{op?.name}</code>
          {children}
          {previous && (
            <Button
              small
              variant="quiet"
              className={styles.back}
              aria-label={`Back to ${previous.label}`}
              onClick={() => {
                back();
                keepFocus();
              }}
            >
              <ArrowLeft aria-hidden />
              <code>{previous.label}</code>
            </Button>
          )}
        </div>
        {!isCrowded && operands}
        <Steps
          key={valueId}
          why={why}
          run={run}
          question={{ valueId, element, scaleId: null }}
          terms={{ selected: term?.number, onSelect: (number) => pick({ label, number }) }}
        />
        <Account answer={answer} />
      </div>
    </section>
  );
}

export default function ElementPane(): ReactNode {
  const { value, isDemonstration, ...shown } = useShownSelection();
  return (
    <ElementStory label="Selected element" {...shown}>
      {isDemonstration && <Badge tone="info">example, not your program</Badge>}
      {value && value.dependsOn.length > 0 && <Badge tone="warning">stand-in</Badge>}
    </ElementStory>
  );
}
