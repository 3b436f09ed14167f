import type { ReactNode } from 'react';
import { closeDialog } from '../../state/store';
import { Section } from '../ui';
import { Dialog } from '../ui/Dialog';
import styles from './shortcuts.module.css';

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
const COMMAND = IS_APPLE ? '⌘' : 'Ctrl';

const GROUPS: Record<string, Record<string, string[]>> = {
  Editor: {
    'Suggest ops, types and values': ['Ctrl Space'],
    'Quick fix': [`${COMMAND} .`],
    'Format the text': ['Shift Alt F'],
    'Go to the definition': ['F12'],
    'Comment a line out, or in': [`${COMMAND} /`],
    Find: [`${COMMAND} F`],
    'Leave the editor': ['Esc', 'Tab'],
  },
  'Presenter mode': {
    'Previous or next step': ['←', '→'],
    'Reveal the answer, then go on': ['↓', 'Page Down'],
    Leave: ['Esc'],
  },
  'Grids, lists and bits': {
    'Move the selection': ['←', '↑', '↓', '→'],
    'To the first or the last': ['Home', 'End'],
    'Flip a bit': ['Space'],
  },
  'Outside the editor': { 'Show this list': ['?'] },
};

export default function Shortcuts(): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeDialog}>
      {Object.entries(GROUPS).map(([group, shortcuts]) => (
        <Section key={group} title={group}>
          <dl className={styles.shortcuts}>
            {Object.entries(shortcuts).map(([action, keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </Section>
      ))}
    </Dialog>
  );
}
