// Whole checkpoints, for the page, the command line and the library.
import { lookInside, readBlock } from '../analysis/checkpoint/inside';
import type { StoredBlock, TensorInside } from '../analysis/checkpoint/inside';
import { measureTensors } from '../analysis/checkpoint/table';
import type { TensorRow } from '../analysis/checkpoint/table';
import { DataError, openCheckpoint, quote } from '../data';
import type { ByteSource, CheckpointTensor, CodedArray, OpenTensor } from '../data';
import type { FloatFields } from '../formats';
import { findScheme } from '../tensor/quantize';

export type { OriginalFit, StoredBlock, TensorInside } from '../analysis/checkpoint/inside';
export type { TensorFigures, TensorRow } from '../analysis/checkpoint/table';

type OnProgress = (share: number) => void;

/** Every method throws a `DataError` that names the tensor at fault. */
export class Checkpoint {
  private constructor(private readonly tensors: readonly CheckpointTensor[]) {}

  static async open(sources: readonly ByteSource[]): Promise<Checkpoint> {
    return new Checkpoint(await openCheckpoint(sources));
  }

  get count(): number {
    return this.tensors.length;
  }

  get quantizedNames(): string[] {
    return this.tensors.filter(({ kind }) => kind === 'quantized').map(({ name }) => name);
  }

  /** Throws an `EvaluationError` at once for a format that does not exist. */
  measure(
    formats: readonly string[],
    ownFormats: readonly FloatFields[] = [],
    onProgress?: OnProgress,
    claims?: (place: number) => boolean,
  ): AsyncGenerator<TensorRow> {
    return measureTensors(
      this.tensors,
      formats.map((format) => findScheme(format, { ownFormats })),
      onProgress,
      claims,
    );
  }

  private find(name: string): CheckpointTensor | undefined {
    return (
      this.tensors.find((tensor) => tensor.name === name) ?? this.tensors.find(({ parts }) => parts.includes(name))
    );
  }

  private async using<Result>(
    name: string,
    originals: Checkpoint | undefined,
    work: (array: CodedArray, original?: OpenTensor) => Promise<Result>,
  ): Promise<Result> {
    try {
      const tensor = this.find(name);
      if (!tensor) throw new DataError('the checkpoint has no such tensor');
      const { coded, title } = await tensor.open();
      if (!coded) throw new DataError(`it is plain ${title}, with no scales`);
      // A lone array is taken whatever it is called.
      const original =
        originals &&
        (originals.find(tensor.name) ?? (originals.tensors.length === 1 ? originals.tensors[0] : undefined));
      if (originals && !original) throw new DataError('the original weights have no tensor of this name');
      return await work(coded, await original?.open());
    } catch (error) {
      throw error instanceof DataError ? new DataError(`${quote(name)}: ${error.message}`) : error;
    }
  }

  inside(name: string, originals?: Checkpoint, onProgress?: OnProgress): Promise<TensorInside> {
    return this.using(name, originals, (array, original) => lookInside(array, original, onProgress));
  }

  block(name: string, block: number, originals?: Checkpoint): Promise<StoredBlock> {
    return this.using(name, originals, (array, original) => readBlock(array, block, original));
  }
}
