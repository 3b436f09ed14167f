import { childOps, shapeOf, signatureOf } from '../ir';
import type { FunctionType, Operation, Type } from '../ir';
import { firstFinding } from '../opdef';
import type { Finding, TargetContext } from '../opdef';
import { illegalElement } from './element-types';

export const functionsOf = (module: Operation): Operation[] =>
  childOps(module).filter((op) => op.name === 'func.func' && !op.damaged);

function notTensors(noun: string, types: readonly Type[], isRefused: (type: Type) => boolean): Finding {
  const refused = types.find(isRefused);
  return (
    refused && {
      message: `Function ${noun} types must be a tensor type to be TOSA compliant, got !tosa.shape type`,
      help: `A TOSA function takes and returns only tensors, and ${refused.text} is not one.`,
    }
  );
}

function tensorFault({ inputs, results }: FunctionType, context: TargetContext): Finding {
  const all = [...inputs, ...results];
  const fitsLevel = (noun: string, types: readonly Type[]): Finding =>
    firstFinding(
      types,
      (type, i) =>
        context.rankAtMost(`${noun} ${i}`, type, context.limits.MAX_RANK) ?? context.sizeFits(`${noun} ${i}`, type),
    );
  const empty: Finding = {
    message: 'Function argument or return types must not have zero dimensions',
    help: 'TOSA has no empty tensors: every dimension must be at least 1.',
  };
  return (
    firstFinding(all, (type) => illegalElement(type, !context.options.strict)) ??
    fitsLevel('input argument', inputs) ??
    fitsLevel('return value', results) ??
    (all.some((type) => shapeOf(type)?.includes(0)) ? empty : undefined)
  );
}

export function signatureFault(func: Operation, context: TargetContext): Finding {
  const signature = signatureOf(func);
  const { signatureCheck } = context.rules;
  const full = signatureCheck === 'full';
  if (!signature || signatureCheck === 'none' || (full && !context.options.checkSignatures)) return undefined;
  const isRefused = ({ kind }: Type): boolean => (full ? kind !== 'tensor' : kind === 'shape');
  return (
    notTensors('argument', signature.inputs, isRefused) ??
    notTensors('return', signature.results, isRefused) ??
    (full ? tensorFault(signature, context) : undefined)
  );
}
