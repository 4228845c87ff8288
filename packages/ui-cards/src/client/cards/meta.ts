// The parts of each tool's `meta` that the cards draw. It comes from logs that any version may have written, so
// unknown fields are passed over, and nothing here may become stricter. docs/web-ui.md gives the shape.
import * as v from 'valibot'

const text = v.string()
const number = v.number()
const version = v.literal(1)
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), [])

const REMARKS = v.object({
  skipped: list(v.object({ path: text, reason: text })),
  skippedCount: v.optional(number, 0),
  notices: list(text),
})

const HIT = v.object({
  url: text,
  path: v.optional(text),
  source: v.optional(text),
  title: v.optional(text),
  publishedAt: v.optional(text),
  line: v.optional(number),
  page: v.optional(number),
  heading: v.optional(text),
  snippet: v.optional(text),
  highlights: v.optional(v.array(v.tuple([number, number]))),
  match: v.optional(text),
})

const FILTERS = v.optional(v.record(text, v.unknown()))
const PAGE = { version, offset: number, total: number, filters: FILTERS, ...REMARKS.entries }

export const NOTE_SEARCH = v.object({ ...PAGE, query: text, mode: text, hits: v.array(HIT) })

export const KNOWLEDGE_SEARCH = v.object({
  version,
  query: text,
  results: v.array(HIT),
  truncated: v.boolean(),
  failures: list(v.object({ source: text, message: text })),
  ...REMARKS.entries,
})

export const NOTE_LIST = v.object({
  ...PAGE,
  tasks: v.optional(v.picklist(['open', 'done'])),
  notes: v.array(
    v.object({
      path: text,
      url: text,
      date: text,
      tags: v.array(text),
      tagCount: v.optional(number, 0),
      tasks: list(v.object({ line: number, text })),
      taskCount: v.optional(number, 0),
    }),
  ),
})

export const NOTE_READ = v.object({
  version,
  path: text,
  url: text,
  line: number,
  text,
  totalLines: number,
  next: v.optional(v.object({ line: number })),
  linkCount: number,
  backlinkCount: number,
})

export const NOTE_INDEX = v.variant('kind', [
  v.object({ version, kind: v.literal('status'), root: text, notes: number, ...REMARKS.entries }),
  v.object({ version, kind: v.literal('background'), jobId: text }),
])

export type Hit = v.InferOutput<typeof HIT>
export type Remarks = v.InferOutput<typeof REMARKS>
