import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { filePath } from '../src/client/cards/address.ts'

test.each([
  ['/home/me/读书/C# 100%?.md', false],
  ['/home/me/a\\b.md', false],
  ['C:\\Users\\me\\读书\\C# 100%.md', true],
  ['\\\\nas\\notes\\a b.md', true],
])('the URL of %s leads back to it', (path, windows) => {
  expect(filePath(`${pathToFileURL(path, { windows })}#L3`)).toBe(path)
})

test.each(['https://example.com/a.md', 'a.md', 'file:///%E8'])('%s names no file', (url) => {
  expect(filePath(url)).toBeUndefined()
})
