import * as rp from 'riposte';

/** The YAML of a game, by path, as the editor has left it. */
export class Sources {
  static readonly arena = new Sources(
    'game.yaml',
    Object.entries(
      import.meta.glob<string>(['../../games/arena/*.yaml', '!**/tests.yaml'], {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    ).map(([path, text]) => [path.split('/').at(-1)!, text]),
  );

  /** Those of the game that `riposte serve` was given, or else the arena's. */
  static async served(): Promise<Sources> {
    const response = await fetch('rules.json');
    const files =
      response.headers.get('content-type') === 'application/json'
        ? ((await response.json()) as [string, string][])
        : [];
    return files.length > 0 ? new Sources(files[0][0], files) : Sources.arena;
  }

  readonly files: Map<string, string>;

  private constructor(
    readonly main: string,
    files: Map<string, string> | [string, string][],
  ) {
    this.files = files instanceof Map ? files : new Map(files);
  }

  /** The same files, edits included, from another start. */
  from(main: string): Sources {
    return new Sources(main, this.files);
  }

  compile(): rp.Rules {
    return rp.Rules.compile(this.files.get(this.main)!, { file: this.main, read: (path) => this.files.get(path) });
  }
}
