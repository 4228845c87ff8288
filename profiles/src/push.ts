// An entry of its own, over an optional peer: the command installs that package, and a DSH host never does.
export { type PushOptions, type PushReport, pushNotes } from '@dsh-search/opensearch-sync'
