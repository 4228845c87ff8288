import { resolve } from 'node:path'
import { InvalidArgumentError, program } from 'commander'
import type { CommonOptions } from './run-tool.ts'

/** The range is the tool's to check. */
function integer(value: string): number {
  if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.')
  return Number(value)
}

/** A leading `~` is left for the provider to expand. */
function folder(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('Give the path of a folder.')
  return /^~($|[/\\])/.test(value) ? value : resolve(value)
}

/** Loads the runtime only when a verb runs, so that help and usage errors are instant. */
async function run(tool: string, args: object, options: CommonOptions): Promise<void> {
  try {
    const { runTool } = await import('./run-tool.ts')
    await runTool(tool, args, options)
  } catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`)
    process.exitCode = 1
  }
}

program.name('dsh-search').description('Search your notes with the tools that a DeepSeek Harness agent uses.')

program
  .command('search')
  .description('find the lines of your notes that best match a query')
  .argument('<query...>', 'plain text; put -- before a query that starts with a dash')
  .option('--root <folder>', 'the notes folder (default: $NOTES_ROOT, else ~/notes)', folder)
  .option('--mode <mode>', '"ranked" for the best notes first, or "exact" for every line that holds the query')
  .option('--limit <count>', 'the most hits to show', integer)
  .option('--offset <count>', 'hits to pass over', integer)
  .option('--json', "print the tool's value as JSON")
  .action((words: string[], { root, json, ...args }: CommonOptions) =>
    run('note_search', { query: words.join(' '), ...args }, { root, json }),
  )

await program.parseAsync()
