/** Past one of these comes a quick refusal that names it. */
export const LIMITS = {
  sourceLength: 32 * 2 ** 20,
  nesting: 256,
  tensorElements: 2 ** 26,
  runBytes: 2 ** 30,
  loopIterations: 1_000_000,
} as const;
