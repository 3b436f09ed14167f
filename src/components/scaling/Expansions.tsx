import type { ReactNode } from 'react';
import type { ExpansionText, ScalingAnswer } from '../../engine/api';
import { Callout, Caption, Section } from '../ui';
import styles from './scaling.module.css';

function Listing({ expansion }: { readonly expansion: ExpansionText }): ReactNode {
  if ('lines' in expansion)
    return (
      <pre className={styles.listing}>{expansion.lines.map((line) => line.replace(' : ', '\n  : ')).join('\n')}</pre>
    );
  return (
    <Callout tone="danger">
      <code>{expansion.error}</code> {expansion.help}
    </Callout>
  );
}

export function Expansions({ expansions }: Pick<ScalingAnswer, 'expansions'>): ReactNode {
  return (
    <>
      <Section title="Expansion before PR 217892">
        <Listing expansion={expansions.before} />
        <Caption>
          The scale passes through f8E8M0FNU. APFloat rounds that cast to the nearest power of two;{' '}
          <code>include-f8e8m0</code> keeps only the exponent.
        </Caption>
      </Section>
      <Section title="Expansion after PR 217892">
        <Listing expansion={expansions.after} />
        <Caption>The scale is cast straight to the wide type, so its whole value counts.</Caption>
      </Section>
    </>
  );
}
