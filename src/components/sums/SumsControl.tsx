import { ChevronDown } from 'lucide-react';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import { INDEX_ORDER, parseSums } from '../../engine/formats';
import { useStore } from '../../state/store';
import { Boundary, Button, Popover } from '../ui';

const SumsSettings = lazy(() => import('./SumsSettings'));

/** Shown only where it has something to change, or has been changed. */
export function SumsControl(): ReactNode {
  const sums = useStore(({ document }) => document.sums);
  const matters = useStore(({ run }) => (run?.report.sums.length ?? 0) > 0);
  if (!matters && sums === INDEX_ORDER) return null;
  const { model } = parseSums(sums);
  const options = sums.split(',').length - 1;
  return (
    <Popover
      label="Sum settings"
      trigger={
        <Button title={sums}>
          Sums: {model}
          {options > 0 && model !== 'custom' && ` +${options}`} <ChevronDown aria-hidden />
        </Button>
      }
    >
      <Boundary>
        <SumsSettings />
      </Boundary>
    </Popover>
  );
}
