import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { withLock } from '../../src/store/lock.ts'
import { folderOf } from '../folder.ts'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, mkdirSync: vi.fn(fs.mkdirSync) }
})

test('a lock whose folder is deleted just after it was made is taken on the next try', async () => {
  const { indexDir } = folderOf()
  // Making nothing leaves the disk as such a deletion would.
  mkdirSync.mockImplementationOnce(() => {})
  expect(await withLock(join(indexDir, 'lock'), () => 'held')).toBe('held')
})
