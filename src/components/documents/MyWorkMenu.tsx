import { ChevronDown } from 'lucide-react';
import { lazy, useRef } from 'react';
import type { ReactNode } from 'react';
import { Boundary, Button, FileInput, Menu } from '../ui';
import { openFiles } from './file-drop';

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
      <FileInput ref={fileInput} label="File to open" multiple onFile={openFiles} />
    </>
  );
}
