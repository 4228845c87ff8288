import { randomBytes } from 'node:crypto'
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { docxOf, FOOTNOTE, HEADING, paragraph, pdfOf } from './support/documents.ts'
import { scriptedEndpoint } from './support/embedding/scripted.ts'
import { openNotes } from './support/runtime.ts'
import { writeFiles } from './support/vault.ts'

const cells = (...texts) => texts.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join('')
const VAULT = {
  'papers/Herons.PDF': pdfOf(
    ['A title', '', '', 'Herons wait in shallow water for an unsus-', 'pecting fish to swim by.'],
    [],
    ['苍鹭常常在浅水里等', '待小鱼游过。'],
  ),
  '合同 2026-03-01.docx': docxOf(
    `${paragraph('租赁合同', HEADING)}${paragraph('每月支付租金。', FOOTNOTE)}<w:tbl><w:tr>${cells('Deposit', '900')}</w:tr></w:tbl>`,
    'Late fees apply.',
  ),
  '~$同 2026-03-01.docx': 'lock',
  'papers/Herons.md': 'See [[Herons.pdf]].',
}

async function hitsOf(notes, query, mode = 'ranked') {
  return (await notes.call('note_search', { query, mode })).value.hits
}

test('PDF and Word files are searched, listed and read like notes', async () => {
  await using notes = await openNotes(VAULT)
  expect((await notes.call('note_index', {})).value).toMatchObject({ notes: 3, skipped: [] })
  for (const mode of ['ranked', 'exact']) {
    expect(await hitsOf(notes, 'unsuspecting fish', mode)).toMatchObject([
      { path: 'papers/Herons.PDF', line: 2, page: 1 },
    ])
    expect(await hitsOf(notes, '等待', mode)).toMatchObject([{ page: 3, snippet: '苍鹭常常在浅水里等待小鱼游过。' }])
    expect(await hitsOf(notes, 'late fees', mode)).toMatchObject([
      { path: '合同 2026-03-01.docx', heading: '租赁合同' },
    ])
  }
  expect((await notes.call('note_search', { query: '苍鹭' })).text).toContain('papers/Herons.PDF:3 (page 3): ')
  const listed = await notes.call('note_list', { before: '2026-03-01', after: '2026-03-01' })
  expect(listed.value.notes).toMatchObject([{ path: '合同 2026-03-01.docx', title: '租赁合同' }])
  const read = async (note) => (await notes.call('note_read', { note })).value
  expect((await read('租赁合同')).text).toBe('租赁合同\n每月支付租金。\nDeposit | 900\nLate fees apply.')
  expect(await read('Herons')).toMatchObject({ path: 'papers/Herons.md', links: ['papers/Herons.PDF'] })
  expect((await read('herons.pdf')).backlinks).toEqual(['papers/Herons.md'])
})

test('note_read says where each page of a PDF starts', async () => {
  await using notes = await openNotes(VAULT)
  await notes.call('note_index', {})
  const read = (args) => notes.call('note_read', { note: 'Herons.pdf', ...args })
  expect((await read({})).text).toMatch(/\n1 \(page 1\): A title\n2: Herons .*\n3 \(page 3\): 苍鹭/)
  expect((await read({ line: 2, limit: 1 })).value.pages).toEqual([{ page: 1, line: 2 }])
  expect((await read({ line: 3 })).value.pages).toEqual([{ page: 3, line: 3 }])
})

