// unpdf lacks pdf.js's character maps, and all of pdfjs-dist is 38 MB.
import { cpSync, renameSync } from 'node:fs'

cpSync('node_modules/pdfjs-dist/cmaps', 'dist/cmaps', { recursive: true })
// pnpm packs the workspace's licence only into a package that has no file of that name.
renameSync('dist/cmaps/LICENSE', 'dist/cmaps/NOTICE')
