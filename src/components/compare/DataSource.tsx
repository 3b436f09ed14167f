import type { ReactNode } from 'react';
import { useSelection } from '../../state/run-hooks';
import { select, updateView, useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import { DistributionControls } from '../data/DistributionControls';
import { NumberField, Row, Select, printShape } from '../ui';
import { BroughtDataField } from './BroughtDataField';

const SHAPES = [
  [8, 32],
  [32, 32],
  [128, 128],
  [256, 256],
  [1024, 1024],
  [2048, 2048],
];

function DrawnControls(): ReactNode {
  const { drawn } = useView('compare');
  const { distribution, seed, shape } = drawn;
  const redraw = (change: Partial<CompareView['drawn']>): void =>
    updateView('compare', { drawn: { ...drawn, ...change }, block: null });
  return (
    <Row>
      <DistributionControls
        label="Distribution"
        hideLabel
        distribution={distribution}
        onChange={(to) => redraw({ distribution: to })}
      />
      <Select
        label="Size"
        value={printShape(shape)}
        choices={[...new Set([...SHAPES, shape].map(printShape))]}
        onChange={(size) => redraw({ shape: SHAPES.find((sizes) => printShape(sizes) === size) ?? shape })}
      />
      <NumberField
        label="Seed"
        width={3}
        min={0}
        max={2 ** 32 - 1}
        integer
        value={seed}
        onChange={(next) => redraw({ seed: next })}
      />
    </Row>
  );
}

function ValuePicker(): ReactNode {
  const { run, value } = useSelection();
  if (!run || !value) return null;
  return (
    <Row>
      <Select
        label="Value"
        value={value.id}
        choices={run.report.values.map(({ id, type }) => ({ value: id, label: `${id} : ${type}` }))}
        onChange={(valueId) => select({ valueId, element: 0 })}
      />
    </Row>
  );
}

/** The controls of the chosen source. */
export function DataSource(): ReactNode {
  const { source } = useView('compare');
  if (source === 'data') return <BroughtDataField slot="data" expected={{ asNumbers: true }} />;
  return source === 'value' ? <ValuePicker /> : <DrawnControls />;
}
