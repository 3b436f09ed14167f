import type { ReactNode } from 'react';
import { isFiniteExact } from '../../engine/formats';
import type { Exact, Format } from '../../engine/formats';
import { Figure } from '../export/Figure';
import { useDrawingWidth } from '../ui';
import { CloseUp } from './CloseUp';
import styles from './number-line.module.css';
import type { LineScale } from './range-axis';
import { WholeRange } from './WholeRange';

type NumberLineProps = { readonly format: Format; readonly code: bigint } & (
  | { readonly scale: LineScale; readonly onChange?: (code: bigint) => void }
  | { readonly exact: Exact; readonly exactLabel?: string }
);

/**
 * A line as wide as its container, with `code` marked. Given a `scale` it shows all of the format's values; given an
 * `exact` number, only those next to it (and nothing for an infinity or NaN).
 */
export function NumberLine(props: NumberLineProps): ReactNode {
  const [measure, width] = useDrawingWidth();
  const figure =
    'scale' in props ? (
      <WholeRange {...props} onChange={props.onChange} width={width} />
    ) : (
      isFiniteExact(props.exact) && <CloseUp {...props} exactLabel={props.exactLabel ?? 'exact'} width={width} />
    );
  const title =
    'scale' in props
      ? `The values of ${props.format.name}, on a ${props.scale} scale`
      : `Rounding to ${props.format.name}`;
  return (
    <div ref={measure} className={styles.frame}>
      {width > 0 && figure && <Figure title={title}>{figure}</Figure>}
    </div>
  );
}
