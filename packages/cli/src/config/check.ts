import type { Plugin } from '@deepseek-ai/cordis'
import type { EntryOptions } from '@deepseek-ai/cordis-plugin-loader'

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'group', 'inject', 'intercept', 'isolate']

/** The part of a Schemastery schema that names an object's keys. */
interface Schema {
  readonly type?: string
  readonly dict?: Record<string, Schema>
}

/** Throws for a wrong value, and for a wrong key, which DSH would pass over in silence. */
export function checkRow(entry: EntryOptions, { Config }: Plugin): void {
  checkKeys(entry, ROW_KEYS, '')
  if (!Config) return
  checkConfig(entry.config, Config as Schema, 'config.')
  const result = Config['~standard'].validate(entry.config)
  if ('issues' in result && result.issues) throw new Error(result.issues.map(({ message }) => message).join('; '))
}

function checkConfig(value: unknown, { type, dict }: Schema, prefix: string): void {
  if (type !== 'object' || !dict || typeof value !== 'object' || value === null || Array.isArray(value)) return
  checkKeys(value, Object.keys(dict), prefix)
  for (const [key, inner] of Object.entries(value)) checkConfig(inner, dict[key]!, `${prefix}${key}.`)
}

function checkKeys(value: object, known: readonly string[], prefix: string): void {
  const wrong = Object.keys(value).find((key) => !known.includes(key))
  if (wrong !== undefined) throw new Error(`${prefix}${wrong} is not a setting. Use one of: ${known.join(', ')}.`)
}
