/** As grep's. */
export const EXIT = { found: 0, nothing: 1, error: 2 } as const
