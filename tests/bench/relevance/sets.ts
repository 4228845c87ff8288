import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { tempFolder } from '../../support/vault.ts'

export interface Question {
  readonly query: string
  /** Weights are chosen on the `tune` half alone. */
  readonly half: 'tune' | 'report'
  readonly kind?: string
  /** The gain of each relevant note, by path. */
  readonly relevant: Readonly<Record<string, number>>
}

export interface LabelledSet {
  readonly name: string
  readonly questions: readonly Question[]
  /** Its folder of notes. */
  open(): { readonly path: string } & Disposable
}

const linesOf = (bytes: Buffer): string[] => bytes.toString().trim().split(/\r?\n/)

function readRows(file: string): { _id: string; title?: string; text: string }[] {
  return linesOf(gunzipSync(readFileSync(file))).map((line) => JSON.parse(line))
}

/** A set in BEIR's layout. A title becomes an H1, and file names are single words that no query holds. */
function publicSet(data: string, name: string): LabelledSet {
  const corpus = readRows(join(data, name, 'corpus.jsonl.gz'))
  const paths = new Map(corpus.map(({ _id }, at) => [_id, `zz${at}.md`]))
  const rows = linesOf(readFileSync(join(data, name, 'qrels.tsv'))).map((line) => line.split('\t'))
  const labels = Map.groupBy(rows, ([query]) => query)
  const notes = corpus.map(({ _id, title, text }) => [paths.get(_id), `${title ? `# ${title}\n\n` : ''}${text}\n`])
  return {
    name,
    questions: readRows(join(data, name, 'queries.jsonl.gz')).map(({ _id, text }, at) => ({
      query: text,
      half: at % 2 ? 'report' : 'tune',
      relevant: Object.fromEntries((labels.get(_id) ?? []).map(([, id, gain]) => [paths.get(id), Number(gain)])),
    })),
    open: () => tempFolder(Object.fromEntries(notes)),
  }
}

export function publicSets(data: string): LabelledSet[] {
  return readdirSync(data)
    .filter((name) => existsSync(join(data, name, 'qrels.tsv')))
    .map((name) => publicSet(data, name))
}

/** Our model-labelled questions, over the vaults of their names in `vaults`. */
export function vaultSets(vaults: string): LabelledSet[] {
  const folder = join(import.meta.dirname, '../vault-questions')
  const questions: (Question & { vault: string })[] = readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')))
  return Array.from(
    Map.groupBy(questions, ({ vault }) => vault),
    ([name, questions]) => {
      const path = join(vaults, name)
      const missing = questions
        .flatMap(({ relevant }) => Object.keys(relevant))
        .find((note) => !existsSync(join(path, note)))
      if (missing) throw new Error(`${path} lacks the labelled note ${missing}`)
      return { name, questions, open: () => ({ path, [Symbol.dispose]() {} }) }
    },
  )
}
