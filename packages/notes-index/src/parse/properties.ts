import { FAILSAFE_SCHEMA, load } from 'js-yaml'
import { fold } from '../analyse/fold.ts'
import type { Properties } from './types.ts'

/** Each alias repeats a value, so their number bounds how much a small file can say. */
const MAX_YAML_ALIASES = 20
const FENCE_OPEN = /^\s*---[^\S\n]*\n/
const FENCE_CLOSE = /^(?:---|\.\.\.)[^\S\n]*$/m
const KEY_LINE = /^([^\s#:：-][^:：\n]{0,100})[:：]/m
const LOGSEQ_LINE = /(?:- )?[ \t]*([^\s:]+)::(?:[ \t]+([^\n]*))?(?:\n|$)/gy
/** To YAML a `#` starts a comment, but nobody means that in a list of tags. */
const TAGS_ENTRY = /^tags?:.*(?:\n[ \t-].*)*/im
/** Not the one that ends `C#`. */
const TAG_MARK = /(?<![\p{L}\p{N}])#(?=[^\s#])/gu
const TAGS_KEY = /^tags?$/
const ALIASES_KEY = /^alias(?:es)?$/

type Entries = [key: string, value: unknown][]

function loadEntries(yaml: string): Entries | undefined {
  try {
    const value = load(yaml, { schema: FAILSAFE_SCHEMA, json: true, maxAliases: MAX_YAML_ALIASES })
    return value && typeof value === 'object' && !Array.isArray(value) ? Object.entries(value) : undefined
  } catch {
    return undefined
  }
}

/** A slip in one entry, such as a colon in a title, must not cost the note its other properties. */
function loadEachEntry(yaml: string): Entries {
  return yaml.split(/\n(?=[^\s-])/).flatMap((entry): Entries => {
    const [start, key] = KEY_LINE.exec(entry) ?? []
    if (start === undefined) return []
    const value = entry.slice(start.length).replaceAll('\t', '  ')
    return [[key!, loadEntries(`value: ${value}`)?.[0]?.[1] ?? value]]
  })
}

function valuesOf(value: unknown): string[] {
  // Unquoted, `[[Note]]` is a list in a list.
  const asLink = (item: unknown): unknown =>
    Array.isArray(item) && typeof item[0] === 'string' ? `[[${item[0]}]]` : item
  const items = Array.isArray(value) ? value.map((item) => asLink(Array.isArray(item?.[0]) ? item[0] : item)) : [value]
  return items.flatMap((item) => (typeof item === 'string' && !/^(?:null|~)?$/.test(item.trim()) ? item.trim() : []))
}

/** People type several tags or aliases as one string. Spaces part tags only where neither commas nor a list do. */
function yamlValues(key: string, value: unknown): string[] {
  if (typeof value !== 'string') return valuesOf(value)
  if (ALIASES_KEY.test(key)) return valuesOf([value, ...value.split(/[,，]/)])
  if (TAGS_KEY.test(key) && !/[,，、;；]/.test(value)) return valuesOf(value.match(/\[\[[^[\]]+\]\]|[^\s[]+/g))
  return valuesOf(value)
}

/** Commas part a value, and each `[[page]]` or `#page` is a part. */
function logseqValues(key: string, value: string): string[] {
  const parts = value.replace(/(?:^|\s)#(?=\S)/g, ',').match(/\[\[[^[\]]+\]\]|[^,，[\s][^,，[]*/g) ?? []
  return [...new Set(valuesOf(TAGS_KEY.test(key) || ALIASES_KEY.test(key) ? parts : [value, ...parts]))]
}

function frontMatter(text: string): { entries: Entries; length: number } | undefined {
  const start = FENCE_OPEN.exec(text)?.[0].length
  const close = start === undefined ? null : FENCE_CLOSE.exec(text.slice(start))
  if (!close) return undefined
  const yaml = text
    .slice(start, start! + close.index)
    .replaceAll('\u00a0', ' ')
    .replace(TAGS_ENTRY, (entry) => entry.replace(/(?<=[^\s:,[-]) #(?=[^\s#])/g, ', ').replace(TAG_MARK, ''))
  // Without a key, the dashes are rules around ordinary text.
  if (!KEY_LINE.test(yaml.trimStart())) return undefined
  return { entries: loadEntries(yaml) ?? loadEachEntry(yaml), length: start! + close.index + close[0].length }
}

/** A note's front matter or leading Logseq properties, and its text with the front matter's lines left blank. */
export function splitProperties(text: string): { properties: Properties; body: string } {
  const { entries = [], length = 0 } = frontMatter(text) ?? {}
  const rest = text.slice(length)
  const properties = new Map<string, string[]>()
  for (const [typed, value] of entries) {
    const key = fold(typed).trim()
    properties.set(key, yamlValues(key, value))
  }
  for (const [, typed, value = ''] of rest.trimStart().matchAll(LOGSEQ_LINE)) {
    const key = fold(typed!)
    properties.set(key, logseqValues(key, value))
  }
  return { properties, body: text.slice(0, length).replace(/[^\n]+/g, '') + rest }
}
