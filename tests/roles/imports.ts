import { type Argument, parseSync, Visitor } from 'oxc-parser'

function constant(node: Argument | undefined): string | undefined {
  if (node?.type === 'Literal') return String(node.value)
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.raw
  return undefined
}

/** The modules and paths that a source file names; `undefined` is a computed import. Throws on a syntax error. */
export function importsOf(file: string, text: string): (string | undefined)[] {
  const { program, comments, errors } = parseSync(file, text)
  if (errors[0]) throw new Error(`${file} cannot be parsed: ${errors[0].message}`)
  const found: (string | undefined)[] = []
  const textOf = ({ start, end }: Argument): string => text.slice(start, end)
  const addSource = ({ source }: { source: Argument | null }): void => {
    if (source) found.push(constant(source))
  }
  const addConstant = (node: Argument | undefined): void => {
    const value = constant(node)
    if (value) found.push(value)
  }
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: ({ expression }) => addConstant(expression),
    TSModuleDeclaration: ({ id }) => {
      if (id.type === 'Literal') addConstant(id)
    },
    CallExpression: ({ callee, arguments: [first] }) => {
      const name = textOf(callee.type === 'CallExpression' ? callee.callee : callee)
      if (name === 'require' || (name === 'createRequire' && callee.type === 'CallExpression')) {
        found.push(constant(first))
      } else if (name === 'require.resolve' || name === 'import.meta.resolve') addConstant(first)
    },
    NewExpression: ({ callee, arguments: [path, base] }) => {
      if (textOf(callee) === 'URL' && base && textOf(base) === 'import.meta.url') addConstant(path)
    },
  }).visit(program)
  // Triple-slash references are comments to the parser.
  return [
    ...found,
    ...comments.flatMap(({ value }) => /^\/\s*<reference\s+(?:path|types)=["'](.+?)["']/.exec(value)?.[1] ?? []),
  ]
}
