import { DropdownMenu, Popover as RadixPopover, Tooltip } from 'radix-ui';
import { useState } from 'react';
import type { ReactElement, ReactNode } from 'react';
import { classNames } from './class-names';
import { GLOSSARY } from './glossary';
import styles from './overlays.module.css';

function HintContent({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <Tooltip.Portal>
      <Tooltip.Content className={classNames(styles.surface, styles.hint)} sideOffset={4} collisionPadding={8}>
        {children}
      </Tooltip.Content>
    </Tooltip.Portal>
  );
}

/** A tooltip on a focusable element. */
export function Hint({ text, children }: { readonly text: ReactNode; readonly children: ReactElement }): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <HintContent>{text}</HintContent>
    </Tooltip.Root>
  );
}

/** A term that explains itself on hover, focus or tap. */
export function Term({
  name,
  children = name,
}: {
  readonly name: keyof typeof GLOSSARY;
  readonly children?: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Tooltip.Root open={open} onOpenChange={setOpen}>
      <Tooltip.Trigger
        className={styles.term}
        onClick={(event) => {
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </Tooltip.Trigger>
      <HintContent>{GLOSSARY[name]}</HintContent>
    </Tooltip.Root>
  );
}

interface OverlayProps {
  readonly trigger: ReactElement;
  readonly children: ReactNode;
}

/** Its children are mounted only while it is open. */
export function Popover({ trigger, label, children }: OverlayProps & { readonly label: string }): ReactNode {
  return (
    <RadixPopover.Root>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content
          className={classNames(styles.surface, styles.popover)}
          aria-label={label}
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}

export function Menu({ trigger, children }: OverlayProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={classNames(styles.surface, styles.menu)}
          align="start"
          sideOffset={6}
          collisionPadding={8}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({
  title,
  detail,
  onSelect,
}: {
  readonly title: string;
  readonly detail?: string;
  readonly onSelect: () => void;
}): ReactNode {
  return (
    <DropdownMenu.Item className={styles.item} onSelect={onSelect}>
      {title}
      {detail && <span className={styles.detail}>{detail}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuHeading({ children }: { readonly children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className={styles.heading}>{children}</DropdownMenu.Label>;
}
