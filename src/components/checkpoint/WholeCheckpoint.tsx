import { line } from 'd3-shape';
import { useMemo, useState } from 'react';
import type { ReactNode } from 'react';
import type { TensorRow } from '../../engine/api';
import { checkpointRows, elementCount, noteOnRow, printCsv, printDecibels } from '../../engine/api/constants';
import { CHECKPOINT_EXAMPLE } from '../../examples';
import { openExample } from '../../state/navigation';
import { updateDocument, updateView, useStore, useView } from '../../state/store';
import type { CompareView } from '../../state/views/compare';
import { Based } from '../basis/Based';
import { Legend } from '../charts/Legend';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import { SERIES } from '../charts/series';
import { FormatList } from '../data/FormatSelect';
import { Figure } from '../export/Figure';
import {
  Button,
  Callout,
  Caption,
  Checkbox,
  LinkButton,
  Page,
  Row,
  SortHeader,
  Table,
  TextField,
  WorkProgress,
  download,
  fileNameOf,
  plural,
  printShape,
} from '../ui';
import styles from './checkpoint.module.css';
import { CheckpointFiles } from './CheckpointFiles';
import { useCheckpointFiles } from './files';
import { measuring, useMeasurement } from './measurement';

type Sort = CompareView['tensors']['sort'];

const MOST_LISTED = 500;
/** A figure this far under its format's median is marked. */
const SUFFERING_DB = 1;
const NAMES = new Intl.Collator('en', { numeric: true });

function openInBlocks(tensor: string): void {
  updateView('blocks', { tensor, block: 0 });
  updateDocument({ panel: 'blocks' });
}

interface RowsProps {
  readonly rows: readonly TensorRow[];
  readonly formats: readonly string[];
}

/** In the order of their names, which is that of the layers. */
function LayerChart({ rows, formats, onPick }: RowsProps & { readonly onPick: (name: string) => void }): ReactNode {
  const drawn = rows
    .filter(({ figures }) => figures.some(({ qsnr }) => Number.isFinite(qsnr)))
    .sort((a, b) => NAMES.compare(a.name, b.name));
  if (drawn.length < 2) return null;
  const series = formats.map((label, i) => ({
    label,
    line: SERIES[i % SERIES.length]!,
    heights: drawn.map(({ figures }) => figures[i]!.qsnr),
  }));
  const finite = series.flatMap(({ heights }) => heights.filter(Number.isFinite));
  const last = drawn.length - 1;
  const spots = drawn.map(({ name, figures }, x) => ({
    x,
    pick: () => onPick(name),
    tooltip: () => (
      <>
        <strong>{name}</strong>
        {formats.map((format, i) => (
          <span key={format}>
            {format}: {printDecibels(figures[i]!.qsnr)}
          </span>
        ))}
      </>
    ),
  }));
  return (
    <Figure title="QSNR of each tensor">
      <Legend entries={series} />
      <Plot
        className={styles.chart}
        label="QSNR of each tensor in each format; the table has the same figures"
        x={{
          domain: [0, last],
          ticks: rangeAround([0, last], 6).ticks.filter((tick) => Number.isInteger(tick) && tick <= last),
          print: String,
          title: 'tensors, by name',
        }}
        y={{
          ...rangeAround([finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))], 4),
          print: String,
          title: 'QSNR, dB',
        }}
        spots={spots}
      >
        {({ x, y }) =>
          series.map(({ label, line: look, heights }) => (
            <path
              key={label}
              fill="none"
              strokeWidth={1.5}
              {...look}
              d={line<number>((_, i) => x(i), y).defined(Number.isFinite)(heights) ?? ''}
            />
          ))
        }
      </Plot>
    </Figure>
  );
}

function sorted({ rows, formats }: RowsProps, { by, descending }: Sort): TensorRow[] {
  const column = formats.indexOf(by);
  const figureOf = ({ shape, figures }: TensorRow): number =>
    by === 'size' ? elementCount(shape ?? [0]) : (figures[column]?.qsnr ?? NaN);
  const sign = descending ? -1 : 1;
  if (by === 'name') return rows.toSorted((a, b) => sign * NAMES.compare(a.name, b.name));
  // Rows without the figure come last either way.
  const lacks = (row: TensorRow): number => Number(Number.isNaN(figureOf(row)));
  return rows.toSorted((a, b) => lacks(a) - lacks(b) || sign * (figureOf(a) - figureOf(b)) || 0);
}

