import { PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { lazy } from 'react';
import type { ReactNode } from 'react';
import type { PanelId } from '../../state/document';
import { updateDocument, useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { Based } from '../basis/Based';
import { IconButton } from '../ui';
import { Pane } from './Pane';
import { RunResults } from './RunResults';
import { TabbedPane } from './TabbedPane';
import type { Tab } from './TabbedPane';
import { Veil } from './Veil';

const ValuesPanel = lazy(() => import('../values/ValuesPanel'));
const FormatsPanel = lazy(() => import('../formats/FormatsPanel'));
const BlocksPanel = lazy(() => import('../blocks/BlocksPanel'));
const StoredBlocks = lazy(() => import('../checkpoint/StoredBlocks'));
const DiffPanel = lazy(() => import('../diff/DiffPanel'));
const ModelPanel = lazy(() => import('../model/ModelPanel'));
const ScalingPanel = lazy(() => import('../scaling/ScalingPanel'));
const ComparePanel = lazy(() => import('../compare/ComparePanel'));
const TargetPanel = lazy(() => import('../target/TargetPanel'));

const ofRun = (panel: ReactNode): ReactNode => <RunResults>{panel}</RunResults>;

const alone = (panel: ReactNode): ReactNode => (
  <Based>
    <Pane>{panel}</Pane>
  </Based>
);

function Blocks(): ReactNode {
  const tensor = useStore(({ document }) => document.views.blocks.tensor);
  return tensor === null ? ofRun(<BlocksPanel />) : alone(<StoredBlocks name={tensor} />);
}

/** Those about the program come first, and then those that need none. */
const PANELS: readonly Tab<PanelId>[] = [
  { id: 'values', title: 'Values', content: ofRun(<ValuesPanel />) },
  { id: 'blocks', title: 'Blocks', content: <Blocks /> },
  { id: 'diff', title: 'Diff', content: alone(<DiffPanel />) },
  { id: 'model', title: 'Model', content: alone(<ModelPanel />) },
  { id: 'target', title: 'Target', content: alone(<TargetPanel />) },
  { id: 'formats', title: 'Formats', content: alone(<FormatsPanel />), startsGroup: true },
  { id: 'scaling', title: 'Scaling', content: alone(<ScalingPanel />) },
  { id: 'compare', title: 'Compare', content: alone(<ComparePanel />) },
];

function FoldButton(): ReactNode {
  const isFolded = useStore(({ document }) => document.isEditorFolded);
  return (
    <IconButton
      small
      label={isFolded ? 'Show the editor' : 'Fold the editor away'}
      onClick={() => updateDocument({ isEditorFolded: !isFolded })}
    >
      {isFolded ? <PanelLeftOpen aria-hidden /> : <PanelLeftClose aria-hidden />}
    </IconButton>
  );
}

export function Panels(): ReactNode {
  const active = useStore(({ document }) => document.panel);
  const tabs = useVeil() ? PANELS.map((tab) => ({ ...tab, content: <Veil /> })) : PANELS;
  return (
    <TabbedPane
      label="Panels"
      tabs={tabs}
      active={active}
      onChange={(panel) => updateDocument({ panel })}
      aside={<FoldButton />}
    />
  );
}
