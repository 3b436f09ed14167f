import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './class-names';
import styles from './controls.module.css';
import { Hint } from './overlays';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'primary' | 'quiet';
  readonly small?: boolean;
  /** A double click presses it once: for a button that adds or removes something and stays in place. */
  readonly once?: boolean;
}

export function Button({ variant, small, once, className, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      data-once={once}
      className={classNames(styles.button, variant && styles[variant], small && styles.small, className)}
      {...rest}
    />
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { readonly label: string }): ReactNode {
  return (
    <Hint text={label}>
      <Button variant="quiet" aria-label={label} className={classNames(styles.icon, className)} {...rest} />
    </Hint>
  );
}

/** A button within a sentence or a table, which looks like a link. */
export function LinkButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={classNames(styles.link, className)} {...rest} />;
}
