import { Button, IconChevronDownOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import { type FormEvent, type ReactNode, useState, useSyncExternalStore } from 'react'
import type { Translate } from '../host.ts'
import { Field } from './field.tsx'
import { FIELDS, type Mirror, type Refusal, type SettingsApi, save, sectionsOf, type Values } from './sections.ts'
import { TEXTS, type TextKey } from './texts.ts'

interface Props {
  readonly t: Translate<TextKey>
  readonly api: SettingsApi
  readonly mirror: Mirror
  readonly namespace: string
}

function explain(t: Props['t'], { code, reason }: Refusal): string {
  const key = `refused.${code}`
  return t(key in TEXTS.en ? (key as TextKey) : 'failed', { reason, lastWord: reason.split(' ').at(-1) ?? '' })
}

/** One provider's settings. Edits stay in the card until the provider has accepted them. */
export function SettingsCard({ t, api, mirror, namespace }: Props): ReactNode {
  const { view } = useSyncExternalStore(
    (listener) => mirror.subscribe(listener),
    () => mirror.getSnapshot(),
  )
  const [isOpen, setOpen] = useState(false)
  const [edits, setEdits] = useState<Values>({})
  const [outcome, setOutcome] = useState<'saving' | 'saved' | Refusal>()
  const sections = sectionsOf(mirror)
  const section = sections.find((each) => each.namespace === namespace)
  if (!section) return null

  const { id, kind, saved } = section
  const changed = FIELDS[kind].filter((name) => (edits[name] ?? saved[name]) !== saved[name])
  const canSave = changed.length > 0 && outcome !== 'saving'
  const refusal = typeof outcome === 'object' ? outcome : undefined
  const hasTwin = sections.some((each) => each.kind === kind && each !== section)

  function edit(next: Values): void {
    setEdits(next)
    setOutcome(undefined)
  }

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    if (!canSave) return
    const form = event.currentTarget
    setOutcome('saving')
    const refused = await save(api, mirror, namespace, Object.fromEntries(changed.map((name) => [name, edits[name]])))
    setOutcome(refused ?? 'saved')
    if (refused) form.querySelector<HTMLElement>(`[name="${refused.field}"]`)?.focus()
    // What was typed in the meantime is kept.
    else setEdits((current) => (current === edits ? {} : current))
  }

  return (
    <li className="dshs-settings">
      <button type="button" className="dshs-settings-head" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span className="dshs-settings-title">
          <strong>{hasTwin ? `${t(kind)} · ${id}` : t(kind)}</strong>
          {changed.length > 0 && <span className="dshs-settings-badge">{t('unsaved')}</span>}
          <span className="dshs-settings-about">{t(`${kind}.about`)}</span>
        </span>
        <IconChevronDownOutline14 />
      </button>
      {isOpen && (
        <form onSubmit={submit}>
          <fieldset disabled={!view?.writable}>
            {FIELDS[kind].map((name) => (
              <Field
                key={name}
                t={t}
                section={section}
                name={name}
                value={edits[name] ?? saved[name] ?? ''}
                error={refusal?.field === name ? explain(t, refusal) : undefined}
                onChange={(value) => edit({ ...edits, [name]: value })}
              />
            ))}
          </fieldset>
          <div className="dshs-settings-foot">
            {refusal && !refusal.field ? (
              <p role="alert">{explain(t, refusal)}</p>
            ) : (
              <p role="status">{view?.writable ? outcome === 'saved' && !canSave && t('saved') : t('readOnly')}</p>
            )}
            <Button variant="outline" size="sm" disabled={!canSave} onClick={() => edit({})}>
              {t('discard')}
            </Button>
            <Button variant="primary" size="sm" type="submit" disabled={!canSave}>
              {t('save')}
            </Button>
          </div>
        </form>
      )}
    </li>
  )
}
