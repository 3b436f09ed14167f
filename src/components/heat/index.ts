export * from './color-scale';
export { placeAfterKey } from './geometry';
export type { Geometry, Place } from './geometry';
export * from './HeatCanvas';
export * from './HeatLegend';
export * from './HeatMap';
