// Where fields lie in a 32-bit WebAssembly memory.
import type { Api, Member, Struct, Type } from './api.ts';

export interface Layout {
  size: number;
  alignment: number;
  fields: (Member & { offset: number })[];
}

const sizes: Record<string, number> = { char: 1, uint8_t: 1, int64_t: 8, uint64_t: 8, double: 8, rp_name: 8 };

function roundUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

export function layoutOfType(api: Api, type: Type): Layout {
  if (type.kind === 'array') {
    const element = layoutOfType(api, type.of);
    return { ...element, size: element.size * type.length };
  }
  const struct = api.structs.find(({ name }) => type.kind === 'plain' && name === type.name);
  const size = (type.kind === 'plain' && sizes[type.name]) || 4;
  return struct ? layoutOf(api, struct) : { size, alignment: size, fields: [] };
}

export function layoutOf(api: Api, struct: Struct): Layout {
  let end = 0;
  let alignment = 1;
  const fields = struct.fields.map((field) => {
    const inner = layoutOfType(api, field.type);
    const offset = roundUp(end, inner.alignment);
    end = offset + inner.size;
    alignment = Math.max(alignment, inner.alignment);
    return { ...field, offset };
  });
  return { size: roundUp(end, alignment), alignment, fields };
}
