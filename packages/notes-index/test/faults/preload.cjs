// Makes file system calls misbehave in every thread of one child process. A file in FAULTS_DIR switches a fault on,
// and holds the end of the paths that it strikes.
const fs = require('node:fs')
const { syncBuiltinESMExports } = require('node:module')

const { appendFileSync, existsSync, openSync, readFileSync, readSync, rmSync, unlinkSync } = fs
const switchOf = (fault) => `${process.env.FAULTS_DIR}/${fault}`
const strikes = (fault, path) =>
  /\.md$/.test(path) && existsSync(switchOf(fault)) && path.endsWith(readFileSync(switchOf(fault), 'utf8'))
const paths = new Map()

fs.openSync = (path, ...rest) => {
  if (strikes('log', path)) appendFileSync(switchOf('opened'), `${path}\n`)
  if (strikes('vanish', path)) unlinkSync(path)
  const descriptor = openSync(path, ...rest)
  paths.set(descriptor, path)
  return descriptor
}

fs.readSync = (descriptor, ...rest) => {
  const path = paths.get(descriptor)
  if (strikes('vanish-open', path)) rmSync(path, { force: true })
  if (strikes('EAGAIN', path)) throw Object.assign(new Error('try again'), { code: 'EAGAIN', syscall: 'read' })
  return readSync(descriptor, ...rest)
}

syncBuiltinESMExports()
