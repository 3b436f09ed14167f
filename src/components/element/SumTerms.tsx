import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OperandUse, SumStep, SumTerm } from '../../engine/api';
import { printFigure } from '../charts/figures';
import { Popover, printCount } from '../ui';
import styles from './element.module.css';
import { OperandLink } from './Operands';
import type { Walking } from './Operands';
import { termNoun } from './step-words';

export interface TermChoice {
  /** The number of the term that was chosen on the plot. */
  readonly selected: number | undefined;
  readonly onSelect: (number: number) => void;
}

interface SumTermsProps extends Walking {
  readonly step: SumStep;
  readonly operands: readonly OperandUse[];
  readonly selected: SumTerm | undefined;
}

/** The selected term or else the largest, with the elements that it is made of, and the next largest on request. */
export function SumTerms({ step, operands, selected, onWalk }: SumTermsProps): ReactNode {
  const { largest, hasProducts } = step;
  const shown = selected ?? largest[0];
  if (!shown) return null;
  const describe = ({ number, value, reads }: SumTerm, beside?: ReactNode): ReactNode => (
    <>
      <div className={styles.term}>
        <span className={styles.aside}>
          {number === largest[0]?.number ? 'The largest, term' : 'Term'} {printCount(number)}, adds
        </span>
        <code>{printFigure(value, 6)}</code>
        {beside}
      </div>
      <div className={styles.term}>
        {reads.map(({ operand, element, count }, place) => (
          <span key={operand}>
            {place > 0 && hasProducts && reads.length === 2 && '× '}
            {count > 1 && <span className={styles.aside}>largest of {count}: </span>}
            <OperandLink operand={operands[operand]!} element={element} isNamed onWalk={onWalk} />
          </span>
        ))}
      </div>
    </>
  );
  const title = `The largest ${termNoun(step)}s`;
  const more = largest.length > 0 && (
    <Popover
      label={title}
      trigger={
        <button type="button" className={styles.more}>
          top {largest.length}
          <ChevronDown aria-hidden />
        </button>
      }
    >
      <ol className={styles.terms} aria-label={title}>
        {largest.map((term) => (
          <li key={term.number}>{describe(term)}</li>
        ))}
      </ol>
    </Popover>
  );
  return (
    <section aria-label="Term of the sum" aria-live="polite">
      {describe(shown, more)}
    </section>
  );
}