function TensorTable({ rows, formats, medians }: RowsProps & { readonly medians: readonly number[] }): ReactNode {
  const { tensors } = useView('compare');
  const header = (id: string, title: string, isNumber = true): ReactNode => (
    <SortHeader
      key={id}
      id={id}
      title={title}
      isNumber={isNumber}
      sort={tensors.sort}
      startsDescending={id === 'size'}
      onSort={(sort) => updateView('compare', { tensors: { ...tensors, sort } })}
    />
  );
  return (
    <Table label="Tensors of the checkpoint" maxHeight="24rem">
      <thead>
        <tr>
          {header('name', 'Tensor', false)}
          {header('size', 'Shape')}
          <th scope="col">Stored as</th>
          {formats.map((format) => header(format, format))}
        </tr>
      </thead>
      <tbody>
        {sorted({ rows, formats }, tensors.sort)
          .slice(0, MOST_LISTED)
          .map((row, place) => (
            <tr key={`${place} ${row.name}`} title={noteOnRow(row) || undefined}>
              <th scope="row">
                {row.isQuantized && !row.problem ? (
                  <LinkButton onClick={() => openInBlocks(row.name)}>{row.name}</LinkButton>
                ) : (
                  row.name
                )}
              </th>
              <td className="number">{row.shape && printShape(row.shape)}</td>
              <td>{row.stored}</td>
              {row.problem !== undefined && (
                <td colSpan={formats.length} className={row.isFault ? styles.suffers : 'muted'}>
                  Not ranked: {row.problem}.
                </td>
              )}
              {row.figures.map(({ qsnr }, i) => (
                <td key={i} className="number">
                  {qsnr < medians[i]! - SUFFERING_DB ? (
                    <b className={styles.suffers}>▼ {printDecibels(qsnr)}</b>
                  ) : (
                    printDecibels(qsnr)
                  )}
                </td>
              ))}
            </tr>
          ))}
      </tbody>
    </Table>
  );
}

export function WholeCheckpoint(): ReactNode {
  const { tensors, checkpoint } = useView('compare');
  const ownFormats = useStore(({ document }) => document.ownFormats);
  const { files } = useCheckpointFiles('files');
  const state = useMeasurement(
    useMemo(() => ({ files, formats: tensors.formats, ownFormats }), [files, tensors.formats, ownFormats]),
  );
  const [search, setSearch] = useState('');
  const formats = state.question?.formats ?? [];
  const kept = state.rows.filter(({ shape }) => !tensors.matricesOnly || (shape?.length ?? 2) > 1);
  const found = kept.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const medians = formats.map((_, i) => {
    const figures = Float64Array.from(kept.flatMap((row) => row.figures[i]?.qsnr ?? []).filter(Number.isFinite)).sort();
    return figures[figures.length >> 1] ?? NaN;
  });
  const partial =
    state.status === 'done' ? [] : [`Only the first ${plural(state.rows.length, 'tensor')} were measured.`];
  const save = (): void =>
    download(
      fileNameOf(checkpoint.files[0]!.origin, 'csv'),
      new Blob([printCsv([...checkpointRows(state.rows, formats), ...partial.map((note) => [note])])]),
    );
  const example = (
    <Button small onClick={() => openExample(CHECKPOINT_EXAMPLE.id)}>
      Open an example
    </Button>
  );
  return (
    <>
      <CheckpointFiles holding="files" />
      <Row>
        <FormatList
          formats={tensors.formats}
          onChange={(next) => updateView('compare', { tensors: { ...tensors, formats: next } })}
        />
      </Row>
      {checkpoint.files.length === 0 && (
        <Callout action={example}>
          Every tensor is measured in these formats, so that those which suffer stand out. One that is quantized already
          opens in Blocks.
        </Callout>
      )}
      <WorkProgress state={state} work={measuring} />
      {state.rows.length > 0 && (
        <Based on={{ facts: [...checkpoint.files.map(({ origin }) => origin), ...partial] }}>
          <Page isFlush>
            <LayerChart rows={kept} formats={formats} onPick={setSearch} />
            <Row>
              <TextField
                label="Find a tensor"
                hideLabel
                type="search"
                placeholder="Find"
                width={24}
                value={search}
                onChange={setSearch}
              />
              <Checkbox
                label="Leave out vectors"
                checked={tensors.matricesOnly}
                onChange={(matricesOnly) => updateView('compare', { tensors: { ...tensors, matricesOnly } })}
              />
              <Button small onClick={save}>
                Save as CSV
              </Button>
            </Row>
            <TensorTable rows={found} formats={formats} medians={medians} />
            <Caption>
              {Math.min(found.length, MOST_LISTED)} of {plural(state.rows.length, 'tensor')}. ▼ is over {SUFFERING_DB}{' '}
              dB under the format's median.
              {found.some(({ isQuantized }) => isQuantized) &&
                ' The figures of a quantized tensor are of its decoded values, and its name opens it in Blocks.'}
            </Caption>
          </Page>
        </Based>
      )}
    </>
  );
}
