import {
  type InferValue,
  type ToolResult,
  type ValueSchemaSpec,
  validateJsonSchemaValue,
  valueSchemaSpecToJsonSchema,
} from '@deepseek-ai/dsh-tools'

/**
 * A result's `meta`: what DSH logs with it, and all that a card needs. Logs outlive this code, so a field may be added,
 * but any other change takes a new `version`, and readers pass over fields that they do not know.
 *
 * `undefined` for an error, or for `meta` that is absent or unknown. With no card, DSH shows the text.
 */
export function readMeta<const Spec extends ValueSchemaSpec>(
  spec: Spec,
  { isError, meta }: ToolResult,
): InferValue<Spec> | undefined {
  if (isError || validateJsonSchemaValue(valueSchemaSpecToJsonSchema(spec), meta, 'meta').length > 0) return undefined
  return meta as InferValue<Spec>
}
