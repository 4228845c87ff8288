import type { Context } from '@deepseek-ai/cordis'
import { count } from '@dsh-search/search/presentation'
import type { ConfigOptions } from '../flags.ts'
import { withProgress } from '../output/progress.ts'
import { statusLines } from '../output/status.ts'
import { type Session, withSession } from '../session.ts'
import { type Check, fault } from './check.ts'

/** What a source is asked when it has no note whose title could be the query. */
const PROBE = 'test'
const SAVED_WINS =
  'In DSH, and with --profile or --patch, a folder saved in Settings > Plugins wins over NOTES_ROOT and `root`.'

/** Checks the configuration, each source with one real query, and the tools. */
export async function checkSearch(options: ConfigOptions): Promise<Check[]> {
  const { profile, patch = [] } = options
  const layers = [profile === undefined ? 'The default bundle' : `DSH profile "${profile}"`, ...patch]
  return withSession(options, 'all', async (session) => {
    const checks: Check[] = [{ subject: 'Configuration', state: 'ok', details: [layers.join(' + ')] }]
    for (const id of sourceIds(session)) checks.push(await checkSource(session.ctx, id))
    // The note tools would only repeat their source's fault.
    return checks.some(({ state }) => state === 'fault') ? checks : [...checks, await checkTools(session)]
  }).catch((error) => [fault('Configuration', error)])
}

/** The registered providers, and those that a tool in use is told to search, which may be mistyped. */
function sourceIds({ ctx, fibers }: Session): Set<string> {
  const wanted = [...fibers.values()]
    .map(({ config }) => config ?? {})
    .filter(({ enabled = true, whenAvailable }) => enabled && (!whenAvailable || ctx.search.isAvailable(whenAvailable)))
    .flatMap(({ provider, providers }) => [provider, providers].flat())
  return new Set([...ctx.search.providerIds(), ...wanted.filter((id) => typeof id === 'string')])
}

async function checkSource(ctx: Context, provider: string): Promise<Check> {
  const subject = `Source ${provider}`
  try {
    const status = await withProgress(ctx, () => ctx.search.indexNotes({}, { provider })).catch((error) => {
      if (error.code !== 'SEARCH_UNSUPPORTED') throw error
    })
    if (status?.notes === 0) {
      const fix = `There is nothing to search. Point NOTES_ROOT, \`root\` or --root at your folder of notes. ${SAVED_WINS}`
      return { subject, state: 'fault', details: [...statusLines(status), fix] }
    }
    const newest = status && (await ctx.search.listNotes({ limit: 1 }, { provider })).notes[0]
    const query = newest?.title.slice(0, 60).trim() || PROBE
    const start = performance.now()
    const { hits, total = hits.length } = await ctx.search.search({ query, limit: 1 }, { provider })
    const outcome = `Searched for "${query}": ${count(total, 'hit')} in ${Math.round(performance.now() - start)} ms.`
    return { subject, state: 'ok', details: [...(status ? statusLines(status) : []), outcome] }
  } catch (error) {
    if ((error as { code?: string }).code !== 'SEARCH_PROVIDER_CONFIGURED_UNAVAILABLE') return fault(subject, error)
    return {
      subject,
      state: 'off',
      details: [
        "Not set up. A company's search needs ACME_SEARCH_URL, `url` in its row, or a URL in the web UI's Settings > Plugins.",
      ],
    }
  }
}

async function checkTools(session: Session): Promise<Check> {
  const names = session.ctx.tools.schemas().map(({ name }) => name)
  try {
    if (names.includes('note_list')) await session.call('note_list', { limit: 1 })
    return { subject: 'Tools', state: names.length > 0 ? 'ok' : 'off', details: [names.join(', ') || 'None is on.'] }
  } catch (error) {
    return fault('Tools', error)
  }
}
