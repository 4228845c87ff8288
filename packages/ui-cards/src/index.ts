export const name = 'search-ui-cards'

/** Does nothing: the row is there so that `dsh web` finds this package and serves its `./client` to the page. */
export function apply(): void {}
