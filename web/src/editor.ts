// Edits the rules of the match that is being played. Rules that compile are swapped in, and others are marked.
import { yaml } from '@codemirror/lang-yaml';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { oneDark } from '@codemirror/theme-one-dark';
import { basicSetup, EditorView } from 'codemirror';
import * as rp from 'riposte';
import { byId, make, show } from './dom.js';
import type { Sources } from './sources.js';

const TYPING_PAUSE = 300;

export class Editor {
  readonly view = new EditorView({ parent: byId('code') });
  private readonly picker = byId<HTMLSelectElement>('file');
  private sources!: Sources;
  private problems: readonly rp.Problem[] = [];
  private severity: 'error' | 'warning' = 'warning';
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly swap: (rules: rp.Rules) => rp.Missing[]) {
    this.picker.onchange = () => this.open(this.picker.value);
    byId('download').onclick = () => this.download();
  }

  edit(sources: Sources): void {
    this.sources = sources;
    this.picker.replaceChildren(
      ...[...sources.files.keys()].map((path) => make('option', { value: path }, path.split('/').at(-1))),
    );
    this.report([], 'warning', 'Edits apply as you type');
    this.open(sources.files.has('guns.yaml') ? 'guns.yaml' : sources.main);
  }

  private open(path: string): void {
    const onEdit = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) {
        this.sources.files.set(path, state.doc.toString());
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.compile(), TYPING_PAUSE);
      }
    });
    this.picker.value = path;
    this.view.setState(
      EditorState.create({
        doc: this.sources.files.get(path),
        extensions: [basicSetup, yaml(), oneDark, EditorView.lineWrapping, lintGutter(), onEdit],
      }),
    );
    this.mark();
  }

  private download(): void {
    const href = URL.createObjectURL(new Blob([this.view.state.doc.toString()]));
    make('a', { href, download: this.picker.selectedOptions[0].text }).click();
    URL.revokeObjectURL(href);
  }

  private compile(): void {
    let rules: rp.Rules | undefined;
    try {
      rules = this.sources.compile();
      const missing = this.swap(rules).map(({ text }) => text);
      this.report(
        rules.warnings,
        'warning',
        missing.length > 0 ? `Reloaded, without ${missing.join(', ')}` : 'Reloaded',
      );
    } catch (error) {
      if (!(error instanceof rp.RiposteError)) {
        throw error;
      }
      rules?.destroy();
      this.report(
        error.problems,
        'error',
        error.problems.length > 0 ? 'The match keeps the last rules that compiled' : error.message,
      );
    }
    this.mark();
  }

  private report(problems: readonly rp.Problem[], severity: 'error' | 'warning', summary: string): void {
    this.problems = problems;
    this.severity = severity;
    show('compiled', make('span', { className: severity === 'error' ? 'bad' : 'good' }, summary));
    byId('problems').replaceChildren(
      ...problems.map((problem) =>
        make(
          'div',
          { className: severity === 'error' ? 'bad' : '', onclick: () => this.goTo(problem) },
          `${problem.file.split('/').at(-1)}:${problem.line}: ${problem.message}`,
        ),
      ),
    );
  }

  private span({ line, column }: rp.Problem): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: Math.min(from + Math.max(column - 1, 0), to), to };
  }

  private mark(): void {
    const here = this.problems.filter(({ file }) => file === this.picker.value);
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        here.map((problem) => ({ ...this.span(problem), severity: this.severity, message: problem.message })),
      ),
    );
  }

  private goTo(problem: rp.Problem): void {
    if (problem.file !== this.picker.value && this.sources.files.has(problem.file)) {
      this.open(problem.file);
    }
    this.view.dispatch({ selection: { anchor: this.span(problem).from }, scrollIntoView: true });
    this.view.focus();
  }
}
