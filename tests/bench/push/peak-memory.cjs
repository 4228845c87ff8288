// A preload that ends the process's stderr with its peak resident size in kilobytes.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(2, `\n${process.resourceUsage().maxRSS}`))
}
