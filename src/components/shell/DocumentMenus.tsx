import { ChevronDown } from 'lucide-react';
import { lazy, useState } from 'react';
import type { ReactNode } from 'react';
import { TASKS } from '../../examples';
import { openExample } from '../../state/navigation';
import { MyWorkMenu } from '../documents/MyWorkMenu';
import { Boundary, Button, Menu, MenuHeading, MenuItem } from '../ui';

const Gallery = lazy(() => import('../gallery/Gallery'));

export function DocumentMenus(): ReactNode {
  const [showsGallery, setShowsGallery] = useState(false);
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet">
            Examples <ChevronDown aria-hidden />
          </Button>
        }
      >
        {TASKS.map(({ title, summary, example }) => (
          <MenuItem key={title} title={title} detail={summary} onSelect={() => openExample(example)} />
        ))}
        <MenuHeading>More</MenuHeading>
        <MenuItem
          title="Lessons and examples…"
          detail="Search them all. A lesson asks you to predict, then shows the answer."
          onSelect={() => setShowsGallery(true)}
        />
      </Menu>
      <Boundary isQuiet>{showsGallery && <Gallery onClose={() => setShowsGallery(false)} />}</Boundary>
      <MyWorkMenu />
    </>
  );
}
