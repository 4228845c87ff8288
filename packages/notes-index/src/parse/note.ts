import { unescape as percentDecode } from 'node:querystring'
import { tagName } from '../analyse/keys.ts'
import { fileName } from '../walk/scope.ts'
import { findDay } from './dates.ts'
import { plainText, type References, scanInline } from './inline.ts'
import { parseMarkdown } from './markdown.ts'
import { splitProperties } from './properties.ts'
import type { ParsedNote } from './types.ts'

/** Longer than any title or date that is meant as one. */
const MAX_FIELD_LENGTH = 300

function distinct(values: Iterable<string>): string[] {
  return [...new Set(values)].filter(Boolean)
}

/** A tag has no spaces unless it is in `[[brackets]]`, so `a, b` and `a b` are both two tags. */
function splitTags(value: string): string[] {
  return value.match(/\[\[[^[\]]+\]\]|[^\s,，、;；"“”[\]]+/g) ?? []
}

export function parseNote(path: string, text: string): ParsedNote {
  const { properties, body } = splitProperties(text)
  const values = (...keys: string[]): string[] => keys.flatMap((key) => properties.get(key) ?? [])
  const fields = (...keys: string[]): string[] => values(...keys).map((value) => value.slice(0, MAX_FIELD_LENGTH))

  const references: References = { tags: new Set(), wikilinks: new Set(), links: new Set() }
  const { headings, tasks } = parseMarkdown(body, references)
  const inProperties = { ...references, tags: new Set<string>() }
  for (const list of properties.values()) for (const value of list) scanInline(value, inProperties)

  const name = fileName(path)
  // Logseq writes a page's `/` as `___`, and other reserved characters in percent form.
  const pageName = percentDecode(name.replaceAll('___', '/'))
  const title = fields('title')[0] || headings.find(({ level, text }) => level === 1 && text)?.text || name
  const aliases = fields('aliases', 'alias').flatMap((alias) =>
    [alias, ...alias.split(/[,，]/)].map((part) => plainText(part).trim()),
  )

  const dates = fields('date', 'created')
  const day = [...dates, name].map(findDay).find(Boolean) ?? 0
  const unclearDate = day ? undefined : (dates[0] ?? (findDay(name) === undefined ? name : undefined))

  return {
    properties,
    day,
    outline: {
      title,
      names: distinct([name, pageName, title, ...aliases]),
      headings,
      tags: distinct([...values('tags', 'tag').flatMap(splitTags), ...references.tags].map(tagName)),
      wikilinks: distinct(references.wikilinks),
      links: distinct(references.links),
      tasks,
      unclearDate,
    },
  }
}
