// Builds the two halves: the row that DSH loads, and the one script that it serves to the page.
import { defineConfig } from 'rolldown'
import server from '../../rolldown.config.ts'
import manifest from './package.json' with { type: 'json' }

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
      postFooter: 'return exports } })',
    },
  },
])
