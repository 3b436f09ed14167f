// A sweep of one format over ResNet-18, beside a plain run of it.
import { Session } from '../../src/engine/api';
import { answerPlanQuestion } from '../../src/engine/api/plans';
import { requestOf } from '../../src/engine/api/request';
import { liftText } from '../../src/engine/api/weights';
import { toPlainTensor } from '../../src/engine/data';
import { finish } from '../../src/engine/run';
import { atMost, bestOf } from '../figures';
import type { Figure } from '../figures';
import { resnet18 } from '../models/architectures';
import { timed } from './models';

export async function sweepRows(): Promise<Figure[]> {
  const network = resnet18('f32');
  const weights = new Map(Array.from(network.weights, ([name, tensor]) => [name, toPlainTensor(tensor)]));
  const { request, data } = requestOf(liftText(network.text('resources')), { weights });
  const task = { kind: 'sweep', formats: ['mxfp4'], operands: 'both', ownFormats: [] } as const;
  let firstCell = Infinity;
  const sweep = (): void => {
    const start = performance.now();
    const question = { request, samples: [], labels: null, seeded: 1, task };
    finish(
      answerPlanQuestion(
        question,
        data,
        (event) => 'cells' in event && (firstCell = Math.min(firstCell, performance.now() - start)),
      ),
    );
  };
  const [plain, whole] = await bestOf(4, [() => timed(() => new Session(request, data)), () => timed(sweep)]);
  return [
    atMost('Sweep of MXFP4 over ResNet-18', whole, 'a plain run', plain, 15),
    atMost("The sweep's first cell", firstCell, 'a plain run', plain, 2),
  ];
}
