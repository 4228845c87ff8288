import type { InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'

export const PARAMETERS = {
  note: {
    type: 'string',
    required: true,
    description:
      'A path as a search gave it, or a title, alias or [[wikilink]]. Add #heading to read only that section, as in "Manual#Cleaning".',
  },
  line: { type: 'integer', description: 'The line to start at, counted from 1 in the whole note.' },
  limit: { type: 'integer', description: 'The most lines to return. By default, as many as fit.' },
  column: { type: 'integer', description: 'Only to go on inside a very long line, as the last result says.' },
} as const satisfies ParameterSchemaSpec

const POSITION = { line: { type: 'integer', required: true }, column: { type: 'integer' } } as const
const PATHS = { type: 'array', required: true, items: { type: 'string' } } as const

export const VALUE = {
  type: 'object',
  additionalProperties: false,
  properties: {
    path: { type: 'string', required: true, description: 'Relative to the notes folder, with "/".' },
    url: { type: 'string', required: true, description: "The note's file: URL." },
    title: { type: 'string', required: true },
    ...POSITION,
    text: { type: 'string', required: true, description: 'From line and column on, without line numbers.' },
    totalLines: { type: 'integer', required: true },
    pages: {
      type: 'array',
      items: {
        type: 'object',
        additionalProperties: false,
        properties: { page: { type: 'integer', required: true }, line: POSITION.line },
      },
      description: 'In a PDF: each page that the text is on, with the first of its lines in the text.',
    },
    next: {
      type: 'object',
      additionalProperties: false,
      properties: POSITION,
      description: 'Where to go on, if the note or section has more.',
    },
    links: { ...PATHS, description: 'The notes that this one links to.' },
    backlinks: { ...PATHS, description: 'The notes that link to this one.' },
  },
} as const satisfies ValueSchemaSpec

/** See `readMeta` before changing it. The lists hold the links that the model was shown, and the counts cover all. */
export const META = {
  type: 'object',
  additionalProperties: true,
  properties: {
    version: { type: 'integer', required: true, const: 1 },
    ...VALUE.properties,
    linkCount: { type: 'integer', required: true },
    backlinkCount: { type: 'integer', required: true },
  },
} as const satisfies ValueSchemaSpec

export type NoteReadValue = InferValue<typeof VALUE>
export type NoteReadMeta = InferValue<typeof META>
