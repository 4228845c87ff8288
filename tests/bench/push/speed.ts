import { join } from 'node:path'
import { Client } from '@opensearch-project/opensearch'
import { execaNode } from 'execa'
import { isolatedEnv } from '../../support/host.ts'
import { REPOSITORY } from '../../support/install.ts'
import { tempFolder } from '../../support/vault.ts'

const ROUNDS = 3
const MIN_SPEED = 0.8
const MAX_MB = 400
const INDEX = 'speed'

/** The whole command, from launch to exit. */
async function push(url: string, root: string, home: string) {
  const args = ['push', '--root', root, '--url', url, '--index', INDEX, '--json']
  const { stdout, stderr, durationMs } = await execaNode(join(REPOSITORY, 'packages/cli/bin.js'), args, {
    nodeOptions: ['--require', join(import.meta.dirname, 'peak-memory.cjs')],
    env: isolatedEnv(home),
    extendEnv: false,
  })
  const { added, updated } = JSON.parse(stdout)
  return { ms: durationMs, mb: (Number(stderr.split('\n').at(-1)) * 1024) / 1e6, sent: added.length + updated.length }
}

/** Copies the pushed index, and returns a function that times a bulk load of the copy from memory. */
async function prepareBareLoad(client: Client) {
  const { mappings, settings } = (await client.indices.get({ index: INDEX })).body[INDEX]
  const documents = []
  for await (const { body } of client.helpers.scrollSearch({ index: INDEX, size: 1000, body: { sort: ['_doc'] } })) {
    for (const { _id, _source } of body.hits.hits) documents.push({ _id, json: JSON.stringify(_source) })
  }
  return async () => {
    const start = performance.now()
    await client.indices.create({ index: INDEX, body: { mappings, settings: { analysis: settings.index.analysis } } })
    const { successful } = await client.helpers.bulk({
      datasource: documents,
      onDocument: ({ _id, json }) => [{ index: { _index: INDEX, _id } }, json],
      refreshOnCompletion: INDEX,
    })
    return { ms: performance.now() - start, sent: successful }
  }
}

/** Prints the speed and memory of a push beside a bare bulk load, and returns whether the targets are met. */
export async function measureSpeed(url: string, root: string): Promise<boolean> {
  const client = new Client({ node: url, requestTimeout: 300_000 })
  using home = tempFolder()
  // This also warms the server's compiler and the page cache.
  const { sent: count } = await push(url, root, home.path)
  const bareLoad = await prepareBareLoad(client)
  const loads = {
    'Bare bulk load': bareLoad,
    'Push, notes indexed locally': () => push(url, root, home.path),
    async 'Push, no local index yet'() {
      using newHome = tempFolder()
      return await push(url, root, newHome.path)
    },
  }
  const runs = []
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, load] of Object.entries(loads)) {
      await client.indices.delete({ index: INDEX })
      const run = await load()
      if (run.sent !== count) throw new Error(`${name} sent ${run.sent} of ${count} documents.`)
      runs.push({ name, ...run })
    }
  }
  const idle = await push(url, root, home.path)
  if (idle.sent > 0) throw new Error(`A push of unchanged notes sent ${idle.sent} documents.`)

  const rows = Array.from(
    Map.groupBy(runs, ({ name }) => name),
    ([name, group]) => ({
      name,
      ms: group.map(({ ms }) => ms).sort((a, b) => a - b)[ROUNDS >> 1],
      mb: Math.max(...group.map(({ mb = 0 }) => mb)),
    }),
  )
  const [bare, warm] = rows
  const line = ({ name, ms, mb }, speed: string): string =>
    `| ${name} | ${(ms / 1000).toFixed(1)} s | ${speed} | ${mb ? `${mb.toFixed(0)} MB` : ''} |`
  console.log(`| ${count} notes | Time | Speed against the bare load | Peak memory |\n| --- | --- | --- | --- |`)
  for (const row of rows) console.log(line(row, `${((bare.ms / row.ms) * 100).toFixed(0)}%`))
  console.log(line({ name: 'Push, nothing changed', ...idle }, ''))
  await client.indices.forcemerge({ index: INDEX, max_num_segments: 1 })
  await client.indices.refresh({ index: INDEX })
  await client.indices.flush({ index: INDEX })
  const { size_in_bytes } = (await client.indices.stats({ index: INDEX })).body._all.primaries.store
  console.log(`The merged index takes ${(size_in_bytes / 1e6).toFixed(0)} MB.`)
  return bare.ms / warm.ms >= MIN_SPEED && rows.every(({ mb }) => mb < MAX_MB)
}
