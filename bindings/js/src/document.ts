// Fills the compiler's document from YAML. All typing, and every rule, stays in the compiler.
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, Scalar } from 'yaml';
import * as raw from './generated/raw.js';
import { memory } from './runtime.js';

const encoder = new TextEncoder();

export function fillDocument(document: number, text: string): void {
  const heap = memory();
  const c = heap.module;
  const lines = new LineCounter();
  const anchors = new Map<string, number>();
  const place = (offset: number): [number, number] => {
    const { line, col } = lines.linePos(offset);
    return [line, col];
  };
  const fail = (message: string, offset: number): void =>
    heap.scoped(() => c.rp_document_fail(document, heap.text(message), ...place(offset)));

  function addScalar(source: string, quoted: boolean, offset: number): number {
    const bytes = encoder.encode(source);
    return heap.scoped(() =>
      c.rp_document_scalar(document, heap.copy(bytes), bytes.length, quoted ? raw.NODE_QUOTED : 0, ...place(offset)),
    );
  }

  function add(node: unknown, parentOffset: number): void {
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      const offset = node.range![0];
      return target === undefined
        ? fail(`no anchor named '${node.source}' comes before this alias`, offset)
        : c.rp_document_alias(document, target, ...place(offset));
    }
    if (!isScalar(node) && !isMap(node) && !isSeq(node)) {
      addScalar('', false, parentOffset);
      return;
    }
    const offset = node.range?.[0] ?? parentOffset;
    if (!isScalar(node)) {
      c.rp_document_begin(
        document,
        isMap(node) ? raw.NODE_MAP : raw.NODE_LIST,
        node.flow ? raw.NODE_FLOW : 0,
        ...place(offset),
      );
      const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
      children.forEach((child) => add(child, offset));
    }
    const added = isScalar(node)
      ? addScalar(node.source ?? '', node.type !== Scalar.PLAIN, offset)
      : c.rp_document_end(document);
    if (node.anchor) {
      anchors.set(node.anchor, added);
    }
  }

  if (text.length > raw.MAX_SOURCE_BYTES) {
    return fail(`the file is larger than the limit of ${raw.MAX_SOURCE_BYTES} bytes`, 0);
  }
  const parsed = parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    lineCounter: lines,
  });
  if (parsed.errors.length > 0) {
    return fail(parsed.errors[0].message, parsed.errors[0].pos[0]);
  }
  add(parsed.contents, 0);
}
