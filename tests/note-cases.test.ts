import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { openNotes } from './support/runtime.ts'
import { tempFolder } from './support/vault.ts'

const CASES = JSON.parse(readFileSync(new URL('cases/notes.json', import.meta.url), 'utf8'))

function place(root, path) {
  mkdirSync(dirname(join(root, path)), { recursive: true })
  return join(root, path)
}

function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = place(root, path)
    const { text, base64, parts, symlink, mtime } = typeof content === 'string' ? { text: content } : content
    if (symlink) symlinkSync(symlink, file)
    else if (parts) writeFileSync(file, parts.map(([piece, times]) => piece.repeat(times)).join(''))
    else writeFileSync(file, text ?? Buffer.from(base64, 'base64'))
    if (mtime) utimesSync(file, new Date(mtime), new Date(mtime))
  }
}

function check(result, expected, label) {
  const { value, text, isError } = result
  const that = (actual) => expect(actual, `${label}\n${text.slice(0, 500)}\n`)
  const paths = (value?.hits ?? value?.notes)?.map(({ path }) => path)
  const checks = {
    first: (path) => that(paths[0]).toBe(path),
    includes: (wanted) => that(paths).toEqual(expect.arrayContaining(wanted)),
    excludes: (unwanted) => that(paths.filter((path) => unwanted.includes(path))).toEqual([]),
    paths: (wanted) => that([...new Set(paths)].sort()).toEqual(wanted.toSorted()),
    hit: (hit) => that(value.hits).toContainEqual(expect.objectContaining(hit)),
    total: (total) => that(value.total).toBe(total),
    path: (path) => that(value.path).toBe(path),
    snippet: (part) => that(value.hits.map(({ snippet }) => snippet)).toContainEqual(expect.stringContaining(part)),
    skipped: (wanted) => that(value.skipped?.map(({ path }) => path)).toEqual(expect.arrayContaining(wanted)),
    title: (title) => that(value.notes[0]?.title).toBe(title),
    date: (date) => that(value.notes[0]?.date).toBe(date),
    tags: (tags) => that(value.notes[0]?.tags.toSorted()).toEqual(tags.toSorted()),
    text: (part) => that(value.text).toContain(part),
    notText: (part) => that(JSON.stringify(result)).not.toContain(JSON.stringify(part).slice(1, -1)),
    links: (links) => that(value.links.toSorted()).toEqual(links.toSorted()),
    backlinks: (links) => that(value.backlinks.toSorted()).toEqual(links.toSorted()),
    error: (part) => {
      // A crash has no code of its own, and must not pass for a refusal.
      that(result.error.info?.code).toMatch(/^SEARCH_(?!PROVIDER_ERROR)/)
      if (part !== true) that(text).toContain(part)
    },
  }
  if (Object.keys(expected).join() !== 'notText') that(isError).toBe('error' in expected)
  that(text.length).toBeLessThan(8000)
  for (const [key, wanted] of Object.entries(expected)) checks[key](wanted)
}

for (const { id, why, files, steps } of CASES) {
  test(`${id}: ${why}`, async () => {
    using parent = tempFolder()
    const root = join(parent.path, 'notes')
    mkdirSync(root)
    write(root, files)
    await using notes = await openNotes({}, { config: { root } })
    for (const step of steps) {
      if (step.write) write(root, step.write)
      else if (step.remove) rmSync(join(root, step.remove), { recursive: true })
      else if (step.rename) renameSync(join(root, step.rename[0]), place(root, step.rename[1]))
      else check(await notes.call(step.tool, step.args), step.expect, JSON.stringify(step))
    }
  })
}
