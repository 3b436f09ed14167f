import type { ReactNode } from 'react';
import { updateView, useView } from '../../state/store';
import { Figure } from '../export/Figure';
import { Caption, Segmented } from '../ui';
import { CellGrid } from './CellGrid';
import type { Shown } from './shown';
import { axesOf, factsOf } from './slice';
import styles from './values.module.css';

const FOOTER_HEIGHT = 36;

const RADIXES = [
  { value: 'binary', label: 'Binary' },
  { value: 'hex', label: 'Hex' },
] as const;

function describeLayout({ slice }: Shown): string {
  const { rows, columns } = axesOf(slice);
  return `${slice.rowAxis === undefined ? '' : `Down: ${rows?.title}. `}Across: ${columns.title}.`;
}

export function Numbers(shown: Shown): ReactNode {
  return (
    <Figure title={`Elements of ${shown.value.name} : ${shown.value.type}`} facts={factsOf(shown.slice)}>
      <CellGrid key={shown.value.id} {...shown} height={shown.height - FOOTER_HEIGHT} notation="decimal" />
      <Caption>
        {describeLayout(shown)} {shown.value.blockScaled && 'The scales are applied.'}
      </Caption>
    </Figure>
  );
}

export function Bits(shown: Shown): ReactNode {
  const { radix } = useView('values');
  return (
    <Figure title={`Bits of ${shown.value.name} : ${shown.value.type}`} facts={factsOf(shown.slice)}>
      <CellGrid {...shown} height={shown.height - FOOTER_HEIGHT} notation={radix} />
      <div className={styles.footer}>
        <Caption>
          {describeLayout(shown)} {shown.value.blockScaled && 'The scales are stored apart.'}
        </Caption>
        <Segmented
          label="Radix"
          hideLabel
          value={radix}
          choices={RADIXES}
          onChange={(chosen) => updateView('values', { radix: chosen })}
        />
      </div>
    </Figure>
  );
}
