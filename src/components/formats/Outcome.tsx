import { useState } from 'react';
import type { ReactNode } from 'react';
import {
  describeRule,
  exactValueOf,
  printApproximate,
  printHex,
  roundingError,
  toDecimal,
  ulpAt,
} from '../../engine/formats';
import { useView } from '../../state/store';
import { NumberLine } from '../bits/NumberLine';
import { Badge, Fact, LinkButton, Term, classNames } from '../ui';
import { printError } from './error-text';
import styles from './formats.module.css';
import type { Subject } from './subject';

const SHOWN_CHARACTERS = 48;

/** A double can take hundreds of digits, which would push all else out of view. */
function AllDigits({ text }: { readonly text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [digits = '', exponent = ''] = text.split(/(?=e)/);
  if (digits.length <= SHOWN_CHARACTERS + 16) return text;
  return (
    <>
      {isOpen ? text : `${digits.slice(0, SHOWN_CHARACTERS)}…${exponent}`}{' '}
      <LinkButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? 'fewer digits' : 'all digits'}
      </LinkButton>
    </>
  );
}

function Reason({ subject: { format, rounded } }: { readonly subject: Subject }): ReactNode {
  if (!rounded) return 'These bits are taken as they are, so nothing is rounded.';
  if (rounded.undefinedBecause === undefined) return describeRule(format, rounded.rule).sentence;
  return (
    <>
      <Badge tone="warning">
        <Term name="undefined" />
      </Badge>{' '}
      {rounded.undefinedBecause}.
    </>
  );
}

/** What is stored, how far that is from what was typed, and why. */
export function Outcome({ subject }: { readonly subject: Subject }): ReactNode {
  const { rounding, saturate } = useView('formats');
  const { format, code, exact, rounded } = subject;
  const stored = exactValueOf(format, code);
  const error = roundingError(format, code, exact);
  return (
    <section className={styles.outcome} aria-label="Stored value">
      <dl className={classNames(styles.pairs, styles.stored)}>
        <Fact label="Stored exactly">
          <AllDigits text={toDecimal(stored).text} />
        </Fact>
      </dl>
      <dl className={styles.pairs}>
        <Fact label="Code">{printHex(format, code)}</Fact>
        <Fact label="Error">
          {printError(error?.absolute)}
          {error && error.absolute !== 0 && error.relative !== undefined && `, relative ${printError(error.relative)}`}
        </Fact>
        <Fact
          label={
            <>
              Error in <Term name="ULP" />
            </>
          }
        >
          {printError(error?.ulps)}
          {error && <span className="muted"> (1 ULP is {printApproximate(ulpAt(format, exact), 7)})</span>}
        </Fact>
      </dl>
      <NumberLine
        format={format}
        code={code}
        exact={exact}
        exactLabel={rounded ? 'typed' : 'value'}
        facts={rounded && [`rounding ${rounding}`, saturate ? 'saturating' : 'not saturating']}
      />
      <p className={styles.rule}>
        <Reason subject={subject} />
      </p>
    </section>
  );
}
