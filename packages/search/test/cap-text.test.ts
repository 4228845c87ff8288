import { expect, test } from 'vitest'
import { capText } from '../src/cap-text.ts'

const pages = [1, 2, 3].map((page) => ({ page, line: page }))

test.for([
  [{ limit: 3 }, 3],
  [{ limit: 2 }, 2],
  [{ maxLength: 5 }, 1],
  [{ maxLength: 2 }, 1],
])('a text cut to %j keeps only the pages that it is on', ([bounds, count]) => {
  expect(capText({ line: 1, text: 'one\ntwo\nthree', pages }, bounds).pages).toEqual(pages.slice(0, count))
})
