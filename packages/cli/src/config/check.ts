import type { Plugin } from '@deepseek-ai/cordis'
import type { EntryOptions } from '@deepseek-ai/cordis-plugin-loader'

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'group', 'inject', 'intercept', 'isolate']

/** Throws for a wrong value, and for a wrong key of the row itself. `ctx.search` checks the keys of its `config`. */
export function checkRow(entry: EntryOptions, { Config }: Plugin): void {
  const wrong = Object.keys(entry).find((key) => !ROW_KEYS.includes(key))
  if (wrong !== undefined) throw new Error(`${wrong} is not a key of a row. Use one of: ${ROW_KEYS.join(', ')}.`)
  const result = Config?.['~standard'].validate(entry.config)
  if (result && 'issues' in result && result.issues) {
    throw new Error(result.issues.map(({ message }) => message).join('; '))
  }
}
