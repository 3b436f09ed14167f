import type { ReactNode } from 'react';
import { openExample } from '../../state/navigation';
import { Button, Callout } from '../ui';
import { DEMONSTRATION } from './use-shown-selection';

/** The children say what the user's program lacks. */
export function DemonstrationNotice({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <Callout
      action={
        <Button small onClick={() => openExample(DEMONSTRATION.id)}>
          Open in the editor
        </Button>
      }
    >
      {children} This is the example “{DEMONSTRATION.title}”.
    </Callout>
  );
}
