// Makes a test process load the tool runtime that TOOL_RUNTIME names, in place of the workspace's.
import { readFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
import { pathToFileURL } from 'node:url'

const version = process.env.TOOL_RUNTIME
const STORE = pathToFileURL(`${import.meta.dirname}/node_modules/`).href

if (version) {
  const manifest = pathToFileURL(`${import.meta.dirname}/${version}/package.json`)
  const { dependencies } = JSON.parse(readFileSync(manifest, 'utf8'))
  registerHooks({
    resolve(specifier, context, next) {
      if (!Object.hasOwn(dependencies, specifier)) return next(specifier, context)
      const resolved = next(specifier, { ...context, parentURL: manifest.href })
      // Node looks in the folders above, where the workspace's copy is.
      if (!resolved.url.startsWith(STORE)) throw new Error(`${specifier} is not installed for ${version}.`)
      return resolved
    },
  })
}
