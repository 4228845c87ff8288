// unpdf lacks pdf.js's character maps, and all of pdfjs-dist is 38 MB. The folder holds their licence too.
import { cpSync } from 'node:fs'

cpSync('node_modules/pdfjs-dist/cmaps', 'dist/cmaps', { recursive: true })
