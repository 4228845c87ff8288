import type { Context } from '@deepseek-ai/cordis'
import z from '@deepseek-ai/schemastery'

/** The fields that the user has saved. A blank one is absent. */
export type Saved<Field extends string> = Partial<Record<Field, string>>

/** A provider's part of DSH's settings. */
export interface SettingsSection<Field extends string> {
  /** The provider's id. */
  readonly id: string
  /** Which card edits the section. */
  readonly kind: string
  /** What each field comes to while it is not saved. The browser shows it, so it holds no secret. */
  readonly inherited: Record<Field, string>
  readonly choices?: Partial<Record<Field, string[]>>
  /** Throws a `refusal`. `changed` holds only the fields that are being given a new value. */
  check(changed: Saved<Field>, saved: Saved<Field>): void
}

interface Scope {
  get(): Record<string, unknown>
  watch(callback: () => void): () => void
}

interface Settings {
  register(namespace: string, schema: z, options: { validate(value: Record<string, unknown>): void }): Scope
}

/** DSH passes on only the message, so the card reads the field and the code from its start. */
export function refusal(field: string, code: string, reason: string): Error {
  return new Error(`${field}/${code}: ${reason}`)
}

/** The section's key in users' settings files. DSH allows only lower-case letters, digits and hyphens. */
function namespaceOf(id: string): string {
  return `search-${id.replace(/[^a-z0-9-]/gu, (character) => `-${character.codePointAt(0)}-`)}`
}

/**
 * Calls `use` with the saved fields once they are known, and after each change. Without DSH's settings service there are
 * none. Only new values are checked: one that has gone bad fails the search that uses it, never the boot or the saving
 * of another field.
 */
export function followSettings<Field extends string>(
  ctx: Context,
  { id, kind, inherited, choices, check }: SettingsSection<Field>,
  use: (saved: Saved<Field>) => void,
): void {
  const fields = Object.keys(inherited) as Field[]
  // A stricter schema would fail the registration over a stored value, and quote it.
  const schema = z
    .object(Object.fromEntries(fields.map((field) => [field, z.any()])))
    .role('dsh-search', { id, kind, inherited, choices })
  const read = (stored: Record<string, unknown>, previous: Saved<Field> = {}): Saved<Field> => {
    const saved: Saved<Field> = {}
    for (const field of fields) {
      const text = String(stored[field] ?? '').trim()
      if (text && text !== previous[field]) saved[field] = text
    }
    return saved
  }

  ctx.inject(['settings'], (child) => {
    const settings: Settings = child.get('settings')
    let scope: Scope | undefined
    const validate = (next: Record<string, unknown>): void => scope && check(read(next, read(scope.get())), read(next))
    try {
      scope = settings.register(namespaceOf(id), schema, { validate })
    } catch (error) {
      ctx.logger.warn(`The saved settings of "${id}" are not used: ${(error as Error).message}`)
    }
    const update = (): void => use(read(scope?.get() ?? {}))
    child.effect(() => scope?.watch(update) ?? (() => {}))
    update()
  })

  // DSH starts its rows at once, so the service may be yet to come.
  const useNone = (): void => {
    if (!ctx.get('settings')) use({})
  }
  const loader: { await(): Promise<void> } | undefined = ctx.get('loader')
  if (loader) loader.await().then(useNone, () => {})
  else useNone()
}
