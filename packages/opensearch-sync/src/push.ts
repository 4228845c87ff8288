import type { Context } from '@deepseek-ai/cordis'
import { SearchError } from '@dsh-search/search'
import { applyPlan } from './apply.ts'
import { refuseCopy, refuseNamesake } from './identity.ts'
import { checkLink } from './link.ts'
import { checkIndex, createIndex } from './mapping.ts'
import { planPush } from './plan.ts'
import { connect } from './server.ts'
import { readStored, type Stored } from './stored.ts'
import { checkIndexName } from './target.ts'
import type { Problem, PushOptions, PushReport } from './types.ts'
import { documentId, vaultOf } from './vault.ts'

/**
 * Makes an OpenSearch index mirror a notes provider of `ctx.search`. All its state is in the documents, so a push that
 * is cut short is completed by the next. Rejects with a `SearchError`; single notes that fail are in the report.
 */
export async function pushNotes(ctx: Context, options: PushOptions): Promise<PushReport> {
  const { index, provider, link, dryRun } = options
  checkIndexName(index)
  if (link !== undefined) checkLink(link)
  await using server = await connect(ctx, options.url, options.apiKeyEnv)
  const exists = await checkIndex(server, index)

  const { root } = await ctx.search.indexNotes({}, { provider })
  const vault = vaultOf(root, options)
  const [inventory, stored] = await Promise.all([
    ctx.search.noteVersions({ provider }),
    exists ? readStored(server, index, vault) : new Map<string, Stored>(),
  ])
  if (inventory.notes.length === 0) {
    const message = `${root} holds no note that can be read, so nothing was pushed or deleted. Check that it is the right folder, and mounted.`
    throw new SearchError(message, 'SEARCH_ROOT_UNAVAILABLE')
  }

  const plan = planPush(inventory, stored, vault)
  if (exists && options.vault === undefined) {
    if (stored.size > 0) refuseNamesake(plan, vault)
    else await refuseCopy(server, index, plan, vault)
  }
  if (!exists && !dryRun) await createIndex(server, index)
  const failures = dryRun ? undefined : await applyPlan(ctx, { ...plan, server, vault, inventory }, options)

  const failed: Problem[] = []
  const made = (changes: readonly { path: string; key?: string }[]): string[] =>
    changes.flatMap(({ path, key = path }) => {
      const reason = failures?.get(documentId(vault, key))
      if (reason) failed.push({ path, reason })
      return reason ? [] : path
    })
  return {
    vault: vault.name,
    added: made(plan.writes.filter(({ old }) => !old)),
    updated: made(plan.writes.filter(({ old }) => old)),
    deleted: made(plan.deletions),
    unchanged: inventory.notes.length - plan.writes.length,
    skipped: inventory.skipped,
    failed,
  }
}
