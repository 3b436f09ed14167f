// The WebAssembly instance and its memory, which holds nothing from one op to the next.
import { KERNELS_BASE64 } from './compiled';
import type { Kernels } from './compiled';

// Every host has these, but the engine is compiled without any host's declarations.
interface Exports extends Kernels {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
}
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: Exports };
};
declare const atob: (base64: string) => string;

const PAGE = 2 ** 16;
/** Below this are the kernels' own variables. */
const FIRST_FREE = 4096;
/** What a kernel may read or write past the end of its lanes. */
const SLACK = 128;
const CACHE_LINE = 64;
const MOST_BYTES = 2 ** 30;
/** A memory cannot shrink, so one that has grown past this is let go with its instance. */
const MOST_KEPT_BYTES = 32 * 2 ** 20;

/** No kernel does this work, so the per-element path does. */
export class NoKernel extends Error {}

let compiled: object | undefined;

function compile(): object {
  const text = atob(KERNELS_BASE64);
  const binary = new Uint8Array(text.length);
  for (let i = 0; i < binary.length; i++) binary[i] = text.charCodeAt(i);
  return new WebAssembly.Module(binary);
}

export class Workspace {
  readonly kernels: Exports = new WebAssembly.Instance((compiled ??= compile())).exports;
  /** A view of all the memory. Like any other view, it lasts until the next `allocate`. */
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(this.kernels.memory.buffer);
  private free = FIRST_FREE;

  /** The address of so many bytes, which may hold anything. */
  allocate(length: number): number {
    const address = this.free;
    this.free += Math.ceil((length + SLACK) / CACHE_LINE) * CACHE_LINE;
    if (this.free > MOST_BYTES) throw new NoKernel();
    if (this.free > this.bytes.length) {
      this.kernels.memory.grow(Math.ceil((this.free - this.bytes.length) / PAGE) + 16);
      this.bytes = new Uint8Array(this.kernels.memory.buffer);
    }
    return address;
  }

  /** Allocates a copy. */
  put(array: ArrayBufferView): number {
    const address = this.allocate(array.byteLength);
    this.bytes.set(bytesOf(array), address);
    return address;
  }

  clear(): void {
    this.free = FIRST_FREE;
  }
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

let kept: Workspace | undefined;

/** What `work` gives, or undefined if it finds that there is no kernel for it. The first call compiles the module. */
export function withWorkspace<Result>(work: (workspace: Workspace) => Result): Result | undefined {
  const workspace = kept ?? new Workspace();
  kept = undefined;
  try {
    return work(workspace);
  } catch (error) {
    if (error instanceof NoKernel) return undefined;
    throw error;
  } finally {
    workspace.clear();
    if (workspace.bytes.length <= MOST_KEPT_BYTES) kept = workspace;
  }
}
