// Binary files that hold a model, which people bring where MLIR text belongs.
import { LIMITS } from './limits';

interface ModelKind {
  readonly title: string;
  /** Holds for the file's start decoded as UTF-8 or a byte a character. */
  readonly mark: RegExp;
  readonly extension: RegExp;
  readonly command: string;
}

const SNIFFED_LENGTH = 4096;

const MODEL_KINDS: readonly ModelKind[] = [
  {
    title: 'MLIR bytecode',
    mark: /^ML[\xef\ufffd]R/,
    extension: /\.mlirbc$/i,
    command: 'mlir-opt model.mlirbc -o model.mlir',
  },
  {
    title: 'a TensorFlow Lite model',
    mark: /^.{2,3}\0TFL3/s,
    extension: /\.tflite$/i,
    command: 'tosa-converter-for-tflite model.tflite --text -o model.mlir',
  },
  {
    title: 'an ONNX model',
    // ONNX has no magic number. Its first field is a small version, and the tag of a later field follows.
    // oxlint-disable-next-line no-control-regex
    mark: /^\x08[\x03-\x14][\x12\x1a\x22\x28\x32\x3a\x42]/,
    extension: /\.onnx$/i,
    command:
      'torch-mlir-import-onnx model.onnx | torch-mlir-opt --torch-onnx-to-torch-backend-pipeline ' +
      '--torch-backend-to-tosa-backend-pipeline -o model.mlir',
  },
];

/** Names the kind of model that a file with this start is, with the command that converts it. */
export function describeModelFile(start: string, fileName = ''): string | undefined {
  const kind =
    MODEL_KINDS.find(({ mark }) => mark.test(start)) ??
    // oxlint-disable-next-line no-control-regex
    MODEL_KINDS.find(({ extension }) => extension.test(fileName) && /[\0\ufffd]/.test(start.slice(0, SNIFFED_LENGTH)));
  return kind && `this is ${kind.title}; convert it to MLIR text with \`${kind.command}\``;
}

export const MOST_TOSA_FILE_BYTES = LIMITS.constantBytes + LIMITS.sourceLength;

/** Whether a file with this start is a TOSA flatbuffer, or by its name a damaged one. */
export function isTosaFile(start: Uint8Array, fileName = ''): boolean {
  const text = String.fromCharCode(...start.subarray(0, 64));
  return text.startsWith('\0TOSA', 3) || (/\.tosa$/i.test(fileName) && text.includes('\0') && !describeModelFile(text));
}
