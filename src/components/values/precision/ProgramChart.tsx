import { useId, useMemo } from 'react';
import type { ReactNode } from 'react';
import type { Measurement, ValuePrecision } from '../../../engine/api';
import { isMeasured, summarizeError } from '../../../engine/api/constants';
import { clamp } from '../../../engine/formats';
import { Plot } from '../../charts/Plot';
import type { Frame } from '../../charts/PlotAxes';
import { Figure } from '../../export/Figure';
import { REFERENCES } from './Remarks';
import { barsOf, levelOf, levelTicks } from './bars';
import styles from './precision.module.css';

/** Up to this many bars have room for their figures. */
const FEW_BARS = 10;
const LONGEST_NAME = 12;
const WIDEST_BAR = 22;
const LOWEST_BAR = 2;

const shorten = (id: string): string => (id.length > LONGEST_NAME ? `${id.slice(0, LONGEST_NAME - 1)}…` : id);

function labelOf({ own, total }: ValuePrecision): string {
  if (levelOf(own) > -Infinity) return summarizeError(own);
  return isMeasured(total) ? '' : 'n/a';
}

const describe = ({ id, inherited, own, total }: ValuePrecision): ReactNode => (
  <>
    <code>{id}</code>
    <span>Inherited: {summarizeError(inherited)}</span>
    <span>Own: {summarizeError(own)}</span>
    <strong>Total: {summarizeError(total)}</strong>
  </>
);

interface BarsProps {
  readonly bars: readonly ValuePrecision[];
  readonly chosen: number;
  readonly frame: Frame;
}

function Bars({ bars, chosen, frame: { x, y, top, bottom } }: BarsProps): ReactNode {
  const hatch = useId();
  const band = x(1) - x(0);
  const width = Math.min(WIDEST_BAR, 0.38 * band);
  const topOf = (measurement: Measurement): number => {
    const level = levelOf(measurement);
    return level === -Infinity ? bottom : clamp(y(Math.min(level, 0)), top, bottom - LOWEST_BAR);
  };
  const pathOf = (kind: 'own' | 'inherited', offset: number): string =>
    bars.map((bar, i) => `M${x(i) + offset} ${bottom}V${topOf(bar[kind])}h${width}V${bottom}z`).join('');
  return (
    <>
      <pattern id={hatch} width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width="1.5" height="4" fill="var(--series-4)" />
      </pattern>
      {chosen >= 0 && (
        <rect x={x(chosen - 0.5)} y={top} width={band} height={bottom - top} fill="var(--accent)" fillOpacity={0.1} />
      )}
      <path fill={`url(#${hatch})`} d={pathOf('inherited', -width)} />
      <path fill="var(--series-2)" d={pathOf('own', 0)} />
      {bars.length <= FEW_BARS &&
        bars.map((bar, i) => (
          <text key={bar.id} x={x(i)} y={topOf(bar.own) - 4} fill="var(--text)">
            {labelOf(bar)}
          </text>
        ))}
    </>
  );
}

interface ProgramChartProps {
  readonly values: readonly ValuePrecision[];
  readonly chosenId: string;
  readonly onChoose: (id: string) => void;
}

export function ProgramChart({ values, chosenId, onChoose }: ProgramChartProps): ReactNode {
  const { bars, valuesPerBar } = useMemo(() => barsOf(values), [values]);
  const levels = levelTicks(bars);
  const chosen = Math.floor(values.findIndex(({ id }) => id === chosenId) / valuesPerBar);
  return (
    <Figure title="Own and inherited error of each op" facts={[REFERENCES.program]}>
      <figure>
        <Plot
          className={styles.programChart}
          label="Each op's own and inherited error along the program. The list of values has the same figures."
          x={{ domain: [-0.5, bars.length - 0.5], ticks: [...bars.keys()], print: (i) => shorten(bars[i]!.id) }}
          y={{ domain: [levels[0]!, 0], ticks: levels, print: (level) => String(-20 * level), title: 'QSNR, dB' }}
          spots={bars.map((bar, x) => ({ x, tooltip: () => describe(bar), pick: () => onChoose(bar.id) }))}
        >
          {(frame) => <Bars bars={bars} chosen={chosen} frame={frame} />}
        </Plot>
        <figcaption className={styles.keys}>
          <span className={styles.own}>the op’s own error</span>
          <span className={styles.inherited}>inherited</span>
          <span>Taller is worse.{valuesPerBar > 1 && ` Each bar is the worst of ${valuesPerBar} values.`}</span>
        </figcaption>
      </figure>
    </Figure>
  );
}
