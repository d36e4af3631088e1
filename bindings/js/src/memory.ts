import type { Codec, Init } from './codec.js';
import { RiposteError } from './error.js';
import { ERROR_MEMORY, type Exports } from './generated/raw.js';

export interface Module extends Exports {
  readonly memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(block: number): void;
  _initialize(): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The module's memory. Names cross it as strings, and blocks taken inside `scoped` are freed when that returns. */
export class Memory {
  private bytes = new Uint8Array(0);
  private data = new DataView(this.bytes.buffer);
  private readonly taken: number[] = [];
  private readonly hashes = new Map<string, bigint>([['', 0n]]);
  // By half of the hash, since a bigint is slow to make; the few names that share one are chained.
  private readonly texts = new Map<number, KnownName>();

  constructor(readonly module: Module) {}

  // Growing the memory empties every view of it.
  private get view(): DataView {
    if (this.bytes.length === 0) {
      this.bytes = new Uint8Array(this.module.memory.buffer);
      this.data = new DataView(this.bytes.buffer);
    }
    return this.data;
  }

  /** A view, good until the next call into the module. */
  slice(at: number, size: number): Uint8Array {
    return new Uint8Array(this.view.buffer, at >>> 0, size);
  }

  getUint8(at: number): number {
    return this.view.getUint8(at);
  }
  setUint8(at: number, value: number): void {
    this.view.setUint8(at, value);
  }
  getInt32(at: number): number {
    return this.view.getInt32(at, true);
  }
  setInt32(at: number, value: number): void {
    this.view.setInt32(at, whole(value, -(2 ** 31), 2 ** 31), true);
  }
  getUint32(at: number): number {
    return this.view.getUint32(at, true);
  }
  setUint32(at: number, value: number): void {
    this.view.setUint32(at, whole(value, 0, 2 ** 32), true);
  }
  getFloat32(at: number): number {
    return this.view.getFloat32(at, true);
  }
  setFloat32(at: number, value: number): void {
    this.view.setFloat32(at, value, true);
  }
  getFloat64(at: number): number {
    return this.view.getFloat64(at, true);
  }
  setFloat64(at: number, value: number): void {
    this.view.setFloat64(at, value, true);
  }
  getBits(at: number): bigint {
    return this.view.getBigUint64(at, true);
  }
  setBits(at: number, value: bigint): void {
    this.view.setBigUint64(at, value, true);
  }
  getWhole(at: number): number {
    return this.getUint32(at) + this.getInt32(at + 4) * 2 ** 32;
  }
  setWhole(at: number, value: number): void {
    this.view.setBigInt64(at, BigInt(value), true);
  }

  getText(at: number): string {
    const start = this.slice(at, 0).byteOffset;
    return at ? decoder.decode(this.bytes.subarray(start, this.bytes.indexOf(0, start))) : '';
  }
  setText(at: number, text: string, size: number): void {
    encoder.encodeInto(text, this.slice(at, size - 1));
  }

  /** A name that was never given here and is in no rules reads as #HEX, which can be given back. */
  getName(at: number): string {
    const low = this.getInt32(at);
    const high = this.getInt32(at + 4);
    if (low === 0 && high === 0) {
      return '';
    }
    let known = this.texts.get(low);
    while (known && known.high !== high) {
      known = known.next;
    }
    return known ? known.text : this.learn(this.getBits(at), `#${this.getBits(at).toString(16)}`);
  }
  setName(at: number, text: string): void {
    this.setBits(at, this.hash(text));
  }

  hash(text: string): bigint {
    let hash = this.hashes.get(text);
    if (hash === undefined) {
      hash = BigInt.asUintN(
        64,
        this.scoped(() => this.module.rp_name_of(this.text(text))),
      );
      this.learn(hash, text);
    }
    return hash;
  }

  learn(hash: bigint, text: string): string {
    if (!this.hashes.has(text)) {
      const low = Number(BigInt.asIntN(32, hash));
      this.texts.set(low, { high: Number(BigInt.asIntN(32, hash >> 32n)), text, next: this.texts.get(low) });
      this.hashes.set(text, hash);
    }
    return text;
  }

  scoped<T>(work: () => T): T {
    const before = this.taken.length;
    try {
      return work();
    } finally {
      while (this.taken.length > before) {
        this.module.free(this.taken.pop()!);
      }
    }
  }

  /** Zeroed, and the caller's to free. */
  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.module.malloc(size || 1) >>> 0 : 0;
    if (!at) {
      throw new RiposteError(ERROR_MEMORY, 'out of memory');
    }
    void this.view;
    this.bytes.fill(0, at, at + size);
    return at;
  }

  /** The next five belong inside `scoped`. */
  block(size: number): number {
    const at = this.allocate(size);
    this.taken.push(at);
    return at;
  }
  copy(bytes: Uint8Array, spare = 0): number {
    const at = this.block(bytes.length + spare);
    this.slice(at, bytes.length).set(bytes);
    return at;
  }
  text(text: string): number {
    return this.copy(encoder.encode(text), 1);
  }
  struct<T>(codec: Codec<T>, value: Init<T>): number {
    return this.array(codec, [value]);
  }
  array<T>(codec: Codec<T>, values: readonly Init<T>[]): number {
    const at = this.block(codec.size * values.length);
    for (let index = 0; index < values.length; index++) {
      codec.write(this, at + index * codec.size, values[index]);
    }
    return at;
  }

  readArray<T>(codec: Codec<T>, at: number, count: number): T[] {
    const values: T[] = [];
    for (let index = 0; index < count; index++) {
      values.push(codec.read(this, (at >>> 0) + index * codec.size));
    }
    return values;
  }

  /** For a call that fills in one struct. */
  filled<T>(codec: Codec<T>, fill: (at: number) => unknown): T {
    return this.scoped(() => {
      const at = this.block(codec.size);
      fill(at);
      return codec.read(this, at);
    });
  }

  /** For a call that returns how many there are and writes the first `capacity`. */
  listed<T>(codec: Codec<T>, list: (at: number, capacity: number) => number): T[] {
    return this.scoped(() => {
      const count = list(0, 0);
      const at = this.block(codec.size * count);
      return this.readArray(codec, at, Math.min(count, list(at, count)));
    });
  }

  /** For a call that returns its own array and writes the count. */
  borrowed<T>(codec: Codec<T>, lend: (count: number) => number): T[] {
    return this.scoped(() => {
      const count = this.block(4);
      const at = lend(count);
      return this.readArray(codec, at, this.getUint32(count));
    });
  }

  /** For a call that returns a size and writes that many bytes if they fit. */
  written(write: (at: number, capacity: number) => number): Uint8Array<ArrayBuffer> {
    return this.scoped(() => {
      const size = write(0, 0);
      const at = this.block(size);
      write(at, size);
      return this.slice(at, size).slice();
    });
  }
}

interface KnownName {
  high: number;
  text: string;
  next?: KnownName;
}

// A DataView would wrap -1 or 1.5 into some other actor, count or slot without a word.
function whole(value: number, low: number, high: number): number {
  if (!Number.isInteger(value) || value < low || value >= high) {
    throw new RangeError(`${value} is not a whole number from ${low} to ${high - 1}`);
  }
  return value;
}
