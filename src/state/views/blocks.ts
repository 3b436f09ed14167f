import * as z from 'zod/mini';

export const blocksView = z.custom<object>();
export type BlocksView = object;

export const DEFAULT_BLOCKS_VIEW: BlocksView = {};
