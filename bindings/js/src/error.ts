/** Where the compiler found a fault, or something to warn of. */
export interface Problem {
  file: string;
  line: number;
  column: number;
  message: string;
}

export class RiposteError extends Error {
  override readonly name = 'RiposteError';

  constructor(
    /** One of the ERROR_ constants. */
    readonly status: number,
    message: string,
    /** Every fault, for rules that did not compile. */
    readonly problems: readonly Problem[] = [],
  ) {
    super(message);
  }
}
