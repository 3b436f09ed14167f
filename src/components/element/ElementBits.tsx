import type { ReactNode } from 'react';
import type { ElementAnswer } from '../../engine/api';
import {
  E8M0,
  decode,
  findFormat,
  printBinary,
  printHex,
  printStored,
  toDecimal,
  toShortDecimal,
} from '../../engine/formats';
import { BitLayout } from '../bits/BitLayout';
import { Derivation } from '../bits/Derivation';
import { Figure } from '../export/Figure';
import { Term, classNames } from '../ui';
import styles from './element.module.css';
import { DIGITS, Power, printExact, withRelation } from './print';

interface ElementBitsProps {
  readonly answer: ElementAnswer;
  readonly label: string;
  readonly brief: boolean;
}

/** An element's name, its bits, and how they give its value. */
export function ElementBits({ answer, label, brief }: ElementBitsProps): ReactNode {
  const { formatName, code, scale, quantization, undefinedReason } = answer;
  const format = findFormat(formatName)!;
  const unscaled = decode(format, code);
  const factor = scale && decode(E8M0, scale.code);
  // The data of a pair is a value in its own right, so its heading leaves the scale out.
  const isPacked = factor !== undefined && scale?.pairedName === undefined;
  const { text, isExact } = isPacked ? toDecimal(unscaled * factor, DIGITS) : toShortDecimal(format, code);
  const isNarrow = format.bits <= 8;
  const stored = (
    <code className="muted">
      {formatName} {printHex(format, code)}
    </code>
  );
  return (
    <>
      <div className={styles.header}>
        <h2 className={classNames(styles.title, styles.figures)}>
          {label} {isExact ? '=' : '≈'} {text}
        </h2>
        {!isNarrow && stored}
      </div>
      {undefinedReason !== undefined && (
        <p className={styles.undefined}>
          <b>
            <Term name="undefined">Undefined</Term>:
          </b>{' '}
          {undefinedReason}.
        </p>
      )}
      <Figure title={`Bit layout of ${label}, in ${formatName}`}>
        <div className={styles.bits}>
          <BitLayout compact format={format} code={code} />
          {isNarrow && stored}
        </div>
      </Figure>
      <Derivation brief={brief} format={format} code={code} />
      {scale && factor !== undefined && (
        <p className={styles.factor}>
          <span>
            {printStored(format, code)} ×{' '}
            <b className={styles.scale}>
              <Power of={factor} />
            </b>{' '}
            <b>{withRelation(printExact(unscaled * factor))}</b>
          </span>
          <span className={styles.aside}>
            {scale.pairedName === undefined ? 'block scale' : `scale in ${scale.pairedName}`}{' '}
            <code className={styles.scale}>{printBinary(E8M0, scale.code)}</code>
          </span>
        </p>
      )}
      {quantization && (
        <p className={styles.factor}>
          <span>
            ({unscaled} − {quantization.zeroPoint < 0 ? `(${quantization.zeroPoint})` : quantization.zeroPoint}) ×{' '}
            <b className={styles.scale}>{toDecimal(quantization.scale, DIGITS).text}</b> ≈{' '}
            <b>{toDecimal((unscaled - quantization.zeroPoint) * quantization.scale, DIGITS).text}</b>
          </span>
          <span className={styles.aside}>real value</span>
        </p>
      )}
    </>
  );
}
