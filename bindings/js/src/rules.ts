import { Name, Uint32 } from './codec.js';
import { fillDocument } from './document.js';
import { RiposteError, type Problem } from './error.js';
import * as raw from './generated/raw.js';
import { attempt, listen, memory, Resource, stopListening } from './runtime.js';

export interface CompileOptions {
  /** What messages call the text, and where its includes start from [game.yaml]. */
  file?: string;
  /** The text of an included file, or undefined if there is none. */
  read?: (path: string) => string | undefined;
  /** Each replaces a scalar, as in "abilities.launch.cooldown=0.5s". */
  overrides?: readonly string[];
}

export class Rules extends Resource {
  protected constructor(
    pointer: number,
    /** What is legal but surely a slip. */
    readonly warnings: readonly Problem[] = [],
  ) {
    super(pointer);
    learnNames(pointer);
  }

  /** Throws a RiposteError whose `problems` are all of the faults. */
  static compile(yaml: string, { file = 'game.yaml', read, overrides = [] }: CompileOptions = {}): Rules {
    const heap = memory();
    const c = heap.module;
    const problems: Problem[] = [];
    let first = true;
    const context = listen({
      rp_compile_options_report(_, at) {
        const { file: name, message, line, column } = raw.Diagnostic.read(heap, at);
        problems.push({ file: heap.getText(name), line, column, message: heap.getText(message) });
      },
      rp_compile_options_read(_, path, document) {
        const text = first ? yaml : read?.(heap.getText(path));
        first = false;
        if (text === undefined) {
          return raw.ERROR_FILE;
        }
        fillDocument(document, text);
        return raw.OK;
      },
    });
    try {
      const pointer = attempt((error) => {
        const options = heap.struct(raw.CompileOptions, {
          context,
          report: c.rp_compile_options_report(),
          read: c.rp_compile_options_read(),
          overrides: heap.array(
            Uint32,
            overrides.map((override) => heap.text(override)),
          ),
          overrideCount: overrides.length,
        });
        return c.rp_rules_compile_file(heap.text(file), options, error);
      });
      return new Rules(pointer, problems);
    } catch (error) {
      throw error instanceof RiposteError ? new RiposteError(error.status, error.message, problems) : error;
    } finally {
      stopListening(context);
    }
  }

  static load(pack: Uint8Array): Rules {
    const heap = memory();
    return new Rules(attempt((error) => heap.module.rp_rules_load(heap.copy(pack), pack.length, 0, error)));
  }

  pack(): Uint8Array<ArrayBuffer> {
    return this.heap.written((at, capacity) => this.c.rp_rules_pack(this.pointer, at, capacity));
  }

  get hash(): bigint {
    return BigInt.asUintN(64, this.c.rp_rules_hash(this.pointer));
  }

  get tickRate(): number {
    return this.c.rp_rules_tick_rate(this.pointer);
  }

  /** The bits of an input's `buttons`. A name that nothing uses as an `input` has none. */
  buttons(...names: string[]): bigint {
    const bit = (name: string): bigint =>
      BigInt.asUintN(64, this.c.rp_rules_button(this.pointer, this.heap.text(name)));
    return this.heap.scoped(() => names.reduce((bits, name) => bits | bit(name), 0n));
  }

  /** The names of a KIND_, in the order written. */
  names(kind: number): string[] {
    return this.heap.listed(Name, (at, capacity) => this.c.rp_rules_names(this.pointer, kind, at, capacity));
  }

  /** The types of actor that start with an attack on a button. */
  armedActors(): string[] {
    return this.heap.listed(Name, (at, capacity) => this.c.rp_rules_armed_actors(this.pointer, at, capacity));
  }

  protected release(pointer: number): void {
    this.c.rp_rules_destroy(pointer);
  }
}

/** Lets every name in some rules be read back as its text. */
export function learnNames(rules: number): void {
  const heap = memory();
  const bits = { size: 8, read: (_: unknown, at: number): bigint => heap.getBits(at), write: (): void => undefined };
  for (const hash of heap.listed(bits, (at, capacity) =>
    heap.module.rp_rules_names(rules, raw.KIND_NAME, at, capacity),
  )) {
    heap.learn(hash, heap.getText(heap.module.rp_rules_text(rules, hash)));
  }
}
