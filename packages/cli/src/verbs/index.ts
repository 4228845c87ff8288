import type { IndexStatus } from '@dsh-search/search'
import type { Command } from 'commander'
import { addToolFlags, addVerb, examples, type Options, toolArguments } from '../flags.ts'
import { clean, print, printJson } from '../output/print.ts'
import { statusLines } from '../output/status.ts'
import { withSession } from '../session.ts'

export function index(program: Command): void {
  const verb = addVerb(program, 'index', 'Bring the index up to date, and report on it. Searching does this by itself.')
  addToolFlags(verb, 'note_index', { rebuild: ['--rebuild'] })
    .addHelpText('after', examples('index --root ~/vault', 'index --rebuild'))
    .action((options: Options) =>
      withSession(options, 'notes', async (session) => {
        const { value } = await session.call<IndexStatus>('note_index', toolArguments(options))
        if (options.json) printJson(value)
        else print(statusLines(value).map(clean))
      }),
    )
}
