// Preloaded into every thread: each disk looks like NFS, where the engine does not trust a watcher. It is JavaScript,
// so that the engine's workers do not pay for stripping types.
const fs = require('node:fs')

const NFS_SUPER_MAGIC = 0x6969
const { statfsSync } = fs

fs.statfsSync = (path, options) =>
  Object.assign(statfsSync(path, options), { type: options?.bigint ? BigInt(NFS_SUPER_MAGIC) : NFS_SUPER_MAGIC })
require('node:module').syncBuiltinESMExports()
