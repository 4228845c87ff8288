import { configDefaults, defineConfig } from 'vitest/config'

const NEEDS_SERVERS = '**/*backends.test.ts'

export default defineConfig({
  test: {
    // Many of these tests start real processes, on machines with few cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'main', exclude: [...configDefaults.exclude, NEEDS_SERVERS] } },
      {
        extends: true,
        test: { name: 'servers', include: [NEEDS_SERVERS], globalSetup: 'support/servers/global-setup.ts' },
      },
    ],
  },
})
