import type { InferArgs, ParameterSchemaSpec } from '@deepseek-ai/dsh-tools'
import type { Remarks } from '@dsh-search/search'
import { remarks } from '@dsh-search/search/presentation'

export const REMARKS = {
  skipped: {
    type: 'array',
    description: 'The first files that could not be searched.',
    items: {
      type: 'object',
      additionalProperties: false,
      properties: { path: { type: 'string', required: true }, reason: { type: 'string', required: true } },
    },
  },
  skippedCount: { type: 'integer' },
  notices: { type: 'array', items: { type: 'string' } },
} as const satisfies ParameterSchemaSpec

/** DSH refuses a value with an undeclared or `undefined` property, so each field is copied only if it is there. */
export function remarksOf({
  skipped = [],
  skippedCount = skipped.length,
  notices,
}: Remarks): InferArgs<typeof REMARKS> {
  return {
    ...(skippedCount > 0 && { skipped: skipped.map(({ path, reason }) => ({ path, reason })), skippedCount }),
    ...(notices?.length && { notices: [...notices] }),
  }
}

/** The lines that qualify a result. The count of skipped files, which comes last, says where to see them. */
export function remarkLines(value: Remarks): string[] {
  const lines = remarks(value)
  const { skipped = [], skippedCount = skipped.length } = value
  return skippedCount > 0 ? [...lines.slice(0, -1), `${lines.at(-1)} note_index lists the skipped files.`] : lines
}
