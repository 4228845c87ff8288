import { spawnSync } from 'node:child_process'
import type { Open } from './engine.ts'

const FLAGS = ['--no-config', '--no-ignore', '--glob=*.md', '--files-with-matches', '--ignore-case', '--fixed-strings']
const NO_MATCH = 1

/** ripgrep's cheapest complete answer: the files that hold the query as one literal. */
export const open: Open = async (root) => {
  async function search(query: string): Promise<string[]> {
    const { status, stdout, stderr, error } = spawnSync('rg', [...FLAGS, '--path-separator=/', '--', query], {
      cwd: root,
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    })
    if (error) throw new Error(`Cannot run rg. Install ripgrep, or leave it out with --only. ${error.message}`)
    if (status !== 0 && status !== NO_MATCH) throw new Error(`rg failed: ${stderr}`)
    return stdout.split('\n').filter(Boolean)
  }
  return { search, exact: search }
}
