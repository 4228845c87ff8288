import { withoutExtension } from '../walk/scope.ts'
import { parseHeadings } from './markdown.ts'
import { splitProperties } from './properties.ts'
import type { ParsedNote } from './types.ts'

export function parseNote(path: string, text: string): ParsedNote {
  const { properties, body } = splitProperties(text)
  const headings = parseHeadings(body)
  const fileName = withoutExtension(path.slice(path.lastIndexOf('/') + 1))
  const title = properties.get('title')?.[0] || headings.find(({ level }) => level === 1)?.text || fileName
  return {
    outline: { title, headings, names: [...new Set([fileName, title, ...(properties.get('aliases') ?? [])])] },
    tags: properties.get('tags') ?? [],
  }
}
