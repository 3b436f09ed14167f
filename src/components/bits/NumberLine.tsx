import type { ReactNode } from 'react';
import { decode, isFiniteExact } from '../../engine/formats';
import type { Exact, Format } from '../../engine/formats';
import { Figure } from '../export/Figure';
import { useDrawingWidth } from '../ui';
import { CloseUp } from './CloseUp';
import styles from './number-line.module.css';
import { isOnAxis } from './range-axis';
import type { LineScale } from './range-axis';
import { WholeRange } from './WholeRange';

type NumberLineProps = { readonly format: Format; readonly code: bigint; readonly facts?: readonly string[] } & (
  | { readonly scale: LineScale; readonly onChange?: (code: bigint) => void }
  | { readonly exact: Exact; readonly exactLabel?: string }
);

function RangeKey({
  format,
  code,
  scale,
}: {
  readonly format: Format;
  readonly code: bigint;
  readonly scale: LineScale;
}): ReactNode {
  const hasSubnormals = format.kind === 'float' && format.minPositive < format.minNormal;
  const entry = (label: string, sample: ReactNode): ReactNode => (
    <li>
      <svg width="10" height="13" aria-hidden>
        {sample}
      </svg>
      {label}
    </li>
  );
  return (
    <ul className={styles.key} aria-label="Key">
      {entry(hasSubnormals ? 'normal value' : 'value', <path className={styles.tick} d="M5.5 0v13" />)}
      {hasSubnormals && entry('subnormal', <path className={styles.subnormal} d="M5.5 6v7" />)}
      {isOnAxis(decode(format, code), scale) &&
        entry('chosen', <circle className={styles.chosen} cx={5} cy={7} r={4.5} />)}
      {scale === 'log' && <li>Signs and zero are left out.</li>}
    </ul>
  );
}

/**
 * A line as wide as its container, with `code` marked. Given a `scale` it shows all of the format's values; given an
 * `exact` number, only those next to it (and nothing for an infinity or NaN).
 */
export function NumberLine(props: NumberLineProps): ReactNode {
  const [measure, width] = useDrawingWidth();
  const figure =
    'scale' in props ? (
      <>
        <WholeRange {...props} onChange={props.onChange} width={width} />
        <RangeKey {...props} />
      </>
    ) : (
      isFiniteExact(props.exact) && <CloseUp {...props} exactLabel={props.exactLabel ?? 'exact'} width={width} />
    );
  const title =
    'scale' in props
      ? `The values of ${props.format.name}, on a ${props.scale} scale`
      : `Rounding to ${props.format.name}`;
  return (
    <div ref={measure} className={styles.frame}>
      {width > 0 && figure && (
        <Figure title={title} facts={props.facts}>
          {figure}
        </Figure>
      )}
    </div>
  );
}
