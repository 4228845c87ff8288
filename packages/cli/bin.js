#!/usr/bin/env node
import { enableCompileCache } from 'node:module'
import envPaths from 'env-paths'

// Node's own choice is the shared temporary folder, where another user could plant code. Workers read the variable.
process.env.NODE_COMPILE_CACHE ??= envPaths('dsh-search').cache
enableCompileCache()
await import('./dist/main.js')
