import { opendirSync, realpathSync } from 'node:fs'
import { isAbsolute, relative, sep } from 'node:path'
import { cannotRead, errno, NotesError } from '../errors.ts'

const ROOT_FAULTS: Record<string, string> = { ENOENT: 'does not exist', ENOTDIR: 'is not a folder' }

/** The real path of a readable folder. Throws `ROOT_UNAVAILABLE`. */
export function resolveRoot(root: string): string {
  try {
    const real = realpathSync.native(root)
    opendirSync(real).closeSync()
    return real
  } catch (error) {
    const fault = ROOT_FAULTS[errno(error) ?? ''] ?? cannotRead(error)
    throw new NotesError(`The notes folder ${root} ${fault}.`, 'ROOT_UNAVAILABLE')
  }
}

/** Whether `path` is `folder` or lies below it. Both are real, absolute paths. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path)
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route)
}
