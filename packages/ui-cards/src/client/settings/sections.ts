// The providers' sections of DSH's settings, as the page gets them.

export const FIELDS = { notes: ['root'], acme: ['url', 'preset', 'apiKeyEnv'] } as const
export type Kind = keyof typeof FIELDS
export type FieldName = (typeof FIELDS)[Kind][number]
export type Values = Partial<Record<FieldName, string>>

/** What a provider says of itself, under the role `dsh-search` of its schema. */
interface Description {
  readonly id: string
  readonly kind: Kind
  /** What each field comes to while it is blank. */
  readonly inherited: Values
  readonly choices?: Partial<Record<FieldName, string[]>>
}

export interface Section extends Description {
  readonly namespace: string
  readonly saved: Values
}

interface NamespaceView {
  readonly ns: string
  readonly schema?: { uid: number; refs?: Record<number, { meta?: { role?: string; extra: Description } }> }
  readonly value?: Record<string, unknown>
}

/** The page's copy of the settings, which DSH keeps current. */
export interface Mirror {
  getSnapshot(): { view?: { namespaces: readonly NamespaceView[]; writable: boolean } }
  subscribe(listener: () => void): () => void
  acceptView(view: NamespaceView): void
}

export interface SettingsApi {
  mutate(request: { ns: string; ops: object[] }): Promise<{
    result: { ok: true; value: NamespaceView } | { ok: false; error: { message: string } }
  }>
}

export interface Refusal {
  readonly field?: string
  readonly code?: string
  readonly reason: string
}

/** One section for each running provider, notes first. */
export function sectionsOf(mirror: Mirror): Section[] {
  const sections = (mirror.getSnapshot().view?.namespaces ?? []).flatMap(({ ns, schema, value }) => {
    const meta = schema?.refs?.[schema.uid]?.meta
    if (meta?.role !== 'dsh-search' || !Object.hasOwn(FIELDS, meta.extra.kind)) return []
    const saved = Object.fromEntries(FIELDS[meta.extra.kind].map((field) => [field, String(value?.[field] ?? '')]))
    return [{ ...meta.extra, namespace: ns, saved }]
  })
  return sections.sort((a, b) => b.kind.localeCompare(a.kind) || a.id.localeCompare(b.id))
}

/**
 * Saves all of `changes` or none. A blank value clears its field. The page's `settingsScope.bind` would not do: it
 * writes one field at a time, and drops the reason for a refusal.
 */
export async function save(
  api: SettingsApi,
  mirror: Mirror,
  ns: string,
  changes: Values,
): Promise<Refusal | undefined> {
  const ops = Object.entries(changes).map(([field, text]) =>
    text.trim() ? { op: 'set', path: [field], value: text.trim() } : { op: 'unset', path: [field] },
  )
  try {
    const { result } = await api.mutate({ ns, ops })
    if (result.ok) return void mirror.acceptView(result.value)
    const [, field, code, reason = result.error.message] = /^(\w+)\/(\w+): (.*)/s.exec(result.error.message) ?? []
    return { field, code, reason }
  } catch (error) {
    return { reason: (error as Error).message }
  }
}
