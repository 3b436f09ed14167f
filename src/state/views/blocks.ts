import * as z from 'zod/mini';

export const blocksView = z.object({});
export type BlocksView = z.infer<typeof blocksView>;

export const DEFAULT_BLOCKS_VIEW: BlocksView = {};
