import type { ReactNode } from 'react';
import type { BlockContents, BlockValueSummary } from '../../engine/api';
import { RULE_TITLES } from '../../engine/api/constants';
import {
  E8M0,
  createScaleChooser,
  decode,
  exponentOf,
  powerOfTwo,
  printApproximate,
  scaleThreshold,
} from '../../engine/formats';
import type { Format, ScaleRule } from '../../engine/formats';
import { Power, withRelation } from '../element/print';
import styles from './blocks.module.css';
import { printBlock } from './print';

/** With as many digits as it takes not to look like the number that it is compared with. */
function printBeside(x: number, other: number): string {
  const digits = [5, 9].find((each) => x === other || x.toPrecision(each) !== other.toPrecision(each));
  return printApproximate(x, digits ?? 17);
}

interface ChoiceProps {
  readonly format: Format;
  readonly rule: ScaleRule;
  readonly largest: number;
  readonly scale: number;
}

function Choice({ format, rule, largest, scale }: ChoiceProps): ReactNode {
  if (!Number.isFinite(largest))
    return (
      <p>
        The block holds {Number.isNaN(largest) ? 'a NaN' : 'an infinity'}, so its scale is NaN and every element reads
        as NaN.
      </p>
    );
  if (largest === 0) return <p>Every element is zero, and a scale cannot be, so the block takes the smallest scale.</p>;
  if (rule !== 'tosa')
    return (
      <p>
        The largest magnitude is <b>{printApproximate(largest, 5)}</b>, for which the plan's {RULE_TITLES[rule]} rule
        takes this scale. It reaches {printApproximate(format.max * scale, 7)}. TOSA's rule would take{' '}
        <Power of={createScaleChooser(format, 'tosa')(largest)} />.
      </p>
    );
  const { significand, inclusive } = scaleThreshold(format, 'tosa');
  const threshold = significand * powerOfTwo(exponentOf(format.max));
  const overflows = (x: number): boolean => x > threshold || (inclusive && x === threshold);
  const floorScale = createScaleChooser(format, 'floor')(largest);
  const quotient = (by: number, verdict: string): ReactNode => (
    <li>
      <code>
        ÷ <Power of={by} /> {withRelation(printBeside(largest / by, threshold))}
      </code>{' '}
      {verdict}
    </li>
  );
  const fit = overflows(largest / scale)
    ? 'overflows, but no scale is larger'
    : largest / scale > format.max
      ? `rounds to ${format.max}`
      : 'fits';
  return (
    <>
      <p>
        The largest magnitude is <b>{printApproximate(largest, 5)}</b>. TOSA's rule takes the smallest scale that brings
        it {inclusive ? 'below' : 'to at most'} <b>{threshold}</b>, so that it rounds to no more than {format.max}, the
        limit of {format.name}.
      </p>
      <ul className={styles.quotients}>
        {quotient(scale, fit)}
        {scale > E8M0.minPositive ? quotient(scale / 2, 'is too large') : <li>No scale is smaller.</li>}
      </ul>
      <p className="muted">
        {floorScale === scale ? (
          "OCP's floor rule chooses the same scale."
        ) : (
          <>
            OCP's floor rule would choose <Power of={floorScale} />, which reaches only{' '}
            {printApproximate(format.max * floorScale, 7)}.
          </>
        )}
      </p>
    </>
  );
}

function sourceSentence({ kind, name, opName }: BlockContents['source']): string {
  if (kind === 'constant') return `The scale is written in the constant ${name}, so no rule chose it.`;
  if (kind === 'argument') return `The scale is given, in the argument ${name}, so no rule here chose it.`;
  return `The scale comes from ${name} (${opName}). It cannot be traced to a quantization of these elements.`;
}

interface ScaleReasonProps {
  readonly value: BlockValueSummary;
  readonly format: Format;
  readonly contents: BlockContents;
}

/** A block's scale, and why it has it. */
export function ScaleReason({ value, format, contents: { block, scaleCode, source } }: ScaleReasonProps): ReactNode {
  const scale = decode(E8M0, BigInt(scaleCode));
  return (
    <div className={styles.reason}>
      <h2>
        Block {printBlock(value.shape, block)} has the scale{' '}
        <span className={styles.scale}>
          <Power of={scale} />
          {!Number.isNaN(scale) && ` ${withRelation(printApproximate(scale, 7))}`}
        </span>
      </h2>
      {source.kind === 'chosen' ? (
        <>
          <Choice format={format} rule={value.scaleRule} largest={source.largest} scale={scale} />
          {source.name !== value.name && <p className="muted">It was quantized in {source.name}, and copied since.</p>}
        </>
      ) : (
        <p>
          {sourceSentence(source)} {Number.isNaN(scale) && 'A NaN scale makes every element NaN. '}
          There are no originals to compare with.
        </p>
      )}
    </div>
  );
}
