import type { ReactNode } from 'react';
import {
  codeOfRank,
  divideExact,
  exactValueOf,
  isFiniteExact,
  neighboursOf,
  printApproximate,
  printHex,
  printStored,
  rankOf,
  stepCode,
  subtractExact,
  tellingDigits,
  toNumber,
} from '../../engine/formats';
import type { Exact, Format } from '../../engine/formats';
import { Drawing } from '../ui';
import { keepInside, placeLabels } from './line-labels';
import styles from './number-line.module.css';

const HEIGHT = 68;
const AXIS_Y = 28;
const MOST_TICKS = 64n;

interface CloseUpProps {
  readonly format: Format;
  readonly code: bigint;
  readonly exact: Exact;
  readonly exactLabel: string;
  readonly width: number;
}

const holdsNumber = (format: Format, code: bigint | undefined): code is bigint =>
  code !== undefined && isFiniteExact(exactValueOf(format, code));

/** In rising order: the number's neighbours and the stored value, or one value with those beside it. */
function codesToShow(format: Format, code: bigint, exact: Exact): bigint[] {
  const inOrder = (codes: (bigint | undefined)[]): bigint[] => {
    const finite = codes.filter((each) => holdsNumber(format, each));
    const byRank = new Map(finite.map((each) => [rankOf(format, each), each]));
    return [...byRank].sort(([a], [b]) => Number(a - b)).map(([, each]) => each);
  };
  const codes = inOrder([...neighboursOf(format, exact), code]);
  if (codes.length > 1) return codes;
  return inOrder(codes.flatMap((only) => [stepCode(format, only, -1), only, stepCode(format, only, 1)]));
}

function codesBetween(format: Format, first: bigint, last: bigint): bigint[] {
  const start = rankOf(format, first);
  const gaps = rankOf(format, last) - start;
  if (gaps < 2n || gaps > MOST_TICKS) return [];
  return Array.from({ length: Number(gaps) - 1 }, (_, step) => codeOfRank(format, start + BigInt(step + 1)));
}

/** A finite number among the values of a format next to it, with the stored one marked. */
export function CloseUp({ format, code, exact, exactLabel, width }: CloseUpProps): ReactNode {
  const codes = codesToShow(format, code, exact);
  const first = codes.at(0) ?? 0n;
  const last = codes.at(-1) ?? first;
  const origin = exactValueOf(format, first);
  const span = first === last ? 1 : subtractExact(exactValueOf(format, last), origin);
  const shareOf = (x: Exact): number => toNumber(divideExact(subtractExact(x, origin), span));
  const share = shareOf(exact);
  // A number out of range stands beyond the last value, on a dashed stretch that is not to scale.
  const [left, right] = [width * (share < 0 ? 0.42 : 0.14), width * (share > 1 ? 0.58 : 0.86)];
  const xOf = (each: bigint): number => left + shareOf(exactValueOf(format, each)) * (right - left);
  const exactX = share < 0 ? width * 0.1 : share > 1 ? width * 0.9 : left + share * (right - left);
  const storedX = holdsNumber(format, code) ? xOf(code) : exactX;

  const labels = [code, ...codes.filter((each) => each !== code)].map((each) => {
    const [value, bits] = [printStored(format, each), printHex(format, each) + (each === code ? ' stored' : '')];
    const isStored = each === code;
    return { isStored, value, bits, x: isStored ? storedX : xOf(each), text: value.padEnd(bits.length) };
  });
  const digits = Math.max(8, tellingDigits(format) + 3);
  const exactText = `${exactLabel} ${printApproximate(exact, digits)}`;
  const ticks = [...codes, ...codesBetween(format, first, last)].map((each) => `M${xOf(each)} ${AXIS_Y - 6}v12`);
  const hasMidpoint = rankOf(format, last) - rankOf(format, first) === 1n && share > 0 && share < 1;
  if (hasMidpoint) labels.push({ isStored: false, value: 'halfway', bits: '', x: (left + right) / 2, text: 'halfway' });
  const nearby = codes.map((each) => printStored(format, each)).join(', ');

  return (
    <Drawing width={width} height={HEIGHT}>
      <title>{`${exactText}; nearby ${format.name} values ${nearby}; stored ${printStored(format, code)}`}</title>
      <path className={styles.axis} d={`M${share < 0 ? left : 0} ${AXIS_Y}H${share > 1 ? right : width}`} />
      {share < 0 && <path className={styles.dashed} d={`M0 ${AXIS_Y}H${left}`} />}
      {share > 1 && <path className={styles.dashed} d={`M${right} ${AXIS_Y}H${width}`} />}
      {hasMidpoint && <path className={styles.dashed} d={`M${(left + right) / 2} ${AXIS_Y - 7}v15`} />}
      <path className={styles.tick} d={ticks.join('')} />
      <circle className={styles.chosen} cx={storedX} cy={AXIS_Y} r={5} />
      <path className={styles.exact} d={`M${exactX} ${AXIS_Y - 5}l-4 -7h8z`} />
      <text className={styles.strong} x={keepInside({ x: exactX, text: exactText }, width)} y={11} textAnchor="middle">
        {exactText}
      </text>
      {placeLabels(labels, width).map(({ isStored, value, bits, x }) => (
        <text key={value} className={isStored ? styles.chosenText : undefined} textAnchor="middle">
          <tspan x={x} y={AXIS_Y + 20}>
            {value}
          </tspan>
          <tspan x={x} y={AXIS_Y + 34}>
            {bits}
          </tspan>
        </text>
      ))}
    </Drawing>
  );
}
