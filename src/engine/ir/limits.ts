/** Past one of these comes a quick refusal that names it. */
export const LIMITS = {
  /** Less its large constants, which are lifted out of it. */
  sourceLength: 32 * 2 ** 20,
  /** A hex constant of this size counts as large. */
  leastLiftedBytes: 1024,
  /** Of a program's large constants and weights. */
  constantBytes: 2 ** 30,
  /** Between `// -----` lines. */
  pieces: 100_000,
  /** Of all pieces together. */
  errors: 100_000,
  /** Ops that cannot be run, in one function and all that it calls. */
  holes: 2000,
  runLineLength: 2 ** 14,
  nesting: 256,
  /** Entries of a shape that a constant gives. */
  shapeLength: 2 ** 16,
  /** Of a tensor in a file, and of a shape that is set for an argument. */
  dataRank: 64,
  tensorElements: 2 ** 26,
  runBytes: 2 ** 30,
  /** Of one function's results, as the library lists them in strings. */
  listedElements: 2 ** 22,
  /** Characters that one function prints: on the command line and in the library, and in the page. */
  printedLength: 2 ** 25,
  printedLengthShown: 2 ** 16,
  loopIterations: 1_000_000,
  /** Work within loops and recursion, beyond what each iteration is given: some seconds' worth. */
  loopSteps: 300_000_000,
  /** Of one FFT op, which is a direct sum: enough for a complex plane of 128x128. */
  transformProducts: 2 ** 30,
  /** Of one linalg op, by how it runs: as a contraction, on whole tensors, or point by point. Each is a minute or two. */
  structuredWork: { products: 2 ** 38, tensors: 2 ** 34, scalars: 2 ** 30 },
} as const;
