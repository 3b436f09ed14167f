import type { ReactNode } from 'react';
import {
  decode,
  encode,
  finiteLimits,
  powerOfTwo,
  printApproximate,
  printHex,
  printStored,
  rankOf,
} from '../../engine/formats';
import type { FloatFormat, Format, IntegerFormat } from '../../engine/formats';
import { Fact, Facts, LinkButton, Term, plural, printCount } from '../ui';

type Show = (code: bigint, text?: string) => ReactNode;

function floatFacts(format: FloatFormat, show: Show): ReactNode {
  const { mantissaBits, specials, signed, hasSubnormals } = format;
  const codesOf = (...values: (number | false)[]): ReactNode =>
    values
      .filter((value) => value !== false)
      .map((value) => encode(format, value))
      .map((code) => <span key={code}>{show(code, printHex(format, code))} </span>);
  const lastCode = BigInt.asUintN(format.bits, -1n);
  const nanCount = (signed ? 2 : 1) * (powerOfTwo(mantissaBits) - 1);
  return (
    <>
      <Fact label="Largest">{show(encode(format, format.max))}</Fact>
      <Fact label="Smallest normal">{show(encode(format, format.minNormal))}</Fact>
      <Fact label={<Term name="subnormal">Smallest subnormal</Term>}>
        {format.minPositive < format.minNormal ? show(1n) : 'none'}
      </Fact>
      <Fact label="Precision">
        {plural(mantissaBits + 1, 'bit')}, {Number(((mantissaBits + 1) * Math.log10(2)).toFixed(1))} digits
      </Fact>
      <Fact label={<Term name="epsilon">Epsilon</Term>}>{printApproximate(powerOfTwo(-mantissaBits), 6)}</Fact>
      <Fact label={<Term name="bias">Bias</Term>}>{format.bias}</Fact>
      <Fact label="Normal exponents">
        {format.minExponent} to {format.maxExponent}
      </Fact>
      <Fact label={format.hasNegativeZero ? 'Zero and -0' : 'Zero'}>
        {hasSubnormals ? codesOf(0, format.hasNegativeZero && -0) : 'none'}
      </Fact>
      <Fact label="Infinity">{specials === 'ieee' ? codesOf(Infinity, signed && -Infinity) : 'none'}</Fact>
      <Fact label="NaN">
        {specials === 'finite' ? 'none' : codesOf(NaN)}
        {specials === 'nan-all-ones' && signed && show(lastCode, printHex(format, lastCode))}
        {specials === 'ieee' && nanCount > 1 && `and ${printLargeCount(BigInt(nanCount - 1))} more`}
      </Fact>
    </>
  );
}

function integerFacts(format: IntegerFormat, show: Show): ReactNode {
  const [lowest, highest] = finiteLimits(format);
  return (
    <>
      <Fact label="Largest">{show(highest)}</Fact>
      <Fact label="Lowest">{show(lowest)}</Fact>
      <Fact label="Step">{powerOfTwo(-format.fractionBits)}</Fact>
      <Fact label="Infinity, NaN, -0">none</Fact>
    </>
  );
}

const printLimit = (format: Format, code: bigint): string =>
  format.kind === 'float' ? printApproximate(decode(format, code), 9) : printStored(format, code);

const printLargeCount = (count: bigint): string =>
  count < 100_000_000n ? printCount(count) : printApproximate(Number(count), 3);

interface FormatFactsProps {
  readonly format: Format;
  /** Makes each value and code a button. */
  readonly onPick?: (code: bigint) => void;
}

/** A format's range, precision and special values. */
export function FormatFacts({ format, onPick }: FormatFactsProps): ReactNode {
  const show: Show = (code, text = printLimit(format, code)) =>
    onPick ? <LinkButton onClick={() => onPick(code)}>{text}</LinkButton> : text;
  const [lowest, highest] = finiteLimits(format);
  return (
    <Facts>
      {format.kind === 'float' ? floatFacts(format, show) : integerFacts(format, show)}
      <Fact label="Finite values">{printLargeCount(rankOf(format, highest) - rankOf(format, lowest) + 1n)}</Fact>
      <Fact label="Width">{plural(format.bits, 'bit')}</Fact>
    </Facts>
  );
}
