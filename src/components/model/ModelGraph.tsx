/* oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions -- the arrow keys walk the graph */
import { curveBasis, line } from 'd3-shape';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { GraphNode, LayerSummary, SweepCell } from '../../engine/api';
import { clamp } from '../../engine/formats';
import { createLongWork } from '../../state/long-work';
import { cellsIn } from '../../state/model';
import { useQuery, useSelection } from '../../state/run-hooks';
import { select, updateView, useView } from '../../state/store';
import type { Run } from '../../state/store';
import { useTheme } from '../../state/theme';
import type { ModelView } from '../../state/views/model';
import type { GraphLayout } from '../../workers/jobs/graph-layout';
import { printAmount } from '../charts/figures';
import { HeatLegend, sequentialScale, shadeOf } from '../heat';
import { Caption, IconButton, Row, Select, WorkProgress, useSize } from '../ui';
import styles from './model.module.css';
import { chooseLayer, matches, sweepWork, usePlanQuestion } from './work';

const NODE = { width: 148, height: 34 };
const LONGEST_LABEL = 23;
const ZOOMS = [0.06, 0.12, 0.25, 0.5, 0.75, 1, 1.5];
/** Below this zoom the labels could not be read, and are left out. */
const LEAST_LABELLED = 0.5;

const layoutWork = createLongWork('layout');
const edgePath = line<GraphLayout['centers'][number]>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** The end of a long name is what tells it from its neighbours. */
const shortened = (text: string): string => (text.length > LONGEST_LABEL ? `…${text.slice(1 - LONGEST_LABEL)}` : text);

interface Colouring {
  readonly label: string;
  readonly of: (layer: LayerSummary, cells: readonly SweepCell[]) => number | null | undefined;
}

const COLOURINGS: Readonly<Record<ModelView['colorBy'], Colouring>> = {
  weights: { label: 'weights', of: ({ size }) => size.weights },
  multiplyAdds: { label: 'multiply-adds', of: ({ multiplyAdds }) => multiplyAdds },
  bits: {
    label: 'bits a weight',
    of: ({ plannedSize }) => (plannedSize.weights > 0 ? plannedSize.bitsPerWeight : null),
  },
  qsnr: { label: 'QSNR alone', of: ({ layer }, cells) => cells.find((cell) => cell.layer === layer)?.qsnr },
};

interface ModelGraphProps {
  readonly run: Run;
  readonly layers: readonly LayerSummary[];
  readonly chosen: LayerSummary | undefined;
  readonly search: string;
}

