// The public headers as data, read through clang so that no second parser of C can disagree with it.
import { execFileSync } from 'node:child_process';

export type Type =
  | { kind: 'plain'; name: string } // a number, void, a struct, or a typedef such as rp_name
  | { kind: 'pointer'; to: Type }
  | { kind: 'array'; of: Type; length: number }
  | { kind: 'function'; result: Type; parameters: Type[] };

export interface Member {
  name: string;
  type: Type;
}

export interface Struct {
  name: string;
  fields: Member[];
}

export interface Call {
  name: string;
  result: Type;
  parameters: Member[];
}

export interface Api {
  constants: { name: string; value: number }[];
  structs: Struct[];
  calls: Call[];
}

interface Node {
  kind: string;
  name?: string;
  value?: string;
  completeDefinition?: boolean;
  type?: { qualType: string };
  inner?: Node[];
}

const aliases: Record<string, string> = { rp_status: 'int32_t', rp_actor: 'uint32_t' };

function parseType(text: string): Type {
  text = text.replace(/\b(const|struct)\b/g, '').trim();
  const callback = /^(.*?)\(\*\)\((.*)\)$/.exec(text);
  if (callback) {
    return { kind: 'function', result: parseType(callback[1]), parameters: callback[2].split(',').map(parseType) };
  }
  const array = /^(.*)\[(\d+)\]$/.exec(text);
  if (array) {
    return { kind: 'array', of: parseType(array[1]), length: Number(array[2]) };
  }
  return text.endsWith('*')
    ? { kind: 'pointer', to: parseType(text.slice(0, -1)) }
    : { kind: 'plain', name: aliases[text] ?? text };
}

function children(node: Node, kind: string): Node[] {
  return (node.inner ?? []).filter((child) => child.kind === kind);
}

function members(node: Node, kind: string): Member[] {
  return children(node, kind).map((child) => ({ name: child.name!, type: parseType(child.type!.qualType) }));
}

function explicitValue(node: Node): number | undefined {
  return node.kind === 'ConstantExpr'
    ? Number(node.value)
    : node.inner?.map(explicitValue).find((value) => value !== undefined);
}

function constantsOf(enumeration: Node): Api['constants'] {
  let value = -1;
  return children(enumeration, 'EnumConstantDecl').map((constant) => {
    value = explicitValue(constant) ?? value + 1;
    return { name: constant.name!, value };
  });
}

export function readApi(include: string): Api {
  const flags = [
    '-fsyntax-only',
    '-Xclang',
    '-ast-dump=json',
    '-I',
    include,
    '-x',
    'c',
    `${include}/riposte/riposte.h`,
  ];
  const unit = JSON.parse(execFileSync('clang-22', flags, { encoding: 'utf8', maxBuffer: 1 << 28 })) as Node;
  const ours = (kind: string): Node[] => children(unit, kind).filter((node) => node.name?.startsWith('rp_'));
  return {
    constants: children(unit, 'EnumDecl')
      .flatMap(constantsOf)
      .filter(({ name }) => name.startsWith('RP_')),
    structs: ours('RecordDecl')
      .filter((node) => node.completeDefinition)
      .map((node) => ({ name: node.name!, fields: members(node, 'FieldDecl') })),
    calls: ours('FunctionDecl').map((node) => ({
      name: node.name!,
      result: parseType(node.type!.qualType.split('(')[0]),
      parameters: members(node, 'ParmVarDecl'),
    })),
  };
}

/** rp_actor_info and RP_ACTOR_INFO both give ActorInfo. */
export function pascalCase(name: string): string {
  return name
    .toLowerCase()
    .replace(/^rp_/, '')
    .replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function camelCase(name: string): string {
  return pascalCase(name).replace(/^./, (letter) => letter.toLowerCase());
}

export function isPlain(type: Type, name: string): boolean {
  return type.kind === 'plain' && type.name === name;
}
