import { resolve } from 'node:path'
import { type Command, InvalidArgumentError, Option } from 'commander'

/** The options that every verb takes. */
export interface ConfigOptions {
  readonly root?: string
  readonly profile?: string
  readonly patch?: readonly string[]
}

export interface Options extends ConfigOptions {
  readonly json?: boolean
}

/** The range is the tool's to check. */
export function integer(value: string): number {
  if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.')
  return Number(value)
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value]
}

/** A leading `~` is left for the provider to expand. */
function folder(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('Give the path of a folder.')
  return /^~($|[/\\])/.test(value) ? value : resolve(value)
}

/** A flag that sets a tool's parameter. The tool owns its description, its choices and its default. */
export class ToolFlag extends Option {
  readonly tool: string
  readonly #parameter: string

  constructor(tool: string, parameter: string, flags: string) {
    super(flags)
    this.tool = tool
    this.#parameter = parameter
  }

  override attributeName(): string {
    return this.#parameter
  }
}

/** By parameter: the flag, and how to parse a value that is not plain text. */
export type Flags = Record<string, readonly [flags: string, parse?: typeof integer | typeof repeated]>

export const FILTERS: Flags = {
  folder: ['--folder <folder>'],
  tags: ['--tag <tag>', repeated],
  properties: ['--property <key[=value]>', repeated],
  after: ['--after <day>'],
  before: ['--before <day>'],
}

export const PAGING: Flags = { limit: ['-n, --limit <count>', integer], offset: ['--offset <count>', integer] }

export function addToolFlags(command: Command, tool: string, flags: Flags): Command {
  for (const [parameter, [spelling, parse]] of Object.entries(flags)) {
    const flag = new ToolFlag(tool, parameter, spelling)
    command.addOption(parse ? flag.argParser(parse as (value: string) => unknown) : flag)
  }
  return command.option('--json', "Print the tool's value as JSON.")
}

/** Adds a verb with the options of `ConfigOptions`. */
export function addVerb(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .optionsGroup('Configuration:')
    .option(
      '--root <folder>',
      'The notes folder. By default the configured one, else $NOTES_ROOT, else ~/notes.',
      folder,
    )
    .option('--profile <name>', 'Use the configuration and credentials of this DSH profile.')
    .option('--patch <file>', 'Apply a DSH patch file. May be repeated.', repeated)
    .optionsGroup('Options:')
}

/** The end of a verb's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  dsh-search ${line}`).join('\n')}`
}

/** What is left of a verb's options for its tool. */
export function toolArguments<Given extends Options>({
  root,
  profile,
  patch,
  json,
  ...args
}: Given): Omit<Given, keyof Options> {
  return args
}
