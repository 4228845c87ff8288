import { opendirSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { refusal, type SettingsSection } from '@dsh-search/search'
import { absolute, expandHome } from './config.ts'

/** A path that is copied from a file manager or a shell often comes in quotes. */
function unquote(text: string): string {
  return text.replace(/^(["'])(.+)\1$/, '$2')
}

/** The folder that a saved `root` names. */
export function savedFolder(root: string): string {
  return absolute(unquote(root))
}

function checkFolder(root: string): void {
  // Settings outlive the working directory.
  if (!isAbsolute(expandHome(unquote(root)))) {
    throw refusal('root', 'relative', "Give the folder's full path, or one that starts with ~/.")
  }
  try {
    opendirSync(savedFolder(root)).closeSync()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') throw refusal('root', 'missing', 'This folder does not exist. Check the path.')
    if (code === 'ENOTDIR') throw refusal('root', 'notFolder', 'This is a file. Give the folder that holds the notes.')
    throw refusal('root', 'unreadable', `DSH cannot read this folder (${code}). Check its path and permissions.`)
  }
}

export function notesSection(id: string, inheritedRoot: string): SettingsSection<'root'> {
  return {
    id,
    kind: 'notes',
    inherited: { root: inheritedRoot },
    check({ root }) {
      if (root) checkFolder(root)
    },
  }
}
