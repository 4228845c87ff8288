import { execFileSync } from 'node:child_process'

/**
 * Makes `folder` the next commit of `branch`, in the working directory's repository. `index` is a scratch file, so
 * the checkout and what is staged in it stay as they are.
 */
export function commitFolder(folder: string, branch: string, message: string, index: string): void {
  const git = (...args: string[]): string =>
    execFileSync('git', args, { env: { ...process.env, GIT_INDEX_FILE: index }, encoding: 'utf8' }).trim()
  const tip = (ref: string): string => git('for-each-ref', '--format=%(objectname)', ref)

  git('--work-tree', folder, 'add', '--all', '--force')
  const parent = tip(`refs/heads/${branch}`) || tip(`refs/remotes/origin/${branch}`)
  const commit = git('commit-tree', git('write-tree'), '-m', message, ...(parent ? ['-p', parent] : []))
  git('branch', '--force', branch, commit)
}
