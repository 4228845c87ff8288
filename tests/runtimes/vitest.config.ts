import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import main from '../vitest.config.ts'

/** The assembled tests that need only the tool runtime. See `run`. */
export default defineConfig({
  root: join(import.meta.dirname, '..'),
  test: {
    testTimeout: main.test?.testTimeout,
    // The command brings its own runtime, so only the version of Node matters to it.
    include: ['{versions,acme,knowledge-search,note-*}.test.ts', ...(process.env.TOOL_RUNTIME ? [] : ['mcp.test.ts'])],
    // Those that start the whole host would only repeat the main run: it has its own runtime.
    testNamePattern: /^(?!.*\bin (DSH|the real host),)/,
    setupFiles: 'runtimes/swap-runtime.ts',
    // Node must load the built packages itself, as it does for users, or the swap would not reach their imports.
    server: { deps: { external: [/\/dist\//] } },
  },
})
