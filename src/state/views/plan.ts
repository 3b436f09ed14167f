import * as z from 'zod/mini';
import type { Plan } from '../../engine/api';
import { completePlan } from '../../engine/api/constants';
import { ownFormats } from './own-formats';

// A format that is not known is not refused here: the run says so, and the rest of the document opens.
const formats = { weights: z.nullable(z.string()), activations: z.nullable(z.string()) };

export const plan: z.ZodMiniType<Plan> = z.object({
  ...formats,
  layers: z.array(z.object({ layer: z.string(), name: z.nullable(z.string()), ...formats })),
  ownFormats,
});

const optionalFormats = { weights: z.optional(formats.weights), activations: z.optional(formats.activations) };

/** Strict, so that a misspelt key is not taken for a layer that is left alone. */
const planFile = z.strictObject({
  ...optionalFormats,
  layers: z.optional(
    z.array(z.strictObject({ layer: z.string(), name: z.optional(z.nullable(z.string())), ...optionalFormats })),
  ),
  ownFormats: z.optional(ownFormats),
});

export const printPlanFile = (written: Plan): string => `${JSON.stringify(written, null, 2)}\n`;

/** Takes a plan, or what `quantize --json` prints. Throws an error that says what is wrong. */
export function readPlanFile(text: string): Plan {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not a plan, which is JSON: ${(error as Error).message}`, { cause: error });
  }
  const { data, error } = planFile.safeParse((json as { plan?: unknown } | null)?.plan ?? json);
  if (data) return completePlan(data);
  const issue = error.issues[0]!;
  const place = issue.path.join('.') || 'it';
  const fault =
    issue.code === 'unrecognized_keys'
      ? `has the unknown key '${issue.keys[0]}'`
      : `should be ${'expected' in issue ? `of the type ${issue.expected}` : 'otherwise'}`;
  throw new Error(
    `it is not a plan: ${place} ${fault}. A plan looks like {"weights": "mxfp4", "layers": [{"layer": "%4", "weights": null}]}`,
  );
}
