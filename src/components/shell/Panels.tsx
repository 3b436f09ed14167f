import { lazy } from 'react';
import type { ReactNode } from 'react';
import type { PanelId } from '../../state/document';
import { updateDocument, useStore } from '../../state/store';
import { useVeil } from '../../state/veil';
import { Based } from '../basis/Based';
import { Pane } from './Pane';
import { RunResults } from './RunResults';
import { TabbedPane } from './TabbedPane';
import type { Tab } from './TabbedPane';
import { Veil } from './Veil';

const ValuesPanel = lazy(() => import('../values/ValuesPanel'));
const FormatsPanel = lazy(() => import('../formats/FormatsPanel'));
const BlocksPanel = lazy(() => import('../blocks/BlocksPanel'));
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

/** Those about the program come first, and then those that need none. */
const PANELS: readonly Tab<PanelId>[] = [
  { id: 'values', title: 'Values', content: ofRun(<ValuesPanel />) },
  { id: 'blocks', title: 'Blocks', content: ofRun(<BlocksPanel />) },
  { id: 'diff', title: 'Diff', content: alone(<DiffPanel />) },
  { id: 'model', title: 'Model', content: alone(<ModelPanel />) },
  { id: 'target', title: 'Target', content: alone(<TargetPanel />) },
  { id: 'formats', title: 'Formats', content: alone(<FormatsPanel />), startsGroup: true },
  { id: 'scaling', title: 'Scaling', content: alone(<ScalingPanel />) },
  { id: 'compare', title: 'Compare', content: alone(<ComparePanel />) },
];

export function Panels(): ReactNode {
  const active = useStore(({ document }) => document.panel);
  const tabs = useVeil() ? PANELS.map((tab) => ({ ...tab, content: <Veil /> })) : PANELS;
  return <TabbedPane label="Panels" tabs={tabs} active={active} onChange={(panel) => updateDocument({ panel })} />;
}
