import type { InferArgs, InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import { REMARKS } from '../remarks.ts'

export const FOREGROUND_PARAMETERS = {
  rebuild: {
    type: 'boolean',
    default: false,
    description: 'Throw the index away and read every note again. The notes are not touched.',
  },
} as const satisfies ParameterSchemaSpec

export const PARAMETERS = {
  ...FOREGROUND_PARAMETERS,
  run_in_background: {
    type: 'boolean',
    default: false,
    description: 'Return a job id at once. Get progress and the report with job_output; stop it with job_kill.',
  },
} as const satisfies ParameterSchemaSpec

const STATUS = {
  type: 'object',
  additionalProperties: false,
  properties: {
    kind: { type: 'string', required: true, const: 'status' },
    root: { type: 'string', required: true, description: 'The absolute path of the notes.' },
    notes: { type: 'integer', required: true, description: 'How many notes can be searched.' },
    skipped: { ...REMARKS.skipped, required: true, description: 'Every file that cannot.' },
    location: { type: 'string', description: "The index's file. Absent if it is kept in memory." },
    bytes: { type: 'integer', required: true, description: "The index's size." },
    freshness: { type: 'string', required: true, enum: ['watch', 'walk'], description: 'How edits are noticed.' },
    notices: REMARKS.notices,
  },
} as const satisfies ValueSchemaSpec

const BACKGROUND = {
  type: 'object',
  additionalProperties: false,
  properties: {
    kind: { type: 'string', required: true, const: 'background' },
    jobId: { type: 'string', required: true },
  },
} as const satisfies ValueSchemaSpec

export const VALUE = { oneOf: [STATUS, BACKGROUND] } as const satisfies ValueSchemaSpec

const VERSION = { type: 'integer', required: true, const: 1 } as const

/** See `readMeta` before changing it. `skipped` has only the files that the model was shown. */
export const META = {
  oneOf: [
    {
      type: 'object',
      additionalProperties: true,
      properties: { version: VERSION, ...STATUS.properties, skippedCount: { type: 'integer', required: true } },
    },
    { type: 'object', additionalProperties: true, properties: { version: VERSION, ...BACKGROUND.properties } },
  ],
} as const satisfies ValueSchemaSpec

export type NoteIndexArgs = InferArgs<typeof PARAMETERS>
export type NoteIndexValue = InferValue<typeof VALUE>
export type NoteIndexMeta = InferValue<typeof META>
export type Status = InferValue<typeof STATUS>
