import { Link } from 'lucide-react';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import { Boundary, Button, Popover } from '../ui';

const ShareOptions = lazy(() => import('./ShareOptions'));

export function Share(): ReactNode {
  return (
    <Popover
      label="Share"
      trigger={
        <Button variant="primary">
          <Link aria-hidden /> Share
        </Button>
      }
    >
      <Boundary>
        <ShareOptions />
      </Boundary>
    </Popover>
  );
}
