import { DisclosureRow, StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactNode, useState } from 'react'
import * as v from 'valibot'
import { type CallProps, subjectOf, textOf, wasStopped } from './call.ts'
import { Notice } from './notices.tsx'
import type { Key } from './texts.ts'

/** What a card shows: one row, and a body that folds away. */
interface View {
  readonly state?: 'ongoing' | 'warning' | 'error'
  /** By default, what the call asked for. */
  readonly subject?: string
  readonly outcome?: string
  readonly body?: ReactNode
}

export interface Card<Schema extends v.GenericSchema = v.GenericSchema> {
  readonly tool: Key
  readonly icon: ReactNode
  /** Whether the body shows before the row is clicked. An error's always does. */
  readonly unfolded: boolean
  readonly meta: Schema
  view(meta: v.InferOutput<Schema>, props: CallProps): View
}

function viewOf(card: Card, props: CallProps): View {
  const { block, t } = props
  if (!('kind' in block)) return { state: 'ongoing', outcome: t('running') }
  if (wasStopped(block)) return { state: 'warning', outcome: t('stopped') }
  if (block.isError) {
    const body = (
      <Notice kind="error" title={t('error')}>
        <p>{textOf(block).replace(/^Error: /, '')}</p>
      </Notice>
    )
    return { state: 'error', outcome: t('failed'), body }
  }
  const meta = v.safeParse(card.meta, block.meta)
  return meta.success ? card.view(meta.output, props) : { body: <pre className="dshs-text">{textOf(block)}</pre> }
}

export function CardRow({ card, ...props }: CallProps & { card: Card }): ReactNode {
  const { state, subject = subjectOf(props.block), outcome, body } = viewOf(card, props)
  const [chosen, choose] = useState<boolean>()
  const open = Boolean(body) && (chosen ?? (card.unfolded || state === 'error'))
  return (
    <section className="dshs-card" data-tool={card.tool} data-state={state ?? 'done'}>
      <DisclosureRow
        icon={state ? <StateDot state={state} /> : card.icon}
        title={props.t(card.tool)}
        open={open}
        expandable={Boolean(body)}
        onToggle={() => choose(!open)}
        expandOnRowClick
        keepContentWhenOpen
        rowClassName="dshs-row"
        collapsedContent={
          <>
            {subject && (
              <span className="dshs-subject" title={subject}>
                {subject}
              </span>
            )}
            {outcome && <span className="dshs-outcome">{outcome}</span>}
          </>
        }
      >
        <div className="dshs-body">{body}</div>
      </DisclosureRow>
    </section>
  )
}
