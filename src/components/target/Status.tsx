import { Ban, Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { classNames } from '../ui';
import styles from './target.module.css';

const STATUSES = {
  met: { Icon: Check, label: 'Met', className: styles.good },
  missing: { Icon: X, label: 'Missing', className: styles.bad },
  never: { Icon: Ban, label: 'Never', className: styles.bad },
};

/** Whether the present target has something. With no target, only what none can have gets a status. */
export function Status({
  met,
  possible,
}: {
  readonly met: boolean | undefined;
  readonly possible: boolean;
}): ReactNode {
  if (possible && met === undefined) return <span className="muted">Not set</span>;
  const { Icon, label, className } = STATUSES[!possible ? 'never' : met ? 'met' : 'missing'];
  return (
    <span className={classNames(styles.status, className)}>
      <Icon aria-hidden /> {label}
    </span>
  );
}
