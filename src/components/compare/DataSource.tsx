import type { ReactNode } from 'react';
import { DISTRIBUTIONS } from '../../engine/formats';
import { useSelection } from '../../state/run-hooks';
import { select, updateView, useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import { DistributionControls } from '../data/DistributionControls';
import { Caption, NumberField, Row, Select, printShape } from '../ui';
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

/** The controls of the chosen source. `file` is one that was dropped anywhere on the panel. */
export function DataSource({ isStandIn, file }: { readonly isStandIn: boolean; readonly file?: File }): ReactNode {
  const { source, data, drawn } = useView('compare');
  return (
    <>
      {source === 'distribution' && <DrawnControls />}
      {source === 'value' && <ValuePicker />}
      {source === 'data' && (
        <BroughtDataField
          label="Your tensor"
          hideLabel
          file={file}
          data={data}
          onChange={(next) => updateView('compare', { data: next, block: null })}
        />
      )}
      {isStandIn && (
        <Caption>
          {source === 'value' ? 'The program has no values yet.' : 'Nothing leaves your browser.'} Meanwhile this shows{' '}
          {printShape(drawn.shape)} seeded values ({DISTRIBUTIONS[drawn.distribution.kind].title.toLowerCase()}).
        </Caption>
      )}
    </>
  );
}
