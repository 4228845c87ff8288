import { setTimeout } from 'node:timers/promises'
import { pushNotes } from '@dsh-search/opensearch-sync'
import { Client } from '@opensearch-project/opensearch'
import { openNotes } from '../../support/runtime.ts'
import { startOpenSearch } from '../../support/servers/opensearch.ts'
import { openTeammate } from '../../support/team-index.ts'

const INDEX = 'failover'
const NOTES = 1000
const PHASE_MS = 10_000
const SEARCHERS_PER_NODE = 2

/** Kills one of two nodes during searches of both. Returns whether each search was right or named its failure. */
export async function tryFailover(): Promise<boolean> {
  await using cluster = await startOpenSearch({ nodes: 2 })
  const client = new Client({ node: cluster.url })
  // With two shards, each node has a primary.
  const template = { settings: { number_of_shards: 2, number_of_replicas: 1 } }
  await client.indices.putIndexTemplate({ name: INDEX, body: { index_patterns: [INDEX], template } })
  await using notes = await openNotes(
    Object.fromEntries(Array.from({ length: NOTES }, (_, at) => [`n${at}.md`, `word${at}`])),
  )
  await pushNotes(notes.ctx, { url: cluster.url, index: INDEX })
  await client.cluster.health({ index: INDEX, wait_for_status: 'green' })

  const outcomes: string[] = []
  let phase = 'before'
  async function searchThrough({ name, url }): Promise<void> {
    await using teammate = await openTeammate(url, INDEX)
    for (let at = 0; phase !== 'over'; at = (at + 1) % NOTES) {
      const began = phase
      const { value, text } = await teammate.call('knowledge_search', { query: `word${at}` })
      const isRight = value?.results[0]?.title === `n${at}`
      const named = value?.failures?.[0]?.code ?? (text.includes('partial') && 'partial reply')
      outcomes.push(`${name} | ${began} | ${isRight ? 'right answer' : named || 'SILENTLY WRONG'}`)
      await setTimeout(10)
    }
  }
  const searchers = cluster.nodes.flatMap((node) =>
    Array.from({ length: SEARCHERS_PER_NODE }, () => searchThrough(node)),
  )
  await setTimeout(PHASE_MS)
  phase = 'after'
  await cluster.nodes[1].stop()
  await setTimeout(PHASE_MS)
  phase = 'over'
  await Promise.all(searchers)

  console.log('| Asked | Began before or after node-1 was killed | Outcome | Searches |\n| --- | --- | --- | --- |')
  for (const [outcome, { length }] of Map.groupBy(outcomes.sort(), String)) console.log(`| ${outcome} | ${length} |`)
  return !outcomes.some((outcome) => outcome.includes('SILENTLY'))
}
