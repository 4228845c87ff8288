import { defineConfig } from 'vitest/config'

// Many of these tests start real processes, on machines with few cores.
export default defineConfig({ test: { testTimeout: 120_000, hookTimeout: 120_000 } })
