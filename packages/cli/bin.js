#!/usr/bin/env node
import module from 'node:module'
import envPaths from 'env-paths'

// npm only warns of `engines`, and an older Node would end in a stack trace.
const [major, minor] = process.versions.node.split('.').map(Number)
if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`error: dsh-search needs Node 22.19 or later, and this is ${process.versions.node}. Update Node.`)
  process.exit(2)
}

// Node's own choice is the shared temporary folder, where another user could plant code. Workers read the variable.
process.env.NODE_COMPILE_CACHE ??= envPaths('dsh-search').cache
module.enableCompileCache()
await import('./dist/main.js')
