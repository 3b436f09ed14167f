import { expect, it } from 'vitest';
import { finish } from '../../engine/run';
import { layOutGraph } from './graph-layout';

it('lays out a model of 2,500 ops from top to bottom, with every edge', () => {
  const inputs = Array.from({ length: 2500 }, (_, node) =>
    node === 0 ? [] : node % 4 === 0 ? [node - 1, node - 4] : [node - 1],
  );
  let placed;
  finish(layOutGraph({ inputs, width: 100, height: 30 }, new Map(), (layout) => (placed = layout)));
  expect(placed.edges).toHaveLength(inputs.flat().length);
  expect(placed.centers.slice(1).every(({ y }, i) => y >= placed.centers[i].y + 30 && y < placed.height)).toBe(true);
});
