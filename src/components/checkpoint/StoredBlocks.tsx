import { useMemo } from 'react';
import type { ReactNode } from 'react';
import type { StoredBlock, TensorInside } from '../../engine/api';
import { describeFit, describeScales } from '../../engine/api/constants';
import { printNumber } from '../../engine/formats';
import { updateView, useView } from '../../state/store';
import { useAnswer } from '../../state/use-answer';
import { Based } from '../basis/Based';
import { printFigure, printPercent } from '../charts/figures';
import { Plot } from '../charts/Plot';
import { rangeAround } from '../charts/PlotAxes';
import { printScale } from '../compare/detail/ScaleGrid';
import { Figure } from '../export/Figure';
import { HeatMap, sequentialScale } from '../heat';
import { Button, Callout, Caption, Page, Row, Section, Select, Table, printCount, printShape } from '../ui';
import styles from './checkpoint.module.css';
import { CheckpointFiles } from './CheckpointFiles';
import { checkpointWorker, useCheckpointFiles } from './files';

/** A block is read at once, while a whole tensor may take seconds. */
const [wholeReader, blockReader] = [checkpointWorker(), checkpointWorker()];
const PATIENCE_MS = 200;
const DIGITS = 6;

const printExponent = (exponent: number): string =>
  Number.isInteger(exponent) ? printScale(2 ** exponent) : printFigure(2 ** exponent, 3);

function ScaleMap({ inside, block }: { readonly inside: TensorInside; readonly block: number }): ReactNode {
  const [grid, scale] = useMemo(() => {
    const values = Float64Array.from(inside.grid.values, Math.log2);
    const finite = values.filter(Number.isFinite).sort();
    const [min, max] = [finite.at(0) ?? 0, finite.at(-1) ?? 0];
    return [
      { ...inside.grid, values },
      { ...sequentialScale(min, max), ticks: [...new Set([min, max])] },
    ] as const;
  }, [inside]);
  const { columns, rows } = grid;
  return (
    <HeatMap
      label={`The ${inside.scaleFormat} scale of each block`}
      grid={grid}
      scale={scale}
      print={printExponent}
      legendTitle="scale"
      printLegendTick={printExponent}
      rowAxis={rows > 1 ? { title: 'row of scales' } : undefined}
      columnAxis={columns > 1 ? { title: 'block of the row' } : undefined}
      maxHeight={170}
      selected={{ row: Math.floor(block / columns), column: block % columns }}
      onSelect={({ row, column }) => updateView('blocks', { block: row * columns + column })}
      describe={({ row, column }, value) =>
        `[${row}, ${column}]${value === undefined ? '' : `: scale ${printExponent(value)}`}`
      }
    />
  );
}

function CodeUses({ codes }: Pick<TensorInside, 'codes'>): ReactNode {
  const total = codes.reduce((sum, { count }) => sum + count, 0);
  const step = codes.length <= 16 ? 1 : codes.length / 8;
  const spots = codes.map(({ code, value, count }, x) => ({
    x,
    tooltip: () => `${code}, ${printNumber(value)}: ${printCount(count)} times, ${printPercent(count / total)}`,
  }));
  return (
    <Figure title="How often each code is used">
      <Caption>
        {codes.filter(({ count }) => count > 0).length} of the {codes.length} codes are used.
      </Caption>
      <Plot
        className={styles.chart}
        label="How often each code is used"
        x={{
          domain: [-0.5, codes.length - 0.5],
          ticks: [...codes.keys()].filter((i) => i % step === 0),
          print: (i) => printFigure(codes[i]!.value, 3),
          title: 'codes, by their value',
        }}
        y={{
          ...rangeAround([0, ...codes.map(({ count }) => (100 * count) / total)], 3),
          print: printFigure,
          title: '% of values',
        }}
        spots={spots}
      >
        {({ x, y, bottom }) => (
          <path
            stroke="var(--series-1)"
            strokeWidth={Math.max(1, 0.75 * (x(1) - x(0)))}
            d={codes.map(({ count }, i) => `M${x(i)} ${bottom}V${y((100 * count) / total)}`).join('')}
          />
        )}
      </Plot>
    </Figure>
  );
}

