import { useMemo } from 'react';
import type { ComponentProps, KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { SATURATING, decode, finiteLimits, printStored, roundExact, stepCode } from '../../engine/formats';
import type { Format } from '../../engine/formats';
import { Drawing, classNames } from '../ui';
import { keepInside, placeLabels } from './line-labels';
import styles from './number-line.module.css';
import { axisLabels, createAxis, isOnAxis, visibleValues } from './range-axis';
import type { LineScale } from './range-axis';

const HEIGHT = 52;
const AXIS_Y = 32;

interface WholeRangeProps {
  readonly format: Format;
  readonly code: bigint;
  readonly scale: LineScale;
  readonly width: number;
  readonly onChange: ((code: bigint) => void) | undefined;
}

function codeAfterKey(format: Format, code: bigint, key: string): bigint | undefined {
  if (key === 'ArrowRight' || key === 'ArrowUp') return stepCode(format, code, 1);
  if (key === 'ArrowLeft' || key === 'ArrowDown') return stepCode(format, code, -1);
  return key === 'Home' || key === 'End' ? finiteLimits(format)[key === 'Home' ? 0 : 1] : undefined;
}

/** Every value of a format as a tick, with one marked. */
export function WholeRange({ format, code, scale, width, onChange }: WholeRangeProps): ReactNode {
  const { axis, isCrowded, normalTicks, subnormalTicks } = useMemo(() => {
    const created = createAxis(format, scale, width);
    const values = visibleValues(format, created, width);
    const isSubnormal = (value: number): boolean =>
      format.kind === 'float' && value !== 0 && Math.abs(value) < format.minNormal;
    const ticks = (some: number[], height: number): string =>
      some.map((value) => `M${Math.round(created.xOf(value)) + 0.5} ${AXIS_Y}v${-height}`).join('');
    return {
      axis: created,
      isCrowded: values.length > width / 2,
      normalTicks: ticks(
        values.filter((value) => !isSubnormal(value)),
        13,
      ),
      subnormalTicks: ticks(values.filter(isSubnormal), 7),
    };
  }, [format, scale, width]);

  const value = decode(format, code);
  const position = scale === 'log' ? Math.abs(value) : value;
  const isOnLine = isOnAxis(value, scale);
  const marker = { x: Math.round(axis.xOf(position)) + 0.5, text: printStored(format, code) };

  const follow = (event: PointerEvent<SVGSVGElement>): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const box = event.currentTarget.getBoundingClientRect();
    const picked = axis.valueAt(((event.clientX - box.left) * width) / box.width);
    onChange?.(roundExact(format, scale === 'log' && value < 0 ? -picked : picked, SATURATING).code);
  };
  const step = (event: KeyboardEvent): void => {
    const next = codeAfterKey(format, code, event.key);
    if (next === undefined) return;
    event.preventDefault();
    onChange?.(next);
  };
  const name = `Values of ${format.name}, ${scale === 'log' ? 'logarithmic' : 'linear'}`;
  const behaviour: ComponentProps<'svg'> = onChange
    ? {
        role: 'slider',
        tabIndex: 0,
        className: styles.slider,
        'aria-label': name,
        'aria-valuemin': 0,
        'aria-valuemax': width,
        'aria-valuenow': isOnLine ? Math.floor(marker.x) : 0,
        'aria-valuetext': marker.text,
        onPointerDown: follow,
        onPointerMove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && follow(event),
        onKeyDown: step,
      }
    : { 'aria-label': `${name}, with ${marker.text} marked` };

  return (
    <Drawing {...behaviour} width={width} height={HEIGHT}>
      <path className={styles.axis} d={`M0 ${AXIS_Y + 0.5}H${width}`} />
      <path className={classNames(styles.tick, isCrowded && styles.crowded)} d={normalTicks} />
      <path className={styles.subnormal} d={subnormalTicks} />
      {placeLabels(axisLabels(axis, scale), width).map(({ x, tickX, text }) => (
        <g key={x}>
          <path className={styles.axis} d={`M${Math.round(tickX) + 0.5} ${AXIS_Y}v5`} />
          <text x={x} y={AXIS_Y + 16} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      {isOnLine && (
        <>
          <circle className={styles.chosen} cx={marker.x} cy={AXIS_Y} r={5} />
          <text className={styles.chosenText} x={keepInside(marker, width)} y={13} textAnchor="middle">
            {marker.text}
          </text>
        </>
      )}
    </Drawing>
  );
}
