import type { ReactNode } from 'react';
import { IS_EMBEDDED } from '../../state/embed';
import { useIsSpare } from '../../state/presenting';
import { useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { LowerPane } from './LowerPane';
import { Panels } from './Panels';
import styles from './shell.module.css';
import { Split } from './Split';

export default function Workspace({ editor }: { readonly editor: ReactNode }): ReactNode {
  const isSpare = useIsSpare();
  const isVerdictVeiled = useVeil() === 'verdict';
  const hasProblems = useStore(({ inspection }) => Boolean(inspection?.problems.length));
  const showsInputs = useStore(({ document }) => document.lowerPane === 'inputs');
  const isFolded = useStore(({ document }) => document.isEditorFolded);
  const hasLowerPane = !isSpare || showsInputs || (hasProblems && !isVerdictVeiled);
  return (
    <Split
      orientation="horizontal"
      label="Width of the panels"
      secondSize={IS_EMBEDDED ? '62%' : '56%'}
      isFolded={isFolded}
      first={
        <Split
          orientation="vertical"
          label="Height of the problems and inputs"
          secondSize="28%"
          first={<div className={styles.editorArea}>{editor}</div>}
          second={hasLowerPane && <LowerPane />}
        />
      }
      second={<Panels />}
    />
  );
}
