import { measureScaling, scalingSource } from '../../engine/api';

export const scalingApi = { measureScaling, scalingSource };
export type ScalingApi = typeof scalingApi;
