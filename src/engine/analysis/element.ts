// One element of a run: its bits, and why they are what they are.
import { blockOf } from '../formats';
import { codeAt } from '../ir';
import type { Shape } from '../ir';
import type { Session } from '../run';
import { coordinatesOf, undefinedReason } from '../tensor';
import type { Tensor } from '../tensor';
import { blockValueOf, findBlockValues, scaleCodesOf } from './blocks';
import { explainElement, viewOf } from './explain';
import type { Explanation } from './explain';

export interface ElementQuestion {
  readonly valueId: string;
  readonly element: number;
  /** Decides between the scales of data that is used with several. */
  readonly scaleId: string | null;
}

export interface ElementAnswer {
  readonly valueId: string;
  readonly element: number;
  readonly name: string;
  readonly shape: Shape;
  readonly formatName: string;
  readonly code: bigint;
  /** `pairedName` is the value that holds the scale, unless it is packed with the data. */
  readonly scale?: { readonly code: bigint; readonly pairedName?: string };
  readonly quantization?: { readonly scale: number; readonly zeroPoint: number };
  readonly undefinedReason?: string;
  readonly op?: { readonly name: string; readonly summary: string };
  readonly why: Explanation;
}

function quantizationAt({ element, shape }: Tensor, index: number): ElementAnswer['quantization'] {
  if (element.kind !== 'quantized') return undefined;
  const channel = element.axis === undefined ? 0 : coordinatesOf(shape, index)[element.axis]!;
  const scale = element.scales[channel];
  return scale === undefined ? undefined : { scale, zeroPoint: element.zeroPoints[channel] ?? 0 };
}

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
