import { existsSync } from 'node:fs'
import { join } from 'node:path'

/** conda-forge packages. */
export const PACKAGES = ['opensearch=3.5', 'meilisearch=1.5']

export const IS_ROOT = process.getuid?.() === 0

// OpenSearch refuses root and then runs as `nobody`, who may be unable to read root's clone.
export const PREFIX = IS_ROOT ? '/var/cache/dsh-search-servers' : join(import.meta.dirname, '../../../.servers')

/** Written last, so that an interrupted install, or one of other versions, does not count. */
export const MARKER = join(PREFIX, `installed-${PACKAGES.join('-')}`)

export const isInstalled = () => existsSync(MARKER)
