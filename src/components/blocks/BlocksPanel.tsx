import type { ReactNode } from 'react';
import type { BlockValueSummary } from '../../engine/api';
import { elementCount } from '../../engine/api/constants';
import { MX_BLOCK_SIZE, findFormat } from '../../engine/formats';
import { useQuery } from '../../state/run-hooks';
import { updateView, useView } from '../../state/store';
import { DemonstrationNotice } from '../element/DemonstrationNotice';
import { useShownSelection } from '../element/use-shown-selection';
import { Figure } from '../export/Figure';
import { Callout, NumberField, Row, Segmented, Select, classNames, printShape } from '../ui';
import { BlockFigure } from './BlockFigure';
import { BlockGrid } from './BlockGrid';
import styles from './blocks.module.css';
import { BlockTable } from './BlockTable';
import { ScaleReason } from './ScaleReason';
import { Totals } from './Totals';

const keyOf = ({ dataId, scaleId }: BlockValueSummary): string => `${dataId} ${scaleId}`;

const labelOf = ({ name, scaleName, shape, formatName }: BlockValueSummary): string =>
  `${scaleName === undefined ? name : `${name} with ${scaleName}`}: ${printShape(shape)} ${formatName}`;

export default function BlocksPanel(): ReactNode {
  const { run, question, isDemonstration, choose } = useShownSelection();
  const { colorBy } = useView('blocks');
  const { data: answer, error } = useQuery(run, 'selectedBlock', question ?? null);
  const shown = answer?.chosen;
  const map = useQuery(
    run,
    'blockMap',
    shown && { dataId: shown.dataId, scaleId: shown.scaleId, measure: colorBy },
  ).data;
  if (error !== undefined) return <Callout tone="danger">The blocks could not be read: {error}.</Callout>;
  if (!answer) return null;

  const { values, chosen, contents, element } = answer;
  const format = findFormat(chosen.formatName)!;
  // The selection is ahead of the answer while a key is held down.
  const latest = question?.valueId === chosen.dataId ? question.element : element;
  const block = Math.floor((latest ?? 0) / MX_BLOCK_SIZE);
  const place = latest === undefined ? undefined : latest % MX_BLOCK_SIZE;
  const blockCount = elementCount(chosen.shape) / MX_BLOCK_SIZE;
  // A grid of one cell says nothing, and the table can use its room.
  const hasGrid = blockCount > 1;
  const open = ({ dataId, scaleId }: BlockValueSummary, index: number): void => {
    updateView('blocks', { scaleId });
    choose({ valueId: dataId, element: index });
  };
  const onPick = (picked: number): void => open(chosen, block * MX_BLOCK_SIZE + picked);
  return (
    <div className={styles.panel}>
      {isDemonstration && <DemonstrationNotice>This function has no block-scaled value.</DemonstrationNotice>}
      {(hasGrid || values.length > 1) && (
        <Row>
          <Select
            label="Value"
            value={keyOf(chosen)}
            choices={values.map((value) => ({ value: keyOf(value), label: labelOf(value) }))}
            onChange={(key) =>
              open(
                values.find((value) => keyOf(value) === key)!,
                0,
              )
            }
          />
          {hasGrid && map?.losses && (
            <Segmented
              label="Colour by"
              value={colorBy}
              choices={['scale', 'clipped', 'flushed']}
              onChange={(measure) => updateView('blocks', { colorBy: measure })}
            />
          )}
          {map && map.grid.values.length < map.grid.rows * map.grid.columns && (
            <NumberField
              label="Block"
              integer
              min={0}
              max={blockCount - 1}
              width={8}
              value={block}
              onChange={(picked) => open(chosen, picked * MX_BLOCK_SIZE)}
            />
          )}
        </Row>
      )}
      <div className={classNames(hasGrid && styles.halves)}>
        {hasGrid && (
          <div>
            {map && (
              <BlockGrid
                map={map}
                selected={keyOf(map.of) === keyOf(chosen) ? block : undefined}
                onSelect={(picked) => open(map.of, picked * MX_BLOCK_SIZE + (place ?? 0))}
              />
            )}
          </div>
        )}
        <section className={styles.block} aria-label="Selected block">
          <Figure
            className={hasGrid ? styles.blockFigure : styles.halves}
            title={`Block ${contents.block} of ${chosen.name}`}
          >
            <div>
              <ScaleReason value={chosen} format={format} contents={contents} />
              {!hasGrid && map && <Totals map={map} />}
            </div>
            <BlockFigure format={format} contents={contents} selected={place} onPick={onPick} />
          </Figure>
        </section>
      </div>
      <BlockTable format={format} contents={contents} selected={place} onPick={onPick} />
    </div>
  );
}
