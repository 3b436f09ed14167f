import * as z from 'zod/mini';
import { naturalNumber } from './natural-number';

export const blocksView = z.object({
  colorBy: z.enum(['scale', 'clipped', 'flushed']),
  /** Decides between the scales of data that is used with several. */
  scaleId: z.nullable(z.string()),
  /** What is selected in the demonstration, which leaves the program's own selection alone. */
  demonstration: z.object({ valueId: z.nullable(z.string()), element: naturalNumber }),
  /** A tensor of Compare's checkpoint, to show in place of the program's blocks, and its open block. */
  tensor: z._default(z.nullable(z.string()), null),
  block: z._default(naturalNumber, 0),
});
type BlocksView = z.infer<typeof blocksView>;

export const DEFAULT_BLOCKS_VIEW: BlocksView = {
  colorBy: 'scale',
  scaleId: null,
  demonstration: { valueId: null, element: 0 },
  tensor: null,
  block: 0,
};
