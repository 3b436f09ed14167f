import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { classNames } from '../ui';
import styles from './shell.module.css';

export interface Tab<Id extends string> {
  readonly id: Id;
  readonly title: ReactNode;
  readonly content: ReactNode;
  /** A rule sets it apart from the tabs before it. */
  readonly startsGroup?: boolean;
}

interface TabbedPaneProps<Id extends string> {
  readonly label: string;
  readonly tabs: readonly Tab<Id>[];
  readonly active: Id;
  readonly onChange: (id: Id) => void;
  /** Shown at the end of the tab bar. */
  readonly aside?: ReactNode;
  readonly className?: string;
}

export function TabbedPane<Id extends string>({
  label,
  tabs,
  active,
  onChange,
  aside,
  className,
}: TabbedPaneProps<Id>): ReactNode {
  return (
    <Tabs.Root className={classNames(styles.tabs, className)} value={active} onValueChange={(id) => onChange(id as Id)}>
      <div className={styles.tabBar}>
        <Tabs.List className={styles.tabList} aria-label={label}>
          {tabs.map(({ id, title, startsGroup }) => (
            <Tabs.Trigger key={id} value={id} className={classNames(styles.tab, startsGroup && styles.startsGroup)}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {aside}
      </div>
      {tabs.map(({ id, content }) => (
        <Tabs.Content key={id} value={id} className={styles.tabContent}>
          {content}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
