import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import { fold } from '../analyse/fold.ts'

/** Values by folded key. Each is as typed: `1848` and `2023-02-14` stay text. */
export type Properties = ReadonlyMap<string, readonly string[]>

/** Each alias repeats a value, so their number bounds how much a small file can say. */
const MAX_YAML_ALIASES = 20
const FRONT_MATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/

/** A note's front matter, and its text with that replaced by blank lines. */
export function splitProperties(text: string): { properties: Properties; body: string } {
  const [block, yaml] = FRONT_MATTER.exec(text) ?? []
  const properties = new Map<string, string[]>()
  if (block === undefined) return { properties, body: text }
  try {
    for (const [key, value] of Object.entries(
      load(yaml!, { schema: FAILSAFE_SCHEMA, json: true, maxAliases: MAX_YAML_ALIASES }) as object,
    )) {
      properties.set(
        fold(key),
        [value].flat().filter((item) => typeof item === 'string' && item),
      )
    }
  } catch {
    // The note stays searchable by its text.
  }
  return { properties, body: block.replace(/[^\n]+/g, '') + text.slice(block.length) }
}
