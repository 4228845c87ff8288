import { IconBrowseOutline16 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Card } from '../card.tsx'
import { Entry, Line } from '../entry.tsx'
import { NOTE_READ } from '../meta.ts'
import { Notice } from '../notices.tsx'

export const noteRead: Card<typeof NOTE_READ> = {
  tool: 'note_read',
  icon: <IconBrowseOutline16 size={14} />,
  unfolded: false,
  meta: NOTE_READ,
  view({ path, url, line: first, text, totalLines: total, next, linkCount, backlinkCount }, call) {
    const { t } = call
    const lines = text.split('\n', total - first + 1).map((content, at) => ({ number: first + at, content }))
    const last = lines.at(-1)?.number
    return {
      subject: path,
      outcome: last ? t('lines', { first, last, total }) : undefined,
      body: (
        <>
          <ul className="dshs-list">
            <Entry {...{ path, url, call }} details={[t('links', { links: linkCount, backlinks: backlinkCount })]}>
              {lines.map(({ number, content }) => (
                <Line key={number} at={number}>
                  {content}
                </Line>
              ))}
            </Entry>
          </ul>
          {next && (
            <Notice kind="more" title={t('goesOn', next)}>
              {t('goesOnAdvice')}
            </Notice>
          )}
        </>
      ),
    }
  },
}
