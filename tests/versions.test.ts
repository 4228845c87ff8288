import { readFileSync } from 'node:fs'
import { Session } from 'node:inspector'
import { expect, test } from 'vitest'
import { openNotes } from './support/runtime.ts'

const { TOOL_RUNTIME = '0.1.0-rc.8', EXPECTED_NODE = '24' } = process.env

/** The versions of a host package whose code this process has really loaded, by V8's own list of scripts. */
function loadedVersions(name) {
  const session = new Session()
  const urls = []
  session.connect()
  session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url))
  session.post('Debugger.enable')
  session.disconnect()
  const folders = urls.flatMap((url) => url.match(`^file:.*/node_modules/@deepseek-ai/${name}/`) ?? [])
  return [...new Set(folders)].map((folder) => JSON.parse(readFileSync(new URL('package.json', folder))).version)
}

test(`the tools run on the tool runtime of DSH ${TOOL_RUNTIME} and on no other`, async () => {
  await using notes = await openNotes({ 'a.md': 'An otter.' })
  expect((await notes.call('note_search', { query: 'otter' })).value.total).toBe(1)
  expect(loadedVersions('dsh-tools')).toEqual([TOOL_RUNTIME])
  expect(loadedVersions('dsh-llm')).toEqual([TOOL_RUNTIME])
})

test(`the tests run on Node ${EXPECTED_NODE}`, () => {
  expect(process.versions.node).toMatch(new RegExp(`^${EXPECTED_NODE}\\.`))
})
