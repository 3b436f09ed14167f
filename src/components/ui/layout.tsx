import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './layout.module.css';

interface Parent {
  readonly children: ReactNode;
}

/** A panel's padded column of sections. One within another is flush. */
export const Page = ({ isFlush, children }: Parent & { readonly isFlush?: boolean }): ReactNode => (
  <div className={classNames(styles.page, isFlush && styles.flush)}>{children}</div>
);

/** Controls side by side, wrapping where they must. */
export const Row = ({ children }: Parent): ReactNode => <div className={styles.row}>{children}</div>;

export const Caption = ({ children }: Parent): ReactNode => <p className={styles.caption}>{children}</p>;

export function Section({
  title,
  actions,
  children,
}: Parent & { readonly title: ReactNode; readonly actions?: ReactNode }): ReactNode {
  return (
    <section className={styles.section}>
      <div className={styles.header}>
        <h2 className={styles.title}>{title}</h2>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

const TONE_ICONS = { neutral: Info, info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleX };

export function Callout({
  tone = 'info',
  action,
  children,
}: Parent & { readonly tone?: Tone; readonly action?: ReactNode }): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={classNames(styles.callout, styles[tone])}>
      <Icon aria-hidden />
      <div className={styles.message}>{children}</div>
      {action}
    </div>
  );
}

export function Badge({ tone = 'neutral', children }: Parent & { readonly tone?: Tone }): ReactNode {
  return <span className={classNames(styles.badge, styles[tone])}>{children}</span>;
}

/** Scrolls within itself. Give cells that hold figures the class `number`, and a chosen row `data-selected`. */
export function Table({
  label,
  maxHeight,
  children,
}: Parent & { readonly label: string; readonly maxHeight?: string }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a scrolling area must be reachable from the keyboard
    <section className={styles.scroller} style={{ maxHeight }} aria-label={label} tabIndex={0}>
      <table className={styles.table} aria-label={label}>
        {children}
      </table>
    </section>
  );
}

export const Facts = ({ children }: Parent): ReactNode => <dl className={styles.facts}>{children}</dl>;

export function Fact({ label, children }: Parent & { readonly label: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
