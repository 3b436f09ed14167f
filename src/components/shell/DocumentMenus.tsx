import { ChevronDown } from 'lucide-react';
import { lazy, useState } from 'react';
import type { ReactNode } from 'react';
import { EXAMPLES } from '../../examples';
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
        <MenuItem
          title="Lessons and examples…"
          detail="Search them all. A lesson asks you to predict, then shows the answer."
          onSelect={() => setShowsGallery(true)}
        />
        <MenuHeading>Examples</MenuHeading>
        {EXAMPLES.map(({ id, title, summary }) => (
          <MenuItem key={id} title={title} detail={summary} onSelect={() => openExample(id)} />
        ))}
      </Menu>
      <Boundary isQuiet>{showsGallery && <Gallery onClose={() => setShowsGallery(false)} />}</Boundary>
      <MyWorkMenu />
    </>
  );
}
