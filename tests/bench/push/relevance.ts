import { pushNotes } from '@dsh-search/opensearch-sync'
import { openNotes } from '../../support/runtime.ts'
import { openTeammate } from '../../support/team-index.ts'
import { openBm25 } from '../peers/bm25.ts'
import { ndcg } from '../relevance/ndcg.ts'
import { publicSets } from '../relevance/sets.ts'

const DEPTH = 10
const MAX_LOSS = 0.03
const TARGET_SETS = ['scifact', 'cmrc2018']
const SITE = 'https://notes.example/'

/** Prints nDCG through the `opensearch` preset beside plain BM25's, and returns whether the target is met. */
export async function measureRelevance(url: string, data: string): Promise<boolean> {
  const losses = new Map<string, number>()
  console.log('| Set | Queries | Pushed | BM25 |\n| --- | --- | --- | --- |')
  for (const { name, questions, open } of publicSets(data)) {
    using folder = open()
    await using notes = await openNotes({}, { config: { root: folder.path } })
    await pushNotes(notes.ctx, { url, index: name, link: `${SITE}{path}` })
    await using teammate = await openTeammate(url, name)
    await using bm25 = await openBm25(folder.path)
    let [ours, plain] = [0, 0]
    for (const { query, relevant } of questions) {
      const { hits } = await teammate.ctx.search.search({ query, limit: DEPTH }, { provider: 'acme' })
      ours +=
        ndcg(
          hits.map((hit) => hit.url.slice(SITE.length)),
          relevant,
          DEPTH,
        ) / questions.length
      plain += ndcg(await bm25.search(query, DEPTH), relevant, DEPTH) / questions.length
    }
    console.log(`| ${name} | ${questions.length} | ${ours.toFixed(3)} | ${plain.toFixed(3)} |`)
    losses.set(name, plain - ours)
  }
  return TARGET_SETS.every((name) => losses.get(name) <= MAX_LOSS)
}
