import type { Context } from '@deepseek-ai/cordis'
import { SearchError } from './errors.ts'

/** The part of a Schemastery schema that names an object's keys. */
interface Schema {
  readonly type?: string
  readonly dict?: Record<string, Schema>
}

/**
 * Keeps a plugin that injects `search` from starting with a key that its `Config` lacks. Schemastery lets such a key
 * pass, and a mistyped `exclude` would show the model the notes that it was meant to hide.
 */
export function refuseUnknownKeys(ctx: Context): void {
  ctx.on(
    'internal/config',
    function (_written, next) {
      const config: unknown = next()
      if ('search' in this.inject) checkKeys(config, this.runtime?.Config as Schema | undefined, 'config', this.name)
      return config
    },
    // First in the chain, so that `next` includes the loader's evaluation of `!!js`.
    { global: true, prepend: true },
  )
}

function checkKeys(value: unknown, { type, dict }: Schema = {}, path: string, plugin: string): void {
  if (type !== 'object' || !dict || typeof value !== 'object' || value === null || Array.isArray(value)) return
  for (const [key, inner] of Object.entries(value)) {
    if (!Object.hasOwn(dict, key)) {
      throw new SearchError(
        `${path}.${key} is not a setting of ${plugin}. Use one of: ${Object.keys(dict).join(', ')}.`,
        'SEARCH_INVALID_CONFIG',
      )
    }
    checkKeys(inner, dict[key], `${path}.${key}`, plugin)
  }
}
