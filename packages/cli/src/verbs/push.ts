import type { PushOptions, PushReport } from '@dsh-search/profiles/push'
import { count } from '@dsh-search/search/presentation'
import type { Command } from 'commander'
import { addVerb, examples, type Options, toolArguments } from '../flags.ts'
import { clean, print, printError, printJson, printRemarks } from '../output/print.ts'
import { withProgress } from '../output/progress.ts'
import { forPeople, withSession } from '../session.ts'

type Flags = Options & Omit<PushOptions, 'provider' | 'onProgress'> & { readonly source?: string }

export function push(program: Command): void {
  addVerb(program, 'push', 'Mirror your notes into an OpenSearch index, for a team to search.')
    .requiredOption('--url <server>', 'The OpenSearch server.')
    .requiredOption('--index <name>', 'The index. It is created if it is missing.')
    .option('--vault <name>', "The name of these notes in the index. By default, their folder's.")
    .option('--link <template>', 'The URL of a hit, with {path}, or {page} for the path without its extension.')
    .option('--api-key-env <name>', 'The variable or DSH credential that holds user:password.')
    .option('--source <id>', 'The notes provider, if the profile has several.')
    .option('--dry-run', 'List what would change, and change nothing.')
    .option('--json', 'Print the report as JSON.')
    // A guessed flag, such as --api-key=… or -u…, would put the key in a CI log.
    .configureOutput({
      outputError: (text) =>
        printError(text.replace(/^error: /, '').replace(/^(unknown option '(?:--[^=']*|-.)).*'/, "$1'")),
    })
    .addHelpText(
      'after',
      examples(
        'push --root ~/handbook --url http://localhost:9200 --index team-notes --dry-run',
        "push --url http://localhost:9200 --index team-notes --vault handbook --link 'https://wiki.example.com/{page}'",
      ),
    )
    .action(async (flags: Flags) => {
      const report = await run(flags)
      if (flags.json) printJson(report)
      else printReport(report, flags)
      if (report.failed.length > 0)
        throw new Error(`${count(report.failed.length, 'change')} failed. Push again to retry.`)
    })
}

function run(flags: Flags): Promise<PushReport> {
  const { source, ...options } = toolArguments(flags)
  return withSession(flags, 'notes', async ({ ctx }) => {
    const { pushNotes } = await import('@dsh-search/profiles/push')
    // The whole vault streams through the heap, and by default V8 grows that by hundreds of megabytes of garbage.
    process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30')
    return withProgress(ctx, (show) =>
      pushNotes(ctx, { ...options, provider: source, onProgress: (progress) => show('Pushing', progress) }),
    ).catch(({ message, code }: NodeJS.ErrnoException) => {
      throw new Error(code === 'SEARCH_PROVIDER_AMBIGUOUS' ? `${message} Or give --source.` : forPeople(message, code))
    })
  })
}

function printReport(report: PushReport, { index, dryRun }: Flags): void {
  const { vault, added, updated, deleted, unchanged, skipped, failed } = report
  const changes = Object.entries({ add: added, update: updated, delete: deleted })
  const counts = `${added.length} added, ${updated.length} updated, ${deleted.length} deleted, ${unchanged} unchanged`
  if (dryRun) print(changes.flatMap(([verb, paths]) => paths.map((path) => clean(`${verb} ${path}`))))
  print([clean(`${dryRun ? 'Dry run of' : 'Pushed'} "${vault}" to ${index}: ${counts}.`)])
  printRemarks([
    ...skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
    ...failed.map(({ path, reason }) => `Failed ${path}: ${reason}`),
  ])
}
