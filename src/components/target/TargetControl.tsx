import { ChevronDown } from 'lucide-react';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import type { ActiveTarget } from '../../engine/api';
import { Boundary, Button, Popover } from '../ui';
import { useActiveTarget } from './use-active-target';

const TargetSettings = lazy(() => import('./TargetSettings'));

function summarize(active: ActiveTarget | undefined): string {
  if (!active) return 'none';
  if (active.origin !== 'chosen') return active.origin === 'run-line' ? 'from RUN line' : 'from target_env';
  const { version, profiles, extensions } = active.target;
  const more = extensions.length > 0 ? ` +${extensions.length}` : '';
  return `${version}, ${profiles.join(', ') || 'no profile'}${more}`;
}

export function TargetControl(): ReactNode {
  const active = useActiveTarget();
  return (
    <Popover
      label="Target settings"
      trigger={
        <Button>
          Target: {summarize(active)} <ChevronDown aria-hidden />
        </Button>
      }
    >
      <Boundary>
        <TargetSettings />
      </Boundary>
    </Popover>
  );
}
