import type { ReactNode } from 'react';
import { classify, fieldsOf, integerOfCode, powerOfTwo, toShortDecimal } from '../../engine/formats';
import type { Fields, FloatFormat, Format, IntegerFormat } from '../../engine/formats';
import styles from './bits.module.css';

interface Explanation {
  /** Each part stays on one line. */
  readonly parts: readonly ReactNode[];
  readonly note: string;
}

/** A superscript that reads and copies as ^(...). */
function Power({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <sup>
      <span className="visually-hidden">^(</span>
      {children}
      <span className="visually-hidden">)</span>
    </sup>
  );
}

const signFactor = (negative: boolean): ReactNode => (
  <>
    (−1)
    <Power>
      <b className={styles.sign}>{Number(negative)}</b>
    </Power>
  </>
);

const binary = (implied: string, digits: string): ReactNode => (
  <>
    {implied}
    <b className={styles.mantissa}>{digits}</b>
    <sub>b</sub>
  </>
);

function nanNote(format: FloatFormat, { mantissa }: Fields): string {
  if (format.specials === 'nan-negative-zero') return "The code that would be -0 is this format's only NaN.";
  if (format.specials === 'nan-all-ones')
    return `${format.mantissaBits > 0 ? 'Exponent and mantissa' : 'Exponent'} all ones is NaN. This format has no infinity.`;
  const isQuiet = mantissa >= powerOfTwo(format.mantissaBits - 1);
  const kind = isQuiet ? 'is 1, so it is quiet' : 'is 0, so it is signalling';
  return `Exponent all ones with a mantissa other than 0 is NaN. The first mantissa bit ${kind}.`;
}

function normalNote(format: FloatFormat, { exponent }: Fields): string {
  if (format.mantissaBits === 0)
    return `No mantissa${format.hasSubnormals ? '' : ' and no zero'}: 2 to the exponent less the bias of ${format.bias}.`;
  if (exponent === powerOfTwo(format.exponentBits) - 1)
    return 'Normal: with no infinity, the all-ones exponent holds numbers too.';
  return `Normal: the exponent less the bias of ${format.bias}, and an implied leading 1.`;
}

/** Zeros at the end of a long mantissa say nothing. */
function mantissaDigits({ mantissaBits }: FloatFormat, mantissa: number): string {
  const digits = mantissa.toString(2).padStart(mantissaBits, '0');
  return mantissaBits > 10 ? digits.replace(/(?<=.)0+$/, '') : digits;
}

function explainFloat(format: FloatFormat, code: bigint): Explanation {
  const fields = fieldsOf(format, code);
  const kind = classify(format, fields);
  const sign = format.signed && signFactor(fields.negative);
  const product = (...factors: ReactNode[]): ReactNode[] =>
    factors.filter(Boolean).flatMap((factor, place) => (place > 0 ? ['×', factor] : [factor]));
  if (kind === 'nan') return { parts: [], note: nanNote(format, fields) };
  if (kind === 'infinity')
    return { parts: product(sign, '∞'), note: 'Exponent all ones with a mantissa of 0 is infinity.' };
  if (kind === 'zero') return { parts: product(sign, '0'), note: 'With no exponent or mantissa bit set, it is zero.' };
  const isNormal = kind === 'normal';
  const power = (
    <>
      2
      <Power>
        {isNormal ? <b className={styles.exponent}>{fields.exponent}</b> : 1}
        {format.bias < 0 ? '+' : '−'}
        {Math.abs(format.bias)}
      </Power>
    </>
  );
  const significand =
    format.mantissaBits > 0 && binary(isNormal ? '1.' : '0.', mantissaDigits(format, fields.mantissa));
  return {
    parts: product(sign, power, significand),
    note: isNormal ? normalNote(format, fields) : 'Subnormal: exponent 0 counts as 1, and the leading digit is 0.',
  };
}

function explainInteger(format: IntegerFormat, code: bigint): Explanation {
  const { bits, signed, fractionBits } = format;
  if (!signed) return { parts: [binary('', code.toString(2))], note: 'Unsigned: bit n counts 2 to the power n.' };
  const rest = <b className={styles.mantissa}>{String(BigInt.asUintN(bits - 1, code))}</b>;
  const sum = (
    <>
      −2<Power>{bits - 1}</Power> × <b className={styles.sign}>{Number(integerOfCode(format, code) < 0n)}</b>
      {bits > 1 && <> + {rest}</>}
    </>
  );
  if (fractionBits === 0) return { parts: [sum], note: "Two's complement: the sign bit has a negative weight." };
  const divisor = powerOfTwo(fractionBits);
  return {
    parts: [<>({sum})</>, `/ ${divisor}`],
    note: `Fixed point: the two's complement integer ${integerOfCode(format, code)}, counted in steps of 1/${divisor}.`,
  };
}

interface DerivationProps {
  readonly format: Format;
  readonly code: bigint;
  /** Leaves out the words where there is a formula. */
  readonly brief?: boolean;
}

/** How a code's fields give its value. */
export function Derivation({ format, code, brief }: DerivationProps): ReactNode {
  const { parts, note } = format.kind === 'float' ? explainFloat(format, code) : explainInteger(format, code);
  const { text, isExact } = toShortDecimal(format, code);
  return (
    <div className={styles.derivation}>
      <p className={styles.formula}>
        {parts.map((part, place) => (
          <span key={place}>{part} </span>
        ))}
        <span>
          {parts.length > 0 && (isExact ? '= ' : '≈ ')}
          <b>{text}</b>
        </span>
      </p>
      {!(brief && parts.length > 0) && <p className={styles.note}>{note}</p>}
    </div>
  );
}
