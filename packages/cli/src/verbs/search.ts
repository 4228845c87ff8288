import type { KnowledgeSearchValue, NoteSearchValue } from '@dsh-search/profiles'
import { failureLines } from '@dsh-search/search/presentation'
import { type Command, Option } from 'commander'
import { EXIT } from '../exit.ts'
import { addToolFlags, addVerb, examples, FILTERS, type Options, PAGING, repeated, toolArguments } from '../flags.ts'
import { hitLines, legend, resultLines } from '../output/hits.ts'
import { nextPage, printPage } from '../output/page.ts'
import { printError } from '../output/print.ts'
import { withProgress } from '../output/progress.ts'
import { type Session, withSession } from '../session.ts'

interface SearchOptions extends Options {
  readonly limit?: number
  readonly offset?: number
  readonly all?: boolean
  readonly source?: readonly string[]
}

const NOTES_ONLY = ['mode', 'offset', ...Object.keys(FILTERS)]

export function search(program: Command): void {
  const verb = addVerb(program, 'search', 'Find the lines of your notes that best match a query.')
  addToolFlags(verb, 'note_search', { mode: ['--mode <mode>'], ...PAGING, ...FILTERS })
    .argument('<query...>', 'Plain text. Put -- before a query that starts with a dash.')
    .addOption(new Option('--all', "Search every source, such as your company's.").conflicts([...NOTES_ONLY, 'source']))
    .addOption(
      new Option('--source <id>', 'Search this source. May be repeated.').argParser(repeated).conflicts(NOTES_ONLY),
    )
    .addHelpText(
      'after',
      examples(
        'search what did we decide about caching',
        'search 缓存雪崩 --tag reading --after 2026-01-01',
        'search TODO --mode exact --limit 100 | cut -d: -f1',
        'search expense policy --all --profile web',
      ),
    )
    .action((words: string[], options: SearchOptions) => {
      const query = words.join(' ')
      return options.all || options.source
        ? withSession(options, 'all', (session) => searchSources(session, query, options))
        : withSession(options, 'notes', (session) => searchNotes(session, query, options))
    })
}

async function searchNotes(session: Session, query: string, options: SearchOptions): Promise<void> {
  const answer = await session.call<NoteSearchValue>('note_search', { query, ...toolArguments(options) })
  const { hits, total } = answer.value
  const footer = [...legend(hits), ...nextPage(hits.length, total, options.offset)]
  printPage(answer, { lines: hitLines(hits), footer }, options)
}

async function searchSources(
  session: Session,
  query: string,
  { all, source, ...options }: SearchOptions,
): Promise<void> {
  if (!session.ctx.tools.get('knowledge_search')) {
    throw new Error(
      `${all ? '--all' : '--source'} needs a source beside your notes. Set ACME_SEARCH_URL, or give a --profile or --patch that has one.`,
    )
  }
  const args = { query, ...toolArguments(options), ...(source && { sources: source }) }
  let answer = await session.call<KnowledgeSearchValue>('knowledge_search', args)
  if (await finishIndexing(session, answer.value)) answer = await session.call('knowledge_search', args)
  const { results, truncated, failures } = answer.value
  const footer = [...legend(results), ...(truncated ? ['There are more: use a higher --limit, or more words.'] : [])]
  printPage(answer, { lines: resultLines(results), footer }, options)
  // Like grep with a file that it cannot read: the other results are printed, and the status is an error.
  for (const line of failureLines(failures)) printError(line)
  if (failures) process.exitCode = EXIT.error
}

/** Waits for the index of each source that was too slow to answer, and says whether there was such an index. */
async function finishIndexing({ ctx }: Session, { failures = [] }: KnowledgeSearchValue): Promise<boolean> {
  const late = failures.filter(({ code }) => code === 'SEARCH_INDEX_BUILDING' || code === 'SEARCH_DEADLINE_EXCEEDED')
  // A source that holds no notes rejects, and keeps its failure.
  const outcomes = await withProgress(ctx, () =>
    Promise.allSettled(late.map(({ source }) => ctx.search.indexNotes({}, { provider: source }))),
  )
  return outcomes.some(({ status }) => status === 'fulfilled')
}
