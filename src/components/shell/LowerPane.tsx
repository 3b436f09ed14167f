import { lazy } from 'react';
import type { ReactNode } from 'react';
import { updateDocument, useStore } from '../../state/store';
import { Badge } from '../ui';
import { FunctionPicker } from './FunctionPicker';
import { Pane } from './Pane';
import styles from './shell.module.css';
import { TabbedPane } from './TabbedPane';

const ProblemList = lazy(() => import('../problems/ProblemList'));
const InputsPane = lazy(() => import('../inputs/InputsPane'));

export function LowerPane(): ReactNode {
  const active = useStore(({ document }) => document.lowerPane);
  const failures = useStore(({ inspection }) => inspection?.problems.filter(({ expected }) => !expected).length ?? 0);
  return (
    <TabbedPane
      label="Problems and inputs"
      className={styles.lower}
      active={active}
      onChange={(lowerPane) => updateDocument({ lowerPane })}
      aside={<FunctionPicker />}
      tabs={[
        {
          id: 'problems',
          title: <>Problems {failures > 0 && <Badge tone="danger">{failures}</Badge>}</>,
          content: (
            <Pane>
              <ProblemList />
            </Pane>
          ),
        },
        {
          id: 'inputs',
          title: 'Inputs',
          content: (
            <Pane>
              <InputsPane />
            </Pane>
          ),
        },
      ]}
    />
  );
}
