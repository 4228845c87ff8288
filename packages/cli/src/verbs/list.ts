import type { NoteListValue } from '@dsh-search/profiles'
import { count } from '@dsh-search/search/presentation'
import type { Command } from 'commander'
import { addToolFlags, addVerb, examples, FILTERS, type Options, PAGING, toolArguments } from '../flags.ts'
import { nextPage, printPage } from '../output/page.ts'
import { clean, isTerminal, paint } from '../output/print.ts'
import { withSession } from '../session.ts'

type Note = NoteListValue['notes'][number]

export function list(program: Command): void {
  const verb = addVerb(program, 'list', 'List notes by folder, tag, property, date or task state.')
  addToolFlags(verb, 'note_list', { ...FILTERS, tasks: ['--tasks <state>'], sort: ['--sort <order>'], ...PAGING })
    .addHelpText(
      'after',
      examples(
        'list --folder journal --after 2026-03-01',
        'list --tag project --tasks open',
        'list --property status=active',
      ),
    )
    .action((options: Options & { offset?: number }) =>
      withSession(options, 'notes', async (session) => {
        const answer = await session.call<NoteListValue>('note_list', toolArguments(options))
        const { notes, total } = answer.value
        const footer = [...notes.flatMap(moreTasks), ...nextPage(notes.length, total, options.offset)]
        printPage(answer, { lines: notes.flatMap(isTerminal ? terminalLines : pipeLines), footer }, options)
      }),
    )
}

function terminalLines({ path, title, date, tags, tasks = [] }: Note): string[] {
  const labels = tags.map((tag) => ` ${paint('cyan', `#${tag}`)}`).join('')
  return [
    `${paint('dim', date)}  ${paint('magenta', path)}  ${clean(title)}${labels}`,
    ...tasks.map(({ line, text }) => `  ${paint('green', String(line))}: ${clean(text)}`),
  ]
}

function pipeLines({ path, tasks }: Note): string[] {
  return (tasks?.map(({ line, text }) => `${path}:${line}:${text}`) ?? [path]).map(clean)
}

function moreTasks({ path, tasks = [], taskCount = 0 }: Note): string[] {
  const left = taskCount - tasks.length
  return left > 0 ? [`${path} has ${count(left, 'more task')} after line ${tasks.at(-1)?.line}.`] : []
}
