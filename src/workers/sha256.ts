// The browser's own digest exists only on HTTPS pages, and the playground may be hosted anywhere.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

export const sha256Of = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));
