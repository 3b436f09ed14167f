import { useState } from 'react';
import type { ReactNode } from 'react';
import { fragmentIn, openFragment } from '../../state/navigation';
import { closeDialog } from '../../state/store';
import { Button, Caption, Row, TextField } from '../ui';
import { Dialog } from '../ui/Dialog';

export default function OpenLink(): ReactNode {
  const [text, setText] = useState('');
  const fragment = fragmentIn(text);
  const isWrong = text.trim() !== '' && fragment === undefined;
  return (
    <Dialog title="Open a link" onClose={closeDialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (fragment === undefined) return;
          closeDialog();
          openFragment(fragment);
        }}
      >
        <Row>
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- a dialog takes the focus anyway, and this is its only use */}
          <TextField label="Link" width={36} autoFocus invalid={isWrong} value={text} onChange={setText} />
          <Button type="submit" variant="primary" disabled={fragment === undefined}>
            Open
          </Button>
          <Caption>
            {isWrong
              ? 'That is not a link of Narrowcast: it has no #doc=, #src=, #example= or #lesson=.'
              : 'A link from any copy of Narrowcast opens here. Its site is not contacted.'}
          </Caption>
        </Row>
      </form>
    </Dialog>
  );
}
