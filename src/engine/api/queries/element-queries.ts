import { blockValueOf, findBlockValues, scaleCodesOf } from '../../analysis/blocks';
import { explainElement } from '../../analysis/explain';
import { blockOf } from '../../formats';
import { codeAt } from '../../ir';
import type { Session } from '../../run';
import { coordinatesOf, undefinedReason } from '../../tensor';
import type { Tensor } from '../../tensor';
import type { ElementAnswer, ElementQuestion } from './element-views';
import { viewOf } from './run-view';

function quantizationAt({ element, shape }: Tensor, index: number): ElementAnswer['quantization'] {
  if (element.kind !== 'quantized') return undefined;
  const channel = element.axis === undefined ? 0 : coordinatesOf(shape, index)[element.axis]!;
  const scale = element.scales[channel];
  return scale === undefined ? undefined : { scale, zeroPoint: element.zeroPoints[channel] ?? 0 };
}

/** One element: its bits, and why they are what they are. */
export function describeElement(session: Session, { valueId, element, scaleId }: ElementQuestion): ElementAnswer {
  const [run, computed] = [viewOf(session), session.value(valueId)];
  const { value, tensor } = computed;
  const blocks = blockValueOf(findBlockValues(run), computed, scaleId);
  const definition = value.definingOp && run.ops.get(value.definingOp.name);
  return {
    valueId,
    element,
    name: value.name,
    shape: tensor.shape,
    formatName: tensor.format.name,
    code: codeAt(tensor.codes, element),
    scale:
      blocks?.data === computed
        ? { code: BigInt(scaleCodesOf(blocks)[blockOf(element)]!), pairedName: blocks.scale?.value.name }
        : undefined,
    quantization: quantizationAt(tensor, element),
    undefinedReason: undefinedReason(tensor, element),
    op: definition && { name: definition.name, summary: definition.summary },
    why: explainElement(run, computed, element),
  };
}
