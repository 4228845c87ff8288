import type { NoteReadValue } from '@dsh-search/profiles'
import type { Command } from 'commander'
import { addToolFlags, addVerb, examples, integer, type Options, toolArguments } from '../flags.ts'
import { clean, isTerminal, paint, print, printJson } from '../output/print.ts'
import { type Session, withSession } from '../session.ts'

export function read(program: Command): void {
  const verb = addVerb(program, 'read', 'Print a note, or one section of it.')
  addToolFlags(verb, 'note_read', {
    line: ['--line <number>', integer],
    column: ['--column <number>', integer],
    limit: ['-n, --limit <count>', integer],
  })
    .argument('<note...>', 'A path, title, alias or [[wikilink]], with an optional #heading.')
    .addHelpText('after', examples('read projects/lantern.md --line 10 --limit 5', "read 'Cache policy#Decision'"))
    .action((words: string[], options: Options) =>
      withSession(options, 'notes', async (session) => {
        const note = await readWhole(session, { note: words.join(' '), ...toolArguments(options) })
        if (options.json) printJson(note)
        else print(isTerminal ? terminalLines(note) : textLines(note))
      }),
    )
}

/** The tool's pages are sized for the model, and each reads the file. So a longer text comes from its provider at once. */
async function readWhole(session: Session, args: { note: string; limit?: number }): Promise<NoteReadValue> {
  const { value } = await session.call<NoteReadValue>('note_read', args)
  if (!value.next) return value
  const { provider } = [...session.fibers.values()].find(({ name }) => name === 'search-tool-notes')?.config ?? {}
  const { text, pages, totalLines, next } = await session.ctx.search.readNote(args, { provider })
  return { ...value, text, pages: pages && [...pages], totalLines, next }
}

/** Tabs stay, as they carry indentation. */
function textLines({ text }: NoteReadValue): string[] {
  return text === '' ? [] : text.split('\n').map((line) => line.split('\t').map(clean).join('\t'))
}

function terminalLines(note: NoteReadValue): string[] {
  const width = String(note.totalLines).length
  const links = Object.entries({ 'Links to': note.links, 'Linked from': note.backlinks })
  return [
    paint('magenta', note.path),
    ...textLines(note).map((text, index) => `${paint('green', String(note.line + index).padStart(width))}  ${text}`),
    ...links.flatMap(([label, paths]) => (paths.length > 0 ? [paint('dim', `${label}: ${paths.join(', ')}`)] : [])),
  ]
}