/** The dataflow from top to bottom. Only what is in view is drawn. */
export function ModelGraph({ run, layers, chosen, search }: ModelGraphProps): ReactNode {
  const { colorBy, formats, format: opened } = useView('model');
  const format = formats.find((each) => each === opened) ?? formats[0];
  const [theme, { value }, sweepQuestion] = [useTheme(), useSelection(), usePlanQuestion('sweep')];
  const sweep = sweepWork.useWork(colorBy === 'qsnr' ? sweepQuestion : undefined);
  const { data: nodes } = useQuery(run, 'modelGraph', null);
  const question = useMemo(() => {
    const places = new Map(nodes?.map(({ id }, place) => [id, place]));
    return nodes && { ...NODE, inputs: nodes.map(({ inputs }) => inputs.map((input) => places.get(input)!)) };
  }, [nodes]);
  const laying = layoutWork.useWork(question);
  const placed = laying.events.find(({ centers }) => centers.length === nodes?.length);

  const figures = useMemo(() => {
    const cells = cellsIn(sweep.events).filter((cell) => cell.format === format);
    const all = layers.map((layer) => [layer.layer, COLOURINGS[colorBy].of(layer, cells) ?? NaN] as const);
    return new Map(all.filter(([, figure]) => Number.isFinite(figure)));
  }, [layers, colorBy, sweep.events, format]);
  const scale =
    figures.size > 0 ? sequentialScale(Math.min(...figures.values()), Math.max(...figures.values())) : undefined;

  const [level, setLevel] = useState(ZOOMS.indexOf(0.75));
  const [top, setTop] = useState(0);
  const [measure, width, height] = useSize();
  const scroller = useRef<HTMLDivElement>(null);
  const zoom = ZOOMS[level]!;
  const isSelected = ({ layers: held, valueId, folded }: GraphNode): boolean =>
    chosen ? held.includes(chosen.layer) : value !== undefined && (valueId === value.id || folded.includes(value.id));
  const isFound = ({ id, op, name }: GraphNode): boolean => matches(search, id, op, name);
  const selected = nodes?.findIndex(isSelected) ?? -1;
  const isSearching = search.trim() !== '';
  const followed =
    isSearching && nodes && !(selected >= 0 && isFound(nodes[selected]!)) ? nodes.findIndex(isFound) : selected;
  const center = placed?.centers[followed];
  const follow = useEffectEvent(
    () => center && scroller.current?.scrollTo(center.x * zoom - width / 2, center.y * zoom - height / 2),
  );
  useEffect(() => {
    follow();
  }, [center, zoom, height]);

  const choose = ({ layers: held, valueId }: GraphNode): void => {
    const layer = layers.find((each) => each.layer === held[0]);
    if (layer) return chooseLayer(layer);
    updateView('model', { layer: null });
    if (valueId !== null) select({ valueId, element: 0 });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !nodes) return;
    event.preventDefault();
    const next =
      step > 0 ? nodes.slice(selected + 1).find(isFound) : nodes.slice(0, Math.max(0, selected)).findLast(isFound);
    if (next) choose(next);
  };
  const [from, to] = [(top - height) / zoom, (top + 2 * height) / zoom];

  const drawNode = (node: GraphNode, place: number): ReactNode => {
    const { x, y } = placed!.centers[place]!;
    if (y < from || y > to) return null;
    const figure = figures.get(node.layers[0] ?? '');
    const { fill = 'var(--surface)', ink = 'var(--text)' } =
      scale && figure !== undefined ? shadeOf(scale, theme, figure) : {};
    return (
      <g
        key={node.id}
        className={styles.node}
        data-selected={place === selected}
        opacity={isFound(node) ? 1 : 0.3}
        transform={`translate(${x} ${y})`}
        onClick={() => choose(node)}
      >
        <title>
          {[node.id, node.op, node.name, node.type, node.folded.length > 0 && `with ${node.folded.join(', ')}`]
            .filter(Boolean)
            .join('\n')}
        </title>
        <rect x={-NODE.width / 2} y={-NODE.height / 2} {...NODE} rx={node.layers.length > 0 ? 3 : 17} fill={fill} />
        {zoom >= LEAST_LABELLED && (
          <>
            <text y={-3} fill={ink} fontWeight={600}>
              {shortened(`${node.id} ${node.op?.replace(/^\w+\./, '') ?? ''}`)}
            </text>
            <text y={11} fill={ink}>
              {shortened(
                figure === undefined
                  ? (node.name ?? node.type.replace(/^tensor<(.*)>$/, '$1'))
                  : `${printAmount(figure)} ${colorBy === 'qsnr' ? 'dB' : COLOURINGS[colorBy].label}`,
              )}
            </text>
          </>
        )}
      </g>
    );
  };
  return (
    <div className={styles.stack}>
      <Row>
        <Select
          label="Colour by"
          value={colorBy}
          choices={Object.entries(COLOURINGS).map(([id, { label }]) => ({ value: id as typeof colorBy, label }))}
          onChange={(next) => updateView('model', { colorBy: next })}
        />
        <span>
          {(
            [
              ['Zoom out', -1, ZoomOut],
              ['Zoom in', 1, ZoomIn],
            ] as const
          ).map(([label, step, Icon]) => (
            <IconButton
              key={label}
              small
              label={label}
              onClick={() => setLevel(clamp(level + step, 0, ZOOMS.length - 1))}
            >
              <Icon aria-hidden />
            </IconButton>
          ))}
        </span>
      </Row>
      <div ref={measure} className={styles.graph}>
        <div
          ref={scroller}
          role="application"
          aria-roledescription="graph"
          aria-label="Dataflow. The arrow keys select the next op."
          tabIndex={0}
          onKeyDown={onKeyDown}
          onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
        >
          {placed && nodes ? (
            <svg
              aria-hidden
              width={placed.width * zoom}
              height={placed.height * zoom}
              viewBox={`0 0 ${placed.width} ${placed.height}`}
            >
              <path
                className={styles.edges}
                d={placed.edges
                  .filter((points) => points[0]!.y < to && points.at(-1)!.y > from)
                  .map((points) => edgePath(points))
                  .join('')}
              />
              {nodes.map(drawNode)}
            </svg>
          ) : (
            <Caption>
              {laying.error === undefined
                ? 'Laying out the graph…'
                : `The graph could not be laid out: ${laying.error}.`}
            </Caption>
          )}
        </div>
      </div>
      {scale && (
        <div>
          <HeatLegend
            printTick={printAmount}
            scale={scale}
            title={colorBy === 'qsnr' ? `dB in ${format}` : COLOURINGS[colorBy].label}
          />
        </div>
      )}
      <WorkProgress state={sweep} work={sweepWork} />
    </div>
  );
}
