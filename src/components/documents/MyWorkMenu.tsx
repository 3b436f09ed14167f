import { ChevronDown } from 'lucide-react';
import { lazy, useRef } from 'react';
import type { ReactNode } from 'react';
import { openFile } from '../../state/navigation';
import { Boundary, Button, Menu } from '../ui';

const MyWorkItems = lazy(() => import('./MyWorkItems'));

export function MyWorkMenu(): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet">
            My work <ChevronDown aria-hidden />
          </Button>
        }
      >
        <Boundary>
          <MyWorkItems onOpenFile={() => fileInput.current?.click()} />
        </Boundary>
      </Menu>
      <input
        ref={fileInput}
        type="file"
        aria-label="File to open"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void openFile(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );
}
