import { useLayoutEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { useTheme } from '../../state/theme';
import styles from './heat.module.css';
import { paint } from './paint';
import type { Painting } from './paint';

/** The cells alone, without axes or interaction. */
export function HeatCanvas({
  grid,
  geometry,
  scale,
  blockWidth,
  blockLabels,
  print,
}: Omit<Painting, 'theme'>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const { across, down, cellWidth, cellHeight } = geometry;
  useLayoutEffect(() => {
    paint(canvas.current!, {
      grid,
      geometry: { across, down, cellWidth, cellHeight },
      scale,
      theme,
      blockWidth,
      blockLabels,
      print,
    });
  }, [grid, across, down, cellWidth, cellHeight, scale, theme, blockWidth, blockLabels, print]);
  return (
    <canvas
      ref={canvas}
      className={styles.canvas}
      style={{ width: across * cellWidth, height: down * cellHeight }}
      aria-hidden
    />
  );
}
