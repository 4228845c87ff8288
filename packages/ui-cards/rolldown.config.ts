// Builds the two halves: the row that DSH loads, and the one script that it serves to the page.
import { readFileSync } from 'node:fs'
import { defineConfig } from 'rolldown'
import server from '../../rolldown.config.ts'
import manifest from './package.json' with { type: 'json' }

// The script holds a copy of valibot, so it carries valibot's licence.
const notice = `/*! Includes valibot.\n\n${readFileSync('node_modules/valibot/LICENSE.md', 'utf8')}*/`

export default defineConfig([
  server,
  {
    input: 'src/client/index.ts',
    // The page supplies these.
    external: ['react', 'react/jsx-runtime', '@deepseek-ai/dsh-client-ui-primitives'],
    platform: 'browser',
    moduleTypes: { '.css': 'text' },
    logLevel: 'warn',
    output: {
      file: 'dist/client.cjs',
      format: 'cjs',
      minify: true,
      // The page's loader takes a CommonJS factory, under the name of the row.
      postBanner: `window.__ModuleLoader__.load({ id: "${manifest.name}", factory(require) { const exports = {};`,
      postFooter: `return exports } })\n${notice}`,
    },
  },
])
