import type { ReactNode } from 'react';
import { FIRST_EXAMPLE } from '../../examples';
import { openExample } from '../../state/navigation';
import { resolveValue, useDemonstration, useSelection } from '../../state/run-hooks';
import { useStore } from '../../state/store';
import { Button, Callout, classNames } from '../ui';
import { countOf } from './slice';
import { ValueDetail } from './ValueDetail';
import { ValueList } from './ValueList';
import styles from './values.module.css';
import { useIsComparing } from './what-if/use-is-comparing';

function Demonstration(): ReactNode {
  const run = useDemonstration(FIRST_EXAMPLE);
  const { valueId, element } = useStore(({ document }) => document.selection);
  const value = run && resolveValue(run.report, valueId);
  return (
    <div className={styles.panel}>
      <div className={styles.notice}>
        <Callout
          action={
            <Button small onClick={() => openExample(FIRST_EXAMPLE.id)}>
              Open in the editor
            </Button>
          }
        >
          Your program has no values yet. These are from the example “{FIRST_EXAMPLE.title}”.
        </Callout>
      </div>
      {value && <ValueList run={run} chosen={value} />}
      {value && <ValueDetail run={run} value={value} element={element < countOf(value.shape) ? element : 0} />}
    </div>
  );
}

export default function ValuesPanel(): ReactNode {
  const { run, value, element } = useSelection();
  const isFirstRun = useStore(({ runStatus }) => runStatus.kind === 'running') && !run;
  const isComparing = useIsComparing();
  if (!run || !value) return isFirstRun ? null : <Demonstration />;
  return (
    <div className={classNames(styles.panel, isComparing && styles.unlisted)}>
      {!isComparing && <ValueList run={run} chosen={value} />}
      <ValueDetail run={run} value={value} element={element} />
    </div>
  );
}
