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
        const note = await readPages(session, { note: words.join(' '), ...toolArguments(options) })
        if (options.json) printJson(note)
        else print(isTerminal ? terminalLines(note) : textLines(note))
      }),
    )
}

/** The tool's pages are sized for the model. This joins them, up to the end or to `limit` lines. */
async function readPages(session: Session, args: { note: string; limit?: number }): Promise<NoteReadValue> {
  let { value: whole } = await session.call<NoteReadValue>('note_read', args)
  while (whole.next) {
    const { next, ...earlier } = whole
    const limit = args.limit && args.limit - (next.line - whole.line)
    if (limit === 0) break
    const { value: page } = await session.call<NoteReadValue>('note_read', {
      note: args.note,
      ...next,
      ...(limit && { limit }),
    })
    whole = {
      ...earlier,
      text: whole.text + (next.column ? '' : '\n') + page.text,
      ...(page.next && { next: page.next }),
    }
  }
  return whole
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
