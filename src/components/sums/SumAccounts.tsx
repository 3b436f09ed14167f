import type { ReactNode } from 'react';
import { EVIDENCE_TITLES } from '../../engine/formats';
import type { Evidence, SumAccount } from '../../engine/formats';
import { Badge } from '../ui';
import type { Tone } from '../ui';
import styles from './sums.module.css';

const TONES: Readonly<Record<Evidence, Tone>> = { measured: 'success', published: 'info', assumed: 'warning' };

export const EvidenceBadge = ({ evidence }: Pick<SumAccount, 'evidence'>): ReactNode =>
  evidence && <Badge tone={TONES[evidence]}>{EVIDENCE_TITLES[evidence]}</Badge>;

/** What a sum model does with each set of types, and how well that is known. */
export function SumAccounts({ accounts }: { readonly accounts: readonly SumAccount[] }): ReactNode {
  return (
    <ul className={styles.accounts} aria-label="How products are added">
      {accounts.map(({ types, method, evidence, basis, fallback }) => (
        <li key={types}>
          <code>{types}</code> <EvidenceBadge evidence={evidence} />
          <p>
            {fallback} {method} <span className="muted">{basis}</span>
          </p>
        </li>
      ))}
    </ul>
  );
}
