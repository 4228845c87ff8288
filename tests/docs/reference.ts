// The generated parts of the manual, as Markdown.
import type Schema from '@deepseek-ai/schemastery'
import type { Row } from '@dsh-search/profiles'

interface JsonSchema {
  type?: string
  description?: string
  default?: unknown
  const?: unknown
  enum?: unknown[]
  items?: JsonSchema
  oneOf?: JsonSchema[]
  properties?: Record<string, JsonSchema>
  required?: string[]
}

interface Tool {
  name: string
  description: string
  parameters: JsonSchema
  output: { schema: JsonSchema }
}

const code = (text: string) => `\`${text}\``
const literal = (value: unknown) => (value === undefined ? '' : code(JSON.stringify(value)))
const prose = (text = '') => text.replaceAll('<', '&lt;')

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
  return [head, head.map(() => '---'), ...rows].map(line).join('\n')
}

function settingType(schema: Schema): string {
  const { min, max } = schema.meta
  if (schema.type === 'object') return 'object'
  return code(String(schema)) + (max === undefined ? '' : `, ${min ?? 0} to ${max}`)
}

/** An object whose keys have descriptions gets a row for each. */
function settingRows({ dict = {} }: Schema, prefix = ''): string[][] {
  return Object.entries(dict).flatMap(([key, schema]) => {
    const { default: fallback, description } = schema.meta
    const shown = schema.type === 'object' ? '' : literal(fallback)
    const inner = settingRows(schema, `${prefix}${key}.`).filter((row) => row.at(-1))
    return [[code(prefix + key), settingType(schema), shown, prose(description as string)], ...inner]
  })
}

export function settingsSection({ id, name, config, disabled }: Row, schema: Schema): string {
  const preset = Object.entries(config ?? {}).map(([key, value]) => code(`${key}: ${JSON.stringify(value)}`))
  const remarks = [
    `The plugin is ${code(name)}.`,
    preset.length > 0 && `The bundle sets ${preset.join(', ')}.`,
    disabled && 'The bundle leaves it disabled.',
  ]
  const settings = table(['Setting', 'Type', 'Default', 'Meaning'], settingRows(schema))
  return [`### ${code(id)}`, remarks.filter(Boolean).join(' '), settings].join('\n\n')
}

function fieldType(schema: JsonSchema): string {
  if (schema.items) return `list of ${fieldType(schema.items)}`
  return schema.enum?.map(literal).join(' or ') ?? (literal(schema.const) || String(schema.type))
}

function fields({ properties = {}, required = [] }: JsonSchema, prefix = ''): [string, JsonSchema][] {
  return Object.entries(properties).flatMap(([key, schema]) => [
    [code(prefix + key + (required.includes(key) ? '' : '?')), schema],
    ...fields(schema.items ?? schema, `${prefix}${key}${schema.items ? '[]' : ''}.`),
  ])
}

export function toolSection({ name, description, parameters, output }: Tool): string {
  const inputs = table(
    ['Argument', 'Type', 'Default', 'Meaning'],
    fields(parameters).map(([key, field]) => [key, fieldType(field), literal(field.default), prose(field.description)]),
  )
  const values = (output.schema.oneOf ?? [output.schema]).map((value) =>
    table(
      ['Value', 'Type', 'Meaning'],
      fields(value).map(([key, field]) => [key, fieldType(field), prose(field.description)]),
    ),
  )
  return [`### ${code(name)}`, prose(description), inputs, values.join('\n\nOr:\n\n')].join('\n\n')
}
