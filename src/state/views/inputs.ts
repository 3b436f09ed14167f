import * as z from 'zod/mini';
import type { InputSettings } from '../../engine/api';
import { LIMITS } from '../../engine/api/constants';
import { TYPED_LENGTH } from '../../engine/formats/limits';
import { broughtData } from './data';
import { distribution } from './distribution';
import { naturalNumber } from './natural-number';

const perAxis = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniReadonly<z.ZodMiniArray<Item>> =>
  z.readonly(z.array(item).check(z.maxLength(LIMITS.dataRank)));

const argumentSetting = z.object({
  functionId: z.string(),
  name: z.string(),
  source: z.union([
    z.object({ kind: z.literal('automatic') }),
    z.object({ kind: z.literal('every-code') }),
    distribution,
    z.object({ kind: z.literal('data'), ...broughtData.shape }),
  ]),
  shape: z.nullable(perAxis(z.nullable(naturalNumber))),
  edits: z.readonly(
    z.array(z.object({ at: perAxis(naturalNumber), text: z.string().check(z.maxLength(TYPED_LENGTH)) })),
  ),
});

export const inputsView: z.ZodMiniType<InputSettings> = z.object({
  arguments: z._default(z.array(argumentSetting), []),
});

export const DEFAULT_INPUTS_VIEW: InputSettings = { arguments: [] };
