import { posix } from 'node:path'
import { fold } from '../analyse/fold.ts'
import { keyOf, linkKey } from '../analyse/keys.ts'
import type { Outline } from '../parse/types.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'
import { fileName, withoutExtension } from '../walk/file-names.ts'

interface Named {
  readonly entry: Entry
  /** Folded. */
  readonly path: string
}

/** Finds notes by the names and paths that people and links call them by. It lives within one `Store.read`. */
export class Names {
  readonly #store: Store
  readonly #byName = new Map<string, Named[]>()
  readonly #byPath = new Map<string, Entry>()

  constructor(store: Store) {
    this.#store = store
  }

  /** The notes with this file name, title or alias, those nearest the root first. */
  #called(name: string): Named[] {
    const key = keyOf('name', name)
    const known = this.#byName.get(key)
    if (known) return known
    const entries = this.#store.holders(key).sort((a, b) => a.path.length - b.path.length || byPath(a, b))
    const named = entries.map((entry) => ({ entry, path: fold(entry.path) }))
    for (const { entry, path } of named.toReversed()) this.#byPath.set(withoutExtension(path), entry).set(path, entry)
    this.#byName.set(key, named)
    return named
  }

  called(name: string): Entry[] {
    return this.#called(name).map(({ entry }) => entry)
  }

  /** The note at `path` from the root, with or without its extension. */
  at(path: string): Entry | undefined {
    this.#called(fileName(path))
    const exact = this.#store.catalog.files.get(path)
    return exact && !exact.problem ? exact : this.#byPath.get(fold(path))
  }

  /** The notes whose path ends in `tail`, with or without its extension. */
  endingIn(tail: string): Entry[] {
    const end = `/${fold(tail)}`
    return this.#called(fileName(tail)).flatMap(({ entry, path }) =>
      `/${path}`.endsWith(end) || `/${withoutExtension(path)}`.endsWith(end) ? entry : [],
    )
  }

  /** A Markdown link starts from its note's folder, and a wikilink from the root. Failing that, the nearest match. */
  #resolve(from: Entry, target: string, isWikilink: boolean): Entry | undefined {
    const folder = posix.dirname(from.path)
    if (target.startsWith('/')) return this.at(posix.normalize(target).slice(1))
    const relative = this.at(posix.join(folder, target))
    if (/^\.\.?\//.test(target)) return relative
    const direct = isWikilink ? (this.at(target) ?? relative) : (relative ?? this.at(target))
    if (direct) return direct
    const matches = this.endingIn(target)
    const nearest = matches.find(({ path }) => path.startsWith(`${folder}/`)) ?? matches[0]
    return nearest ?? (isWikilink ? this.called(target)[0] : undefined)
  }

  #targets(from: Entry, { wikilinks, links }: Outline, isWanted: (target: string) => boolean): (Entry | undefined)[] {
    return [
      ...wikilinks.filter(isWanted).map((target) => this.#resolve(from, target, true)),
      ...links.filter(isWanted).map((target) => this.#resolve(from, target, false)),
    ]
  }

  /** The paths of the other notes that `note` links to. */
  links(note: Entry, outline: Outline): string[] {
    const targets = this.#targets(note, outline, () => true)
    return [...new Set(targets.flatMap((entry) => (entry && entry !== note ? entry.path : [])))].sort()
  }

  /** The paths of the other notes that link to `note`. */
  backlinks(note: Entry, { names }: Outline): string[] {
    const keys = new Set(names.map(linkKey))
    const isWanted = (target: string): boolean => keys.has(linkKey(target))
    return [...new Set([...keys].flatMap((key) => this.#store.holders(key)))]
      .filter((from) => from !== note && this.#targets(from, this.#store.outline(from)!, isWanted).includes(note))
      .map(({ path }) => path)
      .sort()
  }
}
