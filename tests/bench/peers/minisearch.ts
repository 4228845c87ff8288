import { importPeer } from './install.ts'
import { readNotes, type Searcher, wordsAndPairs } from './searcher.ts'

const isLongWord = (term: string): boolean => /^[a-z]{4,}$/.test(term)

/**
 * MiniSearch as a careful user would set it up: its defaults know no stems and cannot split Chinese. With `isFuzzy` it
 * also matches prefixes and typos, which helps some queries and harms others.
 */
export async function miniSearchOptions(isFuzzy = false) {
  const { stem } = await importPeer('porter2')
  return {
    idField: 'path',
    fields: ['title', 'text'],
    tokenize: wordsAndPairs,
    processTerm: (term: string) => (isLongWord(term) ? stem(term) : term),
    searchOptions: isFuzzy
      ? { boost: { title: 2 }, prefix: isLongWord, fuzzy: (term: string) => isLongWord(term) && 0.2 }
      : {},
  }
}

export async function openMiniSearch(root: string, isFuzzy = false): Promise<Searcher> {
  const { default: MiniSearch } = await importPeer('minisearch')
  const index = new MiniSearch(await miniSearchOptions(isFuzzy))
  index.addAll(readNotes(root))
  return {
    search: async (query, limit) =>
      index
        .search(query)
        .slice(0, limit)
        .map(({ id }: { id: string }) => id),
    [Symbol.asyncDispose]: async () => {},
  }
}
