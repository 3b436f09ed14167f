import type { ReactNode } from 'react';
import { useTheme } from '../../state/theme';
import { printFigure } from '../charts/figures';
import { gradientOf, shadeOf } from './color-scale';
import type { ColorScale } from './color-scale';
import styles from './heat.module.css';
import type { Mark } from './marks';

interface HeatLegendProps {
  readonly scale: ColorScale;
  /** What the colours measure. */
  readonly title: string;
  readonly marks?: readonly Mark[];
  readonly printTick?: (value: number) => string;
}

const threeDigits = (value: number): string => printFigure(value, 3);

export function HeatLegend({ scale, title, marks = [], printTick = threeDigits }: HeatLegendProps): ReactNode {
  const theme = useTheme();
  const { ticks, position } = scale;
  return (
    <div className={styles.legend}>
      <span>{title}</span>
      {ticks.length === 1 ? (
        <span className={styles.key}>
          <span className={styles.swatch} style={{ background: shadeOf(scale, theme, ticks[0]!).fill }} />
          {printTick(ticks[0]!)}
        </span>
      ) : (
        <div className={styles.ramp} style={{ backgroundImage: gradientOf(scale, theme) }}>
          {ticks.map((tick, i) => (
            <span key={i} style={{ left: `${100 * position(tick)}%` }}>
              {printTick(tick)}
            </span>
          ))}
        </div>
      )}
      {marks.map(({ label, glyph, fill, ink }) => (
        <span key={label} className={styles.key}>
          <span className={styles.swatch} style={{ background: fill, color: ink }} aria-hidden>
            {glyph}
          </span>
          {label}
        </span>
      ))}
    </div>
  );
}
