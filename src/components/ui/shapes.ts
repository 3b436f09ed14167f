import { coordinatesOf } from '../../engine/api/constants';

export const printShape = (shape: readonly number[]): string => shape.join('×') || 'scalar';

/** Of the element with this flat index: `[2, 0]`, or nothing for a scalar. */
export const printCoordinates = (shape: readonly number[], index: number): string =>
  shape.length > 0 ? `[${coordinatesOf(shape, index).join(', ')}]` : '';
