import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolDefinition } from '@deepseek-ai/dsh-tools'
import { checkArguments, type IndexRequest, SearchError } from '@dsh-search/search'
import { callTitle, resultCard, toMeta } from './card.ts'
import { type Jobs, startJob } from './job.ts'
import { progressLine, renderIndex } from './render.ts'
import { FOREGROUND_PARAMETERS, type NoteIndexArgs, PARAMETERS, type Status, VALUE } from './schema.ts'

export function noteIndexTool(ctx: Context, provider: string | undefined, offersBackground: boolean): ToolDefinition {
  const parameters = offersBackground ? PARAMETERS : FOREGROUND_PARAMETERS

  async function index(request: IndexRequest, signal: AbortSignal): Promise<Status> {
    const status = await ctx.search.indexNotes(request, { provider, signal })
    const { root, notes, skipped, location, bytes, freshness, notices } = status
    return {
      kind: 'status',
      root,
      notes,
      skipped: skipped.map(({ path, reason }) => ({ path, reason })),
      ...(location && { location }),
      bytes,
      freshness,
      ...(notices?.length && { notices: [...notices] }),
    }
  }

  return defineTool({
    name: 'note_index',
    description:
      "Report on the index of the user's notes: their folder, how many can be searched, and the files that cannot, with reasons. It waits until indexing is complete. " +
      'The other note tools keep the index fresh by themselves, so use this only when a note seems to be missing, or the user asks about the index or for a rebuild.',
    parameters,
    output: {
      schema: VALUE,
      render: (_args, value) => [{ type: 'text', text: renderIndex(value) }],
      presentationMeta: (_args, value) => toMeta(value),
    },
    isConcurrencySafe: ({ rebuild }) => !rebuild,
    async execute(args: NoteIndexArgs, { signal, agent }) {
      checkArguments(args, parameters)
      const { rebuild } = args
      if (!args.run_in_background) return index({ rebuild }, signal)
      const jobs: Jobs | undefined = ctx.get('jobs')
      if (!jobs) {
        throw new SearchError(
          'This host has no jobs service, so nothing can run in the background. Call note_index without run_in_background.',
          'SEARCH_UNSUPPORTED',
        )
      }
      // The job outlives the call, so a call that was stopped must not start one.
      signal.throwIfAborted()
      const jobId = startJob(jobs, {
        kind: 'note-index',
        label: callTitle(args),
        agent,
        work: async (stop, report) =>
          renderIndex(await index({ rebuild, onProgress: (progress) => report(progressLine(progress)) }, stop)),
      })
      return { kind: 'background' as const, jobId }
    },
    presentCall: (args) => ({ card: 'generic', kind: 'execute', title: callTitle(args) }),
    presentResult: (_args, result) => resultCard(result),
  })
}
