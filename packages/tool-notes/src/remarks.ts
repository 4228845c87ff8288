import type { InferArgs, ParameterSchemaSpec } from '@deepseek-ai/dsh-tools'
import type { Remarks } from '@dsh-search/search'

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
