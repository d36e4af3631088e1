import type { Memory } from './memory.js';

/** What may be given for a struct: whatever is left out is zero, which means the default. */
export type Init<T> = T extends (infer Element)[]
  ? readonly Init<Element>[]
  : T extends object
    ? { [Key in keyof T]?: Init<T[Key]> }
    : T;

/** How a C type lies in memory. `write` expects zeroed bytes. */
export interface Codec<T> {
  readonly size: number;
  read(memory: Memory, at: number): T;
  write(memory: Memory, at: number, value: Init<T>): void;
}

export const Uint32: Codec<number> = {
  size: 4,
  read: (memory, at) => memory.getUint32(at),
  write: (memory, at, value) => memory.setUint32(at, value),
};

export const Name: Codec<string> = {
  size: 8,
  read: (memory, at) => memory.getName(at),
  write: (memory, at, value) => memory.setName(at, value),
};

export function atMost<T>(limit: number, elements: readonly T[]): readonly T[] {
  if (elements.length > limit) {
    throw new RangeError(`at most ${limit} fit, and ${elements.length} were given`);
  }
  return elements;
}
