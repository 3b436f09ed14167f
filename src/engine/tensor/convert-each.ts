import { convertNan, ratio, roundExact } from '../formats';
import type { Format, RoundingPolicy } from '../formats';
import { codeAt, setCode } from '../ir';
import type { Type } from '../ir';
import type { TensorBuilder } from './builder';
import { spreaderOf } from './marks';
import { integerReader, valueReader } from './read';
import type { Tensor } from './tensor';
import { realWriter } from './write';

export interface Conversion {
  readonly element: Type;
  /** How the result is stored. */
  readonly format: Format;
  readonly policy: RoundingPolicy;
  /** How an integer source is read. */
  readonly signed: boolean;
}

const SAFE_INTEGER_BITS = 53;

/** Converts one element at a time. This defines what a conversion gives; kernels only repeat its answers. */
export function convertEach(
  builder: TensorBuilder,
  source: Tensor,
  { element, format: to, policy, signed }: Conversion,
): Tensor {
  const { format: from, shape } = source;
  const { markUndefined } = builder;
  const spread = spreaderOf(source, markUndefined);
  return builder.build({ element, shape }, to, (codes) => {
    if (from.kind === 'integer' && (from.bits > SAFE_INTEGER_BITS || signed !== from.signed)) {
      const readInteger = integerReader(source, signed);
      return (index) => {
        spread?.(index);
        const { code, undefinedBecause } = roundExact(to, ratio(readInteger(index)), policy);
        if (undefinedBecause !== undefined) markUndefined(undefinedBecause);
        setCode(codes, index, code);
      };
    }
    const [read, write] = [valueReader(source), realWriter(to, codes, policy, markUndefined)];
    const carriesNan = from.kind === 'float' && to.kind === 'float' && to.specials !== 'finite' && !source.scales;
    return (index) => {
      spread?.(index);
      const value = read(index);
      if (!Number.isNaN(value) || !carriesNan) write(index, value);
      // Converting a NaN is slow, and they come in runs.
      else if (index > 0 && source.codes[index] === source.codes[index - 1]) codes[index] = codes[index - 1]!;
      else setCode(codes, index, convertNan(from, to, codeAt(source.codes, index)));
    };
  });
}
