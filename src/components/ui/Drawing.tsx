import type { ComponentProps, ReactNode } from 'react';
import { useTypeScale } from '../../state/presenting';

interface DrawingProps extends ComponentProps<'svg'> {
  readonly width: number;
  readonly height: number;
}

/** An SVG that is laid out for ordinary type, and enlarged as a whole in presenter mode. */
export function Drawing({ width, height, ...rest }: DrawingProps): ReactNode {
  const scale = useTypeScale();
  // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- inline SVG
  return <svg role="img" width={width * scale} height={height * scale} viewBox={`0 0 ${width} ${height}`} {...rest} />;
}
