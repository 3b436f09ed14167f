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
const ScalingPanel = lazy(() => import('../scaling/ScalingPanel'));
const ComparePanel = lazy(() => import('../compare/ComparePanel'));
const TargetPanel = lazy(() => import('../target/TargetPanel'));

const PANELS: readonly Tab<PanelId>[] = [
  {
    id: 'values',
    title: 'Values',
    content: (
      <RunResults>
        <ValuesPanel />
      </RunResults>
    ),
  },
  {
    id: 'formats',
    title: 'Formats',
    content: (
      <Pane>
        <FormatsPanel />
      </Pane>
    ),
  },
  {
    id: 'blocks',
    title: 'Blocks',
    content: (
      <RunResults>
        <BlocksPanel />
      </RunResults>
    ),
  },
  {
    id: 'scaling',
    title: 'Scaling',
    content: (
      <Based>
        <Pane>
          <ScalingPanel />
        </Pane>
      </Based>
    ),
  },
  {
    id: 'compare',
    title: 'Compare',
    content: (
      <Based>
        <Pane>
          <ComparePanel />
        </Pane>
      </Based>
    ),
  },
  {
    id: 'target',
    title: 'Target',
    content: (
      <Based>
        <Pane>
          <TargetPanel />
        </Pane>
      </Based>
    ),
  },
];

export function Panels(): ReactNode {
  const active = useStore(({ document }) => document.panel);
  const tabs = useVeil() ? PANELS.map((tab) => ({ ...tab, content: <Veil /> })) : PANELS;
  return <TabbedPane label="Panels" tabs={tabs} active={active} onChange={(panel) => updateDocument({ panel })} />;
}
