// The diagnosis of a GEMM. Workers load this file only when it is first needed.
import { diagnoseSums } from '../analysis/sums/diagnosis';
import type { GemmDiagnosis } from '../analysis/sums/diagnosis';
import { readGemm } from '../analysis/sums/gemm';
import type { GemmData, GemmFormats } from '../analysis/sums/gemm';
import { fromPlainTensor, toPlainTensor } from '../data';
import type { PlainTensor } from '../data';
import { E4M3FN, F32, SATURATING, createRandom, randomNormal } from '../formats';
import { floatType } from '../ir';
import type { DataByHash, Job, StoredData } from '../run';
import { EvaluationError, StoredNumerics, contract } from '../tensor';
import type { Tensor } from '../tensor';

export interface GemmOptions extends GemmFormats {
  /** Examine every element, however long that takes. */
  readonly all?: boolean;
}

export type GemmTensors = GemmData<PlainTensor>;

function mapData<From, To>(data: GemmData<From>, convert: (item: From) => To): GemmData<To> {
  const entries = Object.entries(data).flatMap(([key, item]: [string, From | undefined]) =>
    item ? [[key, convert(item)]] : [],
  );
  return Object.fromEntries(entries) as GemmData<To>;
}

/** Throws `EvaluationError` where the tensors make no GEMM. */
export function* startGemmDiagnosis(tensors: GemmTensors, options: GemmOptions = {}): Job<GemmDiagnosis> {
  return yield* diagnoseSums(readGemm(mapData(tensors, fromPlainTensor), options), options.all ?? false);
}

/** An fp8 product of 512 terms, as a kernel on an H100 that promotes its sums would give it. */
function simulatedGemm(): GemmTensors {
  const [numerics, random, size, terms] = [new StoredNumerics(), createRandom(0), 16, 512];
  const draw = (): Tensor =>
    numerics.fillReals({ element: floatType(E4M3FN), shape: [size, terms] }, () => randomNormal(random), SATURATING);
  const [a, b, element] = [draw(), draw(), floatType(F32)];
  const output = contract(
    { numerics, semantics: { sums: 'h100,promote=128' } },
    {
      layout: { element, shape: [size, size] },
      accumulator: element,
      a: { tensor: a },
      b: { tensor: b },
      parallel: [
        { size, a: terms, b: 0 },
        { size, a: 0, b: terms },
      ],
      summed: [{ size: terms, a: 1, b: 1 }],
    },
  );
  return mapData({ a, b, output }, toPlainTensor);
}

export interface GemmQuestion extends GemmOptions {
  /** Without any, a simulated kernel is diagnosed. */
  readonly tensors?: GemmData<Omit<StoredData, 'kind'>>;
}

export function* diagnoseStoredGemm(
  { tensors, ...options }: GemmQuestion,
  data: DataByHash,
  emit: (diagnosis: GemmDiagnosis) => void,
): Job<void> {
  const load = ({ sha256, shape, format, origin }: Omit<StoredData, 'kind'>): PlainTensor => {
    const bytes = data.get(sha256);
    if (!bytes) throw new EvaluationError(`the data of ${origin} is missing`);
    return { shape, format, bytes };
  };
  emit(yield* tensors ? startGemmDiagnosis(mapData(tensors, load), options) : startGemmDiagnosis(simulatedGemm()));
}
