// typescript-eslint needs TypeScript 6's API, so package.json gives that the name `typescript`. `tsc` is version 7.
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build*/', '**/dist/', '**/generated/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
);
