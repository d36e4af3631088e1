// The one instance of the module, and the way from its callbacks back to JavaScript.
/// <reference lib="esnext.disposable" preserve="true" />
import { read } from '#read';
import { RiposteError } from './error.js';
import * as raw from './generated/raw.js';
import { Memory, type Module } from './memory.js';

let instance: Memory | undefined;
let loading: Promise<void> | undefined;

// Every callback's first argument is its context, which here is a key to these.
const listeners = new Map<number, Partial<raw.Callbacks>>();
let lastContext = 0;
// An exception must not unwind through C, so it waits here until the call that led to it has returned.
let thrown: { error: unknown } | undefined;

function dispatch(name: keyof raw.Callbacks, parameters: number[]): unknown {
  try {
    return (listeners.get(parameters[0])![name] as (...all: number[]) => unknown)(
      ...parameters.map((value) => value >>> 0),
    );
  } catch (error) {
    thrown ??= { error };
    return undefined;
  }
}

async function instantiate(source: BufferSource | URL): Promise<void> {
  const NO_SUCH_FILE = 8; // the C library asks for open folders until it hears this, and there are none
  const { instance: made } = await WebAssembly.instantiate(source instanceof URL ? await read(source) : source, {
    host: new Proxy(
      {},
      {
        get:
          (_, name) =>
          (...parameters: number[]) =>
            dispatch(name as keyof raw.Callbacks, parameters),
      },
    ),
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => NO_SUCH_FILE }),
  });
  const module = made.exports as unknown as Module;
  module._initialize();
  instance = new Memory(module);
}

/** Loads the WebAssembly module, once. Await it before anything else. */
export function init(source: BufferSource | URL = new URL('./riposte.wasm', import.meta.url)): Promise<void> {
  loading ??= instantiate(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** The module's memory and, as its `module`, every function of the C API. */
export function memory(): Memory {
  if (!instance) {
    throw new RiposteError(raw.ERROR_STATE, 'await init() first');
  }
  return instance;
}

/** Returns the context to give with the callbacks' pointers. */
export function listen(callbacks: Partial<raw.Callbacks>): number {
  listeners.set(++lastContext, callbacks);
  return lastContext;
}

export function stopListening(context: number): void {
  listeners.delete(context);
}

export function rethrowFromCallback(): void {
  const waiting = thrown;
  thrown = undefined;
  if (waiting) {
    throw waiting.error;
  }
}

/** Returns false for a refusal by the rules, and throws for an error. */
export function check(status: number, describe?: () => string): boolean {
  rethrowFromCallback();
  if (status !== raw.OK && status !== raw.REFUSED && status !== raw.ENDED) {
    throw new RiposteError(status, describe?.() || memory().getText(memory().module.rp_status_text(status)));
  }
  return status === raw.OK;
}

/** For a call that takes an rp_error, which this throws if it is filled in. */
export function attempt<T>(call: (error: number) => T): T {
  const heap = memory();
  return heap.scoped(() => {
    const error = heap.block(raw.Error.size);
    const result = call(error);
    const { status, message } = raw.Error.read(heap, error);
    check(status, () => message);
    return result;
  });
}

/** Something in the module's memory, which no garbage collector frees: declare it with `using`, or call `destroy`. */
export abstract class Resource {
  protected readonly heap = memory();
  protected readonly c = this.heap.module;
  private readonly dependants = new Set<Resource>();
  private readonly parents = new Set<Resource>();

  protected constructor(private address: number) {}

  /** For calls through the raw layer. */
  get pointer(): number {
    if (!this.address) {
      throw new RiposteError(raw.ERROR_STALE, 'it has been destroyed');
    }
    return this.address;
  }

  /** Destroys what depends on it too, such as the worlds that use some rules. A second call does nothing. */
  destroy(): void {
    if (this.address) {
      this.dependants.forEach((dependant) => dependant.destroy());
      this.parents.forEach((parent) => this.leave(parent));
      this.release(this.address);
      this.address = 0;
    }
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  protected abstract release(pointer: number): void;

  protected dependOn(parent: Resource): void {
    parent.dependants.add(this);
    this.parents.add(parent);
  }

  protected leave(parent: Resource): void {
    parent.dependants.delete(this);
    this.parents.delete(parent);
  }
}
