import { lstatSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { statFromBack } from '../src/walk/stats.ts'
import { folderOf } from './folder.ts'

test('the stat helper works from the back, leaves a failed file blank, and stops at the walk', () => {
  const { root } = folderOf({ 'a.md': 'a', 'b.md': 'bb', 'c.md': 'ccc', 'd.md': 'dddd' })
  rmSync(`${root}/c.md`)
  const board = { reached: Int32Array.of(0, 4), stats: new Float64Array(16) }
  statFromBack(root, 'a.md\0b.md\0c.md\0d.md', board)
  const row = (name) => ['nlink', 'size', 'mtimeMs', 'ctimeMs'].map((field) => lstatSync(`${root}/${name}`)[field])
  expect([...board.stats]).toEqual([0, 0, 0, 0, ...row('b.md'), 0, 0, 0, 0, ...row('d.md')])
  expect([...board.reached]).toEqual([0, 1])
})
