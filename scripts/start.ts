// `pnpm start ["<query>"] [--root <folder>]`: builds, then runs `dsh-search search`. Without a folder, on the demo notes.
import { defaultToDemoNotes, prepare } from './prepare.ts'

const DEMO_QUERY = 'what did we decide about caching'

prepare()
const args = process.argv.slice(2)
if (args.length === 0) {
  console.error(`Searching the demo notes for "${DEMO_QUERY}". For your own: start "<query>" --root <folder>\n`)
  args.push(DEMO_QUERY)
  delete process.env.NOTES_ROOT
}
// A DSH configuration may take its folder from DSH's own .env, which the demo notes must not outrank.
if (!args.some((arg) => /^--(profile|patch)\b/.test(arg))) await defaultToDemoNotes()
process.argv.splice(2, Infinity, 'search', ...args)
await import('../packages/cli/dist/main.js')
