import { tagName } from '../analyse/keys.ts'
import { fileName } from '../walk/file-names.ts'
import { findDay } from './dates.ts'
import { plainText, type References, scanInline } from './inline.ts'
import { journalName, pageName } from './logseq.ts'
import { parseMarkdown } from './markdown.ts'
import { splitProperties } from './properties.ts'
import type { ParsedNote } from './types.ts'

/** Longer than any title or date that is meant as one. */
const MAX_FIELD_LENGTH = 300

function distinct(values: Iterable<string>): string[] {
  return [...new Set(values)].filter(Boolean)
}

function splitTags(value: string): string[] {
  return value.match(/\[\[[^[\]]+\]\]|[^\s,，、;；"“”[\]][^,，、;；"“”[\]]*/g) ?? []
}

export function parseNote(path: string, text: string): ParsedNote {
  const { properties, body } = splitProperties(text)
  const values = (...keys: string[]): string[] => keys.flatMap((key) => properties.get(key) ?? [])
  const fields = (...keys: string[]): string[] => values(...keys).map((value) => value.slice(0, MAX_FIELD_LENGTH))

  const references: References = { tags: new Set(), wikilinks: new Set(), links: new Set() }
  const { headings, tasks, title: heading } = parseMarkdown(body, references, /\.txt$/i.test(path))
  const inProperties = { ...references, tags: new Set<string>() }
  for (const list of properties.values()) for (const value of list) scanInline(value, inProperties)

  const name = fileName(path)
  const page = pageName(name)
  const title = fields('title')[0] || heading || page
  const aliases = fields('aliases', 'alias').map(plainText)

  const dates = fields('date', 'created')
  const day = [...dates, name].map(findDay).find(Boolean) ?? 0
  const unclearDate = day ? undefined : (dates[0] ?? (findDay(name) === undefined ? name : undefined))

  return {
    properties,
    day,
    outline: {
      title,
      names: distinct([name, page, journalName(path), title, ...aliases]),
      headings,
      tags: distinct([...values('tags', 'tag').flatMap(splitTags), ...references.tags].map(tagName)),
      wikilinks: distinct(references.wikilinks),
      links: distinct(references.links),
      tasks,
      unclearDate,
    },
  }
}