function BlockCodes({
  stored: { block, scale, factor, offset, isCut, elements },
}: {
  readonly stored: StoredBlock;
}): ReactNode {
  const hasOriginal = elements[0]?.original !== undefined;
  const facts = [
    `Scale ${printScale(scale)}`,
    !Object.is(factor, scale) && `applied as ${printFigure(factor, DIGITS)}`,
    offset !== undefined && `then ${printFigure(offset, DIGITS)} is added`,
    isCut && `the first ${elements.length} values are listed`,
  ];
  return (
    <Section title={`Block ${printCount(block)}`}>
      <Caption>{facts.filter(Boolean).join(', ')}.</Caption>
      <Table label="Codes of the open block" maxHeight="18rem">
        <thead>
          <tr>
            <th scope="col">Index</th>
            {['Code', 'Element', 'Value', ...(hasOriginal ? ['Original', 'Error'] : [])].map((title) => (
              <th key={title} scope="col" className="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {elements.map(({ coordinates, code, unscaled, value, original }) => (
            <tr key={coordinates.join()}>
              <th scope="row">[{coordinates.join(', ')}]</th>
              <td className="number">{code}</td>
              {[unscaled, value, ...(original === undefined ? [] : [original, value - original])].map((figure, i) => (
                <td key={i} className="number">
                  {printFigure(figure, i === 3 ? 3 : DIGITS)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}

function Inside({ name, files }: { readonly name: string; readonly files: readonly File[] }): ReactNode {
  const { block } = useView('blocks');
  const { files: given } = useCheckpointFiles('originals');
  const withOriginals = useAnswer(
    useMemo(
      () => async () => {
        await wholeReader.clear(PATIENCE_MS);
        return wholeReader.call((remote) => remote.inside(files, name, given));
      },
      [files, name, given],
    ),
  );
  // Originals that do not fit cost only the comparison with them.
  const isUnfit = withOriginals.error !== undefined && given.length > 0;
  const alone = useAnswer(
    useMemo(
      () => (isUnfit ? () => wholeReader.call((remote) => remote.inside(files, name, [])) : undefined),
      [isUnfit, files, name],
    ),
  );
  const inside = withOriginals.data ?? alone.data;
  const isPaired = inside?.original !== undefined;
  const { data: stored } = useAnswer(
    useMemo(
      () => inside && (() => blockReader.call((remote) => remote.block(files, name, block, isPaired ? given : []))),
      [inside, files, name, block, isPaired, given],
    ),
  );
  return (
    <>
      {withOriginals.error !== undefined && (
        <Callout tone={inside ? 'warning' : 'danger'}>{withOriginals.error}.</Callout>
      )}
      {!inside && withOriginals.pending && <Caption>Reading the whole tensor…</Caption>}
      {inside && (
        <>
          <section aria-label="The tensor">
            <p>
              <b>
                {printShape(inside.shape)} in {inside.layout}, {inside.bitsPerValue.toFixed(2)} bits a value.
              </b>{' '}
              {describeScales(inside)}
            </p>
            {inside.original && <p>{describeFit(inside.original)}</p>}
          </section>
          <div className={styles.halves}>
            <ScaleMap inside={inside} block={stored?.block ?? 0} />
            <CodeUses codes={inside.codes} />
          </div>
          {stored && <BlockCodes stored={stored} />}
        </>
      )}
    </>
  );
}

/** The Blocks panel for a tensor of the checkpoint. */
export default function StoredBlocks({ name }: { readonly name: string }): ReactNode {
  const { files } = useCheckpointFiles('files');
  const { data: names = [] } = useAnswer(
    useMemo(
      () => (files.length > 0 ? () => blockReader.call((remote) => remote.quantizedNames(files)) : undefined),
      [files],
    ),
  );
  return (
    <Based on={{ facts: [files[0]?.name ?? '', name] }}>
      <Page>
        <div className={styles.stack}>
          <Row>
            <Select
              label={`Tensor of ${files.length === 1 ? files[0]!.name : 'the checkpoint'}`}
              value={name}
              choices={[...new Set([...names, name])]}
              onChange={(tensor) => updateView('blocks', { tensor, block: 0 })}
            />
            <Button small onClick={() => updateView('blocks', { tensor: null })}>
              Show the program's blocks
            </Button>
          </Row>
          <CheckpointFiles holding={files.length > 0 ? 'originals' : 'files'} />
        </div>
        {files.length > 0 && <Inside key={name} name={name} files={files} />}
      </Page>
    </Based>
  );
}
