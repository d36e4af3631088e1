// Writes the raw layer of each binding. Run from the project's root.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { readApi } from './api.ts';
import { csharpSource, layoutProbeSource } from './csharp.ts';
import { typescriptSource, wasmGlueSource } from './typescript.ts';

const api = readApi('include');
const files: Record<string, string> = {
  'bindings/js/src/generated/raw.ts': typescriptSource(api),
  'bindings/js/generated/glue.c': wasmGlueSource(api),
  'bindings/csharp/src/generated/Native.cs': csharpSource(api),
  'bindings/csharp/generated/layout.c': layoutProbeSource(api),
};
for (const [path, source] of Object.entries(files)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, source);
}
