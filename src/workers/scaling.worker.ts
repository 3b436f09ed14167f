import { expose } from 'comlink';
import { measureScaling, scalingSource } from '../engine/api';

const api = { measureScaling, scalingSource };
export type ScalingApi = typeof api;
expose(api);
