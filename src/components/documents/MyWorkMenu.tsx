import { ChevronDown } from 'lucide-react';
import { lazy, useRef } from 'react';
import type { ReactNode } from 'react';
import { openFile } from '../../state/navigation';
import { Boundary, Button, FileInput, Menu } from '../ui';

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
      <FileInput ref={fileInput} label="File to open" onFile={(file) => void openFile(file)} />
    </>
  );
}
