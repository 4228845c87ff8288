import { createRequire } from 'node:module'
import { Command, CommanderError } from 'commander'

import { EXIT } from './exit.ts'
import { examples } from './flags.ts'
import { printError } from './output/print.ts'
import { doctor } from './verbs/doctor.ts'
import { index } from './verbs/index.ts'
import { list } from './verbs/list.ts'
import { mcp } from './verbs/mcp.ts'
import { push } from './verbs/push.ts'
import { read } from './verbs/read.ts'
import { search } from './verbs/search.ts'

function fail(error: unknown): void {
  if (!(error instanceof CommanderError)) printError(error instanceof Error ? error.message : String(error))
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.found : EXIT.error
}

// A reader such as `head` may leave early. Ctrl-C needs no handler: the index's commits are atomic.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(error)
    process.exit()
  })
}

const program = new Command('dsh-search')
  .description('Search your notes with the tools that a DeepSeek Harness (DSH) agent uses.')
  .version(createRequire(import.meta.url)('../package.json').version)
  .exitOverride()
  .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, '')) })
  .addHelpText(
    'after',
    `${examples('search what did we decide about caching --root ~/vault', 'list --tasks open', 'doctor --profile web', 'search --help')}

Exit status: ${EXIT.found} if something was found, ${EXIT.nothing} if nothing was, ${EXIT.error} on an error.`,
  )
for (const addVerb of [search, list, read, index, push, doctor, mcp]) addVerb(program)

try {
  if (process.argv.slice(2).some((word) => ['help', '--help', '-h'].includes(word))) {
    const { describeFlags } = await import('./help.ts')
    await describeFlags(program)
  }
  await program.parseAsync()
} catch (error) {
  fail(error)
}
