import { MX_BLOCK_SIZE } from '../formats';
import { allocateCodes, bytesPerCode, elementCount } from '../ir';
import type { Codes, ElementsAttribute, Type } from '../ir';
import { StoredNumerics, checkedCount, requireFormat } from '../tensor';
import type { Factors, Layout, Reader, Tensor } from '../tensor';

/** A tensor this small may steer its op, as a row count or a zero point does. */
export const MOST_STEERING_ELEMENTS = 16;

/** Computes `!tosa.shape` values and nothing else: all other results are zeros, so a run takes next to no time. */
export class HollowNumerics extends StoredNumerics {
  private readonly zerosByWidth = new Map<number, Codes>();

  hollow({ element, shape }: Layout): Tensor {
    const [format, count] = [requireFormat(element), checkedCount(shape)];
    let zeros = this.zerosByWidth.get(bytesPerCode(format));
    if (!zeros || zeros.length < count) zeros = allocateCodes(format, count);
    this.zerosByWidth.set(bytesPerCode(format), zeros);
    const scales = element.kind === 'block-scaled' ? new Uint8Array(Math.ceil(count / MX_BLOCK_SIZE)) : undefined;
    return { element, shape, format, codes: zeros.subarray(0, count), scales };
  }

  private isShapeValue({ element, shape }: Layout): boolean {
    return element.kind === 'index' && elementCount(shape) <= MOST_STEERING_ELEMENTS;
  }

  override factors(): Factors {
    return { values: new Float64Array() };
  }

  override fillReals(layout: Layout): Tensor {
    return this.hollow(layout);
  }

  override fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor {
    return this.isShapeValue(layout) ? super.fillIntegers(layout, compute) : this.hollow(layout);
  }

  override convert({ shape }: Tensor, element: Type): Tensor {
    return this.hollow({ element, shape });
  }

  override move(layout: Layout, sources: readonly Tensor[], locate: Reader): Tensor {
    return this.isShapeValue(layout) ? super.move(layout, sources, locate) : this.hollow(layout);
  }

  override constant(attribute: ElementsAttribute, element: Type = attribute.type.element): Tensor {
    const shape = attribute.type.shape ?? [];
    const maySteer = elementCount(shape) <= MOST_STEERING_ELEMENTS;
    return maySteer ? super.constant(attribute, element) : this.hollow({ element, shape });
  }
}
