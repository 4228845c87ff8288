import { IconChecklistOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Card } from '../card.tsx'
import { Entry, Line } from '../entry.tsx'
import { NOTE_LIST } from '../meta.ts'
import { Paging, RemarkNotices, stateOf } from '../notices.tsx'
import { terms } from '../terms.ts'
import { counted } from '../texts.ts'

export const noteList: Card<typeof NOTE_LIST> = {
  tool: 'note_list',
  icon: <IconChecklistOutline14 />,
  unfolded: false,
  meta: NOTE_LIST,
  view(meta, call) {
    const { notes, filters, offset, total } = meta
    const { t } = call
    const subject = terms([meta.tasks && t(meta.tasks)], filters)
    const more = (count: number) => count > 0 && t('moreItems', { count })
    return {
      state: stateOf(meta),
      subject,
      outcome: counted(t, 'notes', total),
      body: (
        <>
          <ul className="dshs-list">
            {notes.map(({ path, url, date, tags, tagCount, tasks, taskCount }) => (
              <Entry
                key={path}
                {...{ path, url, call }}
                details={[tags.map((tag) => `#${tag}`).join(' '), more(tagCount - tags.length), date]}
              >
                {tasks.map(({ line, text }) => (
                  <Line key={line} at={line}>
                    {text}
                  </Line>
                ))}
                {taskCount > tasks.length && (
                  <Line at="">
                    <i>{more(taskCount - tasks.length)}</i>
                  </Line>
                )}
              </Entry>
            ))}
          </ul>
          <Paging shown={notes.length} advice={subject ? 'noneFiltered' : 'noneListed'} {...{ offset, total, t }} />
          <RemarkNotices remarks={meta} t={t} />
        </>
      ),
    }
  },
}
