import { IconChevronDownOutline14, Input } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ChangeEvent, type ReactNode, useId } from 'react'
import type { Translate } from '../host.ts'
import type { FieldName, Section } from './sections.ts'
import type { TextKey } from './texts.ts'

interface Props {
  readonly t: Translate<TextKey>
  readonly section: Section
  readonly name: FieldName
  readonly value: string
  /** Why the value was refused. */
  readonly error?: string
  onChange(value: string): void
}

/** Enter saves from any field, so the reason for a refusal may lie below the dialog's edge. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}

/** A labelled control. While it is blank, it shows the value that applies instead. */
export function Field({ t, section, name, value, error, onChange }: Props): ReactNode {
  const id = useId()
  const inherited = section.inherited[name] ?? ''
  const choices = section.choices?.[name]
  const control = {
    id,
    name,
    value,
    className: 'dshs-settings-control',
    'aria-invalid': error !== undefined,
    'aria-describedby': `${id}-note`,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  }
  return (
    <div className="dshs-settings-field">
      <label htmlFor={id}>{t(name)}</label>
      {choices ? (
        <span className="dshs-settings-select">
          <select {...control}>
            {[...new Set(['', ...choices, value])].map((choice) => (
              <option key={choice} value={choice}>
                {choice || t('default', { value: inherited })}
              </option>
            ))}
          </select>
          <IconChevronDownOutline14 />
        </span>
      ) : (
        <Input {...control} placeholder={inherited} autoComplete="off" autoCapitalize="off" spellCheck={false} />
      )}
      <p id={`${id}-note`} key={error} {...(error && { role: 'alert', ref: reveal })}>
        {error ?? t(`${name}.hint`)}
      </p>
    </div>
  )
}
