// The raw layer for JavaScript: constants, a reader and a writer for each struct, and the module's exports.
import { camelCase, isPlain, pascalCase, type Api, type Struct, type Type } from './api.ts';
import { layoutOf, layoutOfType } from './layout.ts';

const accessors: Record<string, string> = { uint8_t: 'Uint8', int32_t: 'Int32', float: 'Float32', double: 'Float64' };

function structOf(api: Api, type: Type): Struct | undefined {
  return api.structs.find(({ name }) => isPlain(type, name));
}

function isText(type: Type): boolean {
  return type.kind === 'array' && isPlain(type.of, 'char');
}

function fieldType(api: Api, type: Type): string {
  if (isText(type) || isPlain(type, 'rp_name')) {
    return 'string';
  }
  if (type.kind === 'array') {
    return `${fieldType(api, type.of)}[]`;
  }
  const struct = structOf(api, type);
  return struct ? pascalCase(struct.name) : isPlain(type, 'uint64_t') ? 'bigint' : 'number';
}

// Memory has a get and a set for each of these.
function accessor(type: Type): string {
  const wide: Record<string, string> = { rp_name: 'Name', uint64_t: 'Bits', int64_t: 'Whole' };
  return (type.kind === 'plain' && (accessors[type.name] ?? wide[type.name])) || 'Uint32';
}

function read(api: Api, type: Type, at: string): string {
  if (type.kind === 'array') {
    const element = read(api, type.of, `${at} + index * ${layoutOfType(api, type.of).size}`);
    return isText(type) ? `memory.getText(${at})` : `Array.from({ length: ${type.length} }, (_, index) => ${element})`;
  }
  const struct = structOf(api, type);
  return struct ? `${pascalCase(struct.name)}.read(memory, ${at})` : `memory.get${accessor(type)}(${at})`;
}

function write(api: Api, type: Type, at: string, value: string): string {
  if (type.kind === 'array') {
    const element = write(api, type.of, `${at} + index * ${layoutOfType(api, type.of).size}`, 'element');
    return isText(type)
      ? `memory.setText(${at}, ${value}, ${type.length})`
      : `atMost(${type.length}, ${value}).forEach((element, index) => ${element})`;
  }
  const struct = structOf(api, type);
  return struct
    ? `${pascalCase(struct.name)}.write(memory, ${at}, ${value})`
    : `memory.set${accessor(type)}(${at}, ${value})`;
}

function declareStruct(api: Api, struct: Struct): string {
  const name = pascalCase(struct.name);
  const layout = layoutOf(api, struct);
  const fields = layout.fields
    .filter((field) => !field.name.startsWith('padding'))
    .map((field) => ({ key: camelCase(field.name), type: field.type, at: `at + ${field.offset}` }));
  const writes = fields.map(
    ({ key, type, at }) => `    if (value.${key} !== undefined) ${write(api, type, at, `value.${key}`)};`,
  );
  return `export interface ${name} {
${fields.map(({ key, type }) => `  ${key}: ${fieldType(api, type)};`).join('\n')}
}
export const ${name}: Codec<${name}> = {
  size: ${layout.size},
  read: (memory, at) => ({
${fields.map(({ key, type, at }) => `    ${key}: ${read(api, type, at)},`).join('\n')}
  }),
  write(memory, at, value) {
${writes.join('\n')}
  },
};`;
}

function wasmType(type: Type): string {
  return isPlain(type, 'void')
    ? 'void'
    : ['rp_name', 'uint64_t', 'int64_t'].some((name) => isPlain(type, name))
      ? 'bigint'
      : 'number';
}

function callbacksOf(api: Api): { name: string; type: Type & { kind: 'function' } }[] {
  return api.structs.flatMap((struct) =>
    struct.fields.flatMap(({ name, type }) =>
      type.kind === 'function' ? [{ name: `${struct.name}_${name}`, type }] : [],
    ),
  );
}

export function typescriptSource(api: Api): string {
  const signature = (name: string, result: Type, parameters: Type[], names: string[] = []): string => {
    const list = parameters.map(
      (type, index) => `${camelCase(names[index] ?? 'argument' + index)}_: ${wasmType(type)}`,
    );
    return `  ${name}(${list.join(', ')}): ${wasmType(result)};`;
  };
  const callbacks = callbacksOf(api);
  return `// Generated from the public headers, which document everything here.
import { atMost, type Codec } from '../codec.js';

${api.constants.map(({ name, value }) => `export const ${name.slice(3)} = ${value};`).join('\n')}

${api.structs.map((struct) => declareStruct(api, struct)).join('\n\n')}

export interface Exports {
${api.calls
  .map(({ name, result, parameters }) =>
    signature(
      name,
      result,
      parameters.map(({ type }) => type),
      parameters.map(({ name }) => name),
    ),
  )
  .join('\n')}
  /** Each of these gives the function pointer that calls the callback of its name. */
${callbacks.map(({ name }) => `  ${name}(): number;`).join('\n')}
}

export interface Callbacks {
${callbacks.map(({ name, type }) => signature(name, type.result, type.parameters)).join('\n')}
}
`;
}

function cType(type: Type): string {
  return type.kind === 'plain' ? type.name : 'void *';
}

/** Built into the module: it fails to compile if a layout is wrong, and turns callbacks into function pointers. */
export function wasmGlueSource(api: Api): string {
  const checks = api.structs.flatMap((struct) => {
    const { size, fields } = layoutOf(api, struct);
    const facts = [
      `sizeof(${struct.name}) == ${size}`,
      ...fields.map(({ name, offset }) => `offsetof(${struct.name}, ${name}) == ${offset}`),
    ];
    return facts.map((fact) => `_Static_assert(${fact}, "the JavaScript layout is wrong");`);
  });
  const pointers = callbacksOf(api).map(
    ({ name, type }) => `__attribute__((import_module("host"), import_name("${name}")))
${cType(type.result)} host_${name}(${type.parameters.map(cType).join(', ')});
__attribute__((export_name("${name}"))) size_t ${name}(void) {
    return (size_t)host_${name};
}`,
  );
  return ['/* Generated from the public headers. */', '#include <riposte/riposte.h>', ...checks, ...pointers, ''].join(
    '\n',
  );
}
