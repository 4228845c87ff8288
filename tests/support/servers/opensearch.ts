import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { tempFolder, writeFiles } from '../vault.ts'
import { IS_ROOT, PREFIX } from './installation.ts'
import { freePorts, spawnServer } from './process.ts'

const HOME = join(PREFIX, 'libexec/opensearch')
const NOBODY = 65534

async function spawnNode(folder: string, settings: object) {
  cpSync(join(HOME, 'config'), join(folder, 'config'), { recursive: true })
  const jvm = readFileSync(join(HOME, 'config/jvm.options'), 'utf8').replaceAll('logs/', `${folder}/`)
  writeFiles(folder, {
    'config/jvm.options': jvm,
    'config/opensearch.yml': JSON.stringify({
      'path.data': join(folder, 'data'),
      'path.logs': join(folder, 'logs'),
      'network.host': '127.0.0.1',
      // Otherwise a nearly full disk makes every index read-only.
      'cluster.routing.allocation.disk.threshold_enabled': false,
      ...settings,
    }),
  })
  if (IS_ROOT) await execa('chown', ['-R', `${NOBODY}:${NOBODY}`, folder])
  return spawnServer(join(HOME, 'bin/opensearch'), [], {
    cwd: folder,
    ...(IS_ROOT && { uid: NOBODY, gid: NOBODY }),
    env: {
      OPENSEARCH_JAVA_HOME: join(PREFIX, 'lib/jvm'),
      OPENSEARCH_JAVA_OPTS: '-Xms512m -Xmx512m',
      OPENSEARCH_PATH_CONF: join(folder, 'config'),
      OPENSEARCH_TMPDIR: folder,
    },
  })
}

/**
 * An empty cluster on loopback, without authentication. Use it with `await using`. The first node is the only cluster
 * manager and answers at `url`, so any other can be stopped. A start is slow: one node is shared by `useServers`.
 */
export async function startOpenSearch({ nodes: count = 1 } = {}) {
  await using stack = new AsyncDisposableStack()
  const ports = await freePorts(count * 2)
  const nodes = []
  for (let index = 0; index < count; index++) {
    const folder = stack.use(tempFolder()).path
    const name = `node-${index}`
    const node = await spawnNode(folder, {
      'node.name': name,
      'node.roles': index === 0 ? ['cluster_manager', 'data', 'ingest'] : ['data', 'ingest'],
      'http.port': ports[count + index],
      'transport.port': ports[index],
      'discovery.seed_hosts': [`127.0.0.1:${ports[0]}`],
      'cluster.initial_cluster_manager_nodes': ['node-0'],
    })
    nodes.push({ ...stack.use(node), name, url: `http://127.0.0.1:${ports[count + index]}` })
  }
  const health = `/_cluster/health?wait_for_nodes=${count}&wait_for_status=green&timeout=1s`
  await Promise.all(nodes.map((node) => node.ready(node.url + health)))
  const owned = stack.move()
  return { url: nodes[0].url, nodes, [Symbol.asyncDispose]: () => owned.disposeAsync() }
}
