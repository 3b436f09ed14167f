import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXAMPLES } from '../../examples';
import { openExample } from '../../state/navigation';
import { MyWorkMenu } from '../documents/MyWorkMenu';
import { Button, Menu, MenuItem } from '../ui';

export function DocumentMenus(): ReactNode {
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet">
            Examples <ChevronDown aria-hidden />
          </Button>
        }
      >
        {EXAMPLES.map(({ id, title, summary }) => (
          <MenuItem key={id} title={title} detail={summary} onSelect={() => openExample(id)} />
        ))}
      </Menu>
      <MyWorkMenu />
    </>
  );
}
