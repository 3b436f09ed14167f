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

const [MARGIN, GAP] = [12, 18];
/** The library recurses along a path, and a deep model would overflow the stack. So it gets one section at a time. */
const [SHORTEST_SECTION, LONGEST_SECTION] = [150, 300];

/** Where each section ends: at the place, within reach, that the fewest edges cross. */
function sectionEnds(inputs: LayoutQuestion['inputs']): number[] {
  const crossing = new Int32Array(inputs.length + 1);
  inputs.forEach((used, node) => {
    for (const input of used)
      [crossing[input + 1], crossing[node + 1]] = [crossing[input + 1]! + 1, crossing[node + 1]! - 1];
  });
  for (let place = 1; place < crossing.length; place++) crossing[place]! += crossing[place - 1]!;
  const ends: number[] = [];
  for (let start = 0; start + LONGEST_SECTION < inputs.length; start = ends.at(-1)!) {
    const reach = crossing.subarray(start + SHORTEST_SECTION, start + LONGEST_SECTION);
    ends.push(start + SHORTEST_SECTION + reach.lastIndexOf(Math.min(...reach)));
  }
  return [...ends, inputs.length];
}

function layOutSection({ inputs, width, height }: LayoutQuestion, start: number, end: number): GraphLayout {
  const graph = new graphlib.Graph().setGraph({
    nodesep: GAP,
    ranksep: GAP,
    edgesep: 8,
    marginx: MARGIN,
    marginy: MARGIN,
    ranker: 'tight-tree',
  });
  const nodes = Array.from({ length: end - start }, (_, i) => start + i);
  for (const node of nodes) {
    graph.setNode(String(node), { width, height });
    for (const input of inputs[node]!) if (input >= start) graph.setEdge(String(input), String(node), {});
  }
  layout(graph);
  return {
    ...(graph.graph() as Pick<GraphLayout, 'width' | 'height'>),
    centers: nodes.map((node) => graph.node(String(node)) as Point),
    edges: graph.edges().map((edge) => (graph.edge(edge) as { points: Point[] }).points),
  };
}

export function* layOutGraph(
  question: LayoutQuestion,
  _data: DataByHash,
  emit: (placed: GraphLayout) => void,
): Job<void> {
  const [ends, sections] = [sectionEnds(question.inputs), [] as GraphLayout[]];
  for (const [i, end] of ends.entries()) {
    sections.push(layOutSection(question, ends[i - 1] ?? 0, end));
    yield end / question.inputs.length;
  }
  const width = Math.max(...sections.map((section) => section.width));
  const [centers, edges] = [[] as Point[], [] as Point[][]];
  let top = 0;
  for (const section of sections) {
    const [start, moved] = [
      centers.length,
      ({ x, y }: Point): Point => ({ x: x + (width - section.width) / 2, y: y + top }),
    ];
    centers.push(...section.centers.map(moved));
    edges.push(...section.edges.map((points) => points.map(moved)));
    for (let node = start; node < centers.length; node++) {
      for (const input of question.inputs[node]!.filter((used) => used < start)) {
        const [from, to] = [centers[input]!, centers[node]!];
        // A long edge between sections runs along the margin, clear of the ops between.
        const bends = to.y - from.y > 4 * question.height ? [from.y + question.height, to.y - question.height] : [];
        edges.push([from, ...bends.map((y) => ({ x: MARGIN / 2, y })), to]);
      }
    }
    top += section.height;
  }
  emit({ width, height: top, centers, edges });
}
