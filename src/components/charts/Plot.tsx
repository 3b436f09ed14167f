// The frame of the charts that redraw as one types or as rows arrive, where Recharts would take 30 ms or more each.
import { scaleLinear } from 'd3-scale';
import { useState } from 'react';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import { clamp } from '../../engine/formats';
import { useTypeScale } from '../../state/presenting';
import { Drawing, classNames, useSize } from '../ui';
import styles from './charts.module.css';
import { ChartTooltip } from './Legend';
import { PlotAxes, marginsOf } from './PlotAxes';
import type { Axis, Frame } from './PlotAxes';

/** A place that can be pointed at, in the units of the axes. Without `y`, it is the whole height at `x`. */
export interface Spot {
  readonly x: number;
  readonly y?: number;
  readonly tooltip: () => ReactNode;
  readonly pick?: () => void;
}

interface PlotProps {
  /** What it shows, for those who cannot see it. */
  readonly label: string;
  /** Gives it its size. */
  readonly className: string | undefined;
  readonly x: Axis;
  readonly y: Axis;
  /** In the order in which the arrow keys visit them. */
  readonly spots?: readonly Spot[];
  readonly children: (frame: Frame) => ReactNode;
}

/** How far the pointer may be from a spot that has a `y`, in pixels. */
const REACH = 16;

function nearestSpot(spots: readonly Spot[], frame: Frame, x: number, y: number): number | undefined {
  const distances = spots.map((spot) =>
    Math.hypot(frame.x(spot.x) - x, spot.y === undefined ? 0 : frame.y(spot.y) - y),
  );
  const least = Math.min(...distances);
  const nearest = distances.lastIndexOf(least);
  return nearest < 0 || (spots[nearest]!.y !== undefined && least > REACH) ? undefined : nearest;
}

export function Plot({ label, className, x, y, spots = [], children }: PlotProps): ReactNode {
  const [ref, outerWidth, outerHeight] = useSize();
  const zoom = useTypeScale();
  const [pointedAt, point] = useState<number>();
  const [width, height] = [outerWidth / zoom, outerHeight / zoom];
  const margins = marginsOf(x, y);
  const box = { ...margins, right: width - margins.right, bottom: height - margins.bottom };
  const frame: Frame = {
    ...box,
    x: scaleLinear(x.domain, [box.left, box.right]),
    y: scaleLinear(y.domain, [box.bottom, box.top]),
  };

  const spotUnder = ({ clientX, clientY, currentTarget }: MouseEvent): number | undefined => {
    const { left, top } = currentTarget.getBoundingClientRect();
    return nearestSpot(spots, frame, (clientX - left) / zoom, (clientY - top) / zoom);
  };
  const pointed = spots[pointedAt ?? -1];
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = pointedAt ?? -1;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: spots.length }[event.key];
    if (event.key === 'Enter') pointed?.pick?.();
    if (to === undefined) return;
    event.preventDefault();
    point(clamp(to, 0, spots.length - 1));
  };
  const controls = {
    role: 'application',
    'aria-roledescription': 'chart',
    tabIndex: 0,
    onKeyDown,
    onPointerMove: (event: MouseEvent) => point(spotUnder(event)),
    onPointerLeave: () => point(undefined),
    onBlur: () => point(undefined),
    onClick: (event: MouseEvent) => spots[spotUnder(event) ?? -1]?.pick?.(),
  };
  const at = pointed ? frame.x(pointed.x) : 0;
  return (
    <div
      ref={ref}
      className={classNames(styles.plot, pointed?.pick && styles.pickable, className)}
      aria-label={label}
      {...(spots.length > 0 ? controls : { role: 'img' })}
    >
      {box.right > box.left && box.bottom > box.top && (
        <Drawing width={width} height={height} aria-hidden>
          <PlotAxes x={x} y={y} frame={frame} />
          {children(frame)}
          {pointed && pointed.y === undefined && <path className={styles.rule} d={`M${at} ${box.top}V${box.bottom}`} />}
          {pointed?.y !== undefined && <circle className={styles.rule} cx={at} cy={frame.y(pointed.y)} r={7} />}
        </Drawing>
      )}
      <div
        aria-live="polite"
        data-screen-only
        className={styles.pointed}
        style={at < width / 2 ? { left: at * zoom } : { right: (width - at) * zoom }}
      >
        {pointed && <ChartTooltip>{pointed.tooltip()}</ChartTooltip>}
      </div>
    </div>
  );
}