test('a Word file reads as it is shown, with its changes accepted', async () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`
  const shown = {
    new: `<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>${run('new')}</w:ins>`,
    here: `<w:moveFrom>${run('there')}</w:moveFrom><w:moveTo>${run('here')}</w:moveTo>`,
    Acme: `<w:fldSimple w:instr="IF 2 > 1">${run('Acme')}</w:fldSimple>`,
    苍鹭: `${run('苍')}<w:r><w:ruby><w:rt>${run('lù')}</w:rt><w:rubyBase>${run('鹭')}</w:rubyBase></w:ruby></w:r>`,
    שלום: `<w:dir w:val="rtl">${run('שלום')}</w:dir>`,
    'one two': '<w:r><w:t>one</w:t><w:cr/><w:t>two</w:t></w:r>',
    'e-mailing': '<w:r><w:t>e</w:t><w:noBreakHyphen/><w:t>mail</w:t><w:softHyphen/><w:t>ing</w:t></w:r>',
  }
  const body = Object.values(shown).map((runs) => `<w:p>${runs}</w:p>`)
  await using notes = await openNotes({ 'a.docx': docxOf(body.join('')) })
  await notes.call('note_index', {})
  expect((await notes.call('note_read', { note: 'a.docx' })).value.text.split('\n')).toEqual(Object.keys(shown))
})

test('a changed document is never answered from its old text', async () => {
  await using notes = await openNotes({ 'a.pdf': pdfOf(['otter']) })
  await notes.call('note_index', {})
  writeFiles(notes.root, { 'a.pdf': pdfOf(['badger']) })
  expect(await hitsOf(notes, 'otter', 'exact')).toEqual([])
  await notes.call('note_index', {})
  expect(await hitsOf(notes, 'badger', 'exact')).toHaveLength(1)
  rmSync(join(notes.root, 'a.pdf'))
  expect((await notes.call('note_list', {})).value).toEqual({ notes: [], total: 0 })
})

test('a file that cannot be read is skipped with the reason', async () => {
  const huge = Buffer.from(docxOf(paragraph(randomBytes(2e6).toString('hex'))))
  huge.writeUInt32LE(2e9, huge.indexOf('PK\x01\x02', 0, 'latin1') + 24)
  await using notes = await openNotes({
    'cut.docx': docxOf(paragraph('a')).subarray(0, 100),
    'empty.pdf': '',
    'huge.docx': huge,
    'locked.docx': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    'scan.pdf': pdfOf([]),
    'text.pdf': 'Not a PDF.',
  })
  const { skipped } = (await notes.call('note_index', {})).value
  expect(skipped.map(({ path, reason }) => `${path} ${reason}`)).toEqual(
    [
      /cut.docx broken/,
      /empty.pdf broken/,
      /huge.docx unpacks/,
      /locked.docx password/,
      /scan.pdf has no text/,
      /text.pdf broken/,
    ].map((pattern) => expect.stringMatching(pattern)),
  )
})

test('a document that unpacks past the limit is stopped, holds up no other, and is not tried again', async () => {
  // The parser sets aside each of these vast rows at once, which is far quicker than unpacking as much.
  const source = pdfOf(deflateSync(Buffer.alloc(9)))
    .toString('latin1')
    .replace('/FlateDecode', '$& /DecodeParms << /Predictor 12 /Columns 260000000 >>')
    .replace('/Contents 4 0 R', `/Contents [${'4 0 R '.repeat(8)}]`)
  const huge = Buffer.from(source, 'latin1')
  await using notes = await openNotes({ 'a.pdf': huge, 'b.pdf': pdfOf(['otter']), 'c.md': 'otter' })
  const early = (await notes.call('note_search', { query: 'otter' })).value
  expect(early.hits.map(({ path }) => path)).toContain('c.md')
  expect(early.skipped.map(({ path }) => path)).toContain('a.pdf')
  const { value } = await notes.call('note_index', {})
  expect(value).toMatchObject({
    notes: 2,
    skipped: [{ path: 'a.pdf', reason: expect.stringContaining('unpacks to more') }],
  })

  const progress = []
  await using second = await openNotes({}, { config: { root: notes.root, indexDir: notes.indexDir } })
  second.ctx.on('search/index-progress', (event) => void progress.push(event))
  expect((await second.call('note_index', {})).value.skipped).toEqual(value.skipped)
  expect(progress).toEqual([])
})

test('a document is found by meaning, and neither a rename nor a rebuild embeds it again', async () => {
  using endpoint = await scriptedEndpoint()
  const config = { embedding: { url: endpoint.url, model: 'm' } }
  await using notes = await openNotes({ 'a.pdf': pdfOf(['Contents'], ['A dog.']), 'b.md': 'Rain.' }, { config })
  await notes.call('note_index', {})
  expect(endpoint.takePieces()).toHaveLength(3)
  renameSync(join(notes.root, 'a.pdf'), join(notes.root, 'c.pdf'))
  await notes.call('note_index', {})
  await notes.call('note_index', { rebuild: true })
  expect(await hitsOf(notes, 'puppy')).toMatchObject([{ path: 'c.pdf', page: 2, match: 'meaning' }])
  expect(endpoint.takePieces()).toEqual([])
})
