// An index in a process of its own, which runs the calls that its parent sends.
import { createBirpc } from 'birpc'
import { NotesIndex } from '../../dist/index.js'

const index = new NotesIndex(JSON.parse(process.argv[2]))
createBirpc(
  {
    search: (query) => index.search(query),
    list: (query) => index.list(query),
    read: (query) => index.read(query),
    index: (request) => index.index(request),
    memory: () => process.memoryUsage.rss(),
  },
  { post: (data) => process.send(data), on: (listener) => process.on('message', listener) },
)
process.on('disconnect', () => process.exit())
