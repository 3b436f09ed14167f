// Places a model's graph, which takes seconds for thousands of ops.
import { graphlib, layout } from '@dagrejs/dagre';
import type { DataByHash, Job } from '../../engine/api';

export interface LayoutQuestion {
  /** For each node, the positions of those that it uses. */
  readonly inputs: readonly (readonly number[])[];
  readonly width: number;
  readonly height: number;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  readonly centers: readonly Point[];
  readonly edges: readonly (readonly Point[])[];
}

const MARGIN = 12;

export function* layOutGraph(
  { inputs, width, height }: LayoutQuestion,
  _data: DataByHash,
  emit: (placed: GraphLayout) => void,
): Job<void> {
  const graph = new graphlib.Graph().setGraph({
    nodesep: 18,
    ranksep: 18,
    edgesep: 8,
    marginx: MARGIN,
    marginy: MARGIN,
    ranker: 'tight-tree',
  });
  inputs.forEach((used, node) => {
    graph.setNode(String(node), { width, height });
    for (const input of used) graph.setEdge(String(input), String(node), {});
  });
  yield;
  layout(graph);
  const whole = graph.graph() as Pick<GraphLayout, 'width' | 'height'>;
  emit({
    width: whole.width,
    height: whole.height,
    centers: inputs.map((_, node) => graph.node(String(node)) as Point),
    edges: graph.edges().map((edge) => (graph.edge(edge) as { points: Point[] }).points),
  });
}
