// Text to a URL-safe string and back. The zlib checksum is what tells a damaged link from a whole one.
import { LIMITS } from '../../engine/api/constants';
import { UnreadableError } from '../stored';

export async function compress(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** A stream inflates each piece whole, to a thousand times its size at most, before the limit can stop it. */
const PIECE_BYTES = 2 ** 12;

const inPieces = (bytes: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) controller.enqueue(bytes.subarray(at, at + PIECE_BYTES));
      controller.close();
    },
  });

export async function decompress(packed: string): Promise<string> {
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LIMITS.sourceLength) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
    return await new Response(
      inPieces(bytes).pipeThrough(new DecompressionStream('deflate')).pipeThrough(limiter),
    ).text();
  } catch {
    throw new UnreadableError(
      size > LIMITS.sourceLength
        ? `it inflates past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`
        : 'it is damaged or was cut short',
    );
  }
}
