import { lazy } from 'react';
import type { ReactNode } from 'react';
import { updateDocument, useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { countUnmet } from '../problems/run-failure';
import { Badge } from '../ui';
import { FunctionPicker } from './FunctionPicker';
import { Pane } from './Pane';
import styles from './shell.module.css';
import { TabbedPane } from './TabbedPane';
import { Veil } from './Veil';

const ProblemList = lazy(() => import('../problems/ProblemList'));
const InputsPane = lazy(() => import('../inputs/InputsPane'));

export function LowerPane(): ReactNode {
  const active = useStore(({ document }) => document.lowerPane);
  const errors = useStore(({ inspection }) => inspection?.problems.filter(({ expected }) => !expected).length ?? 0);
  const failures = errors + useStore(countUnmet);
  const isVeiled = useVeil() === 'verdict';
  const passedOver = useStore(({ run }) => run?.report.inputProblems.length ?? 0);
  return (
    <TabbedPane
      label="Problems and inputs"
      className={styles.lower}
      active={active}
      onChange={(lowerPane) => updateDocument({ lowerPane })}
      aside={!isVeiled && <FunctionPicker />}
      tabs={[
        {
          id: 'problems',
          title: <>Problems {failures > 0 && !isVeiled && <Badge tone="danger">{failures}</Badge>}</>,
          content: isVeiled ? (
            <Veil />
          ) : (
            <Pane>
              <ProblemList />
            </Pane>
          ),
        },
        {
          id: 'inputs',
          title: <>Inputs {passedOver > 0 && <Badge tone="warning">{passedOver}</Badge>}</>,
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
