import { hash } from 'node:crypto'
import { hostname } from 'node:os'
import { basename } from 'node:path'
import type { WholeNote } from '@dsh-search/search'
import { linkTo } from './link.ts'
import { invalidConfig } from './target.ts'
import type { PushOptions } from './types.ts'

/** More than a snippet shows. */
const DESCRIPTION_LENGTH = 300

/** What a document records for the next push. All but `path` are hashes, which no query matches by chance. */
export interface Sync {
  readonly vault: string
  readonly path: string
  readonly version: string
  /** Of the note's URL. */
  readonly link: string
  /** Of the machine and folder that wrote it. */
  readonly origin: string
}

export interface Vault {
  readonly name: string
  readonly template?: string
  /** What all the documents that this push writes have in common. */
  readonly stamp: Omit<Sync, 'path' | 'version' | 'link'>
}

function digest(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts), 'hex').slice(0, 32)
}

export function vaultOf(root: string, { vault, link }: PushOptions): Vault {
  const name = (vault ?? basename(root)).trim().normalize()
  if (!name) throw invalidConfig('The vault has no name. Give one in --vault.')
  const stamp = { vault: digest(name), origin: digest(hostname(), root) }
  return { name, template: link, stamp }
}

/** A path may be longer than an id may. */
export function documentId({ name }: Vault, key: string): string {
  return digest(name, key)
}

export function linkHash({ template }: Vault, path: string): string {
  return digest(template ? linkTo(template, path) : '')
}

/** The document for `note`, with the field names that the `opensearch` preset reads. */
export function documentOf(vault: Vault, key: string, note: WholeNote): object {
  const { name, template, stamp } = vault
  const { path, version, title, tags, date } = note
  const content = note.text.normalize()
  return {
    vault: name,
    path,
    url: template && linkTo(template, path),
    title: title.normalize(),
    // The tokenizer would keep `kiln.md` or `glaze_recipes` as one word.
    name: key.replace(/\.[^./]+$/, '').replace(/[._]/g, ' '),
    tags,
    date,
    description: content.slice(0, DESCRIPTION_LENGTH).replace(/\p{Cs}$/u, ''),
    content,
    sync: { ...stamp, path: key, version, link: linkHash(vault, path) } satisfies Sync,
  }
}
