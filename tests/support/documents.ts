import { strToU8, zipSync, zlibSync } from 'fflate'

const LATIN = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>'
/** Not embedded, and with a predefined encoding, so that reading it takes pdf.js's character maps. */
const CHINESE = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
  /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /DW 1000
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> >>] >>`

function show(line: string): string {
  if (!/\p{sc=Han}/u.test(line)) return `/L 12 Tf (${line}) Tj T*`
  return `/C 12 Tf <${Buffer.from(line, 'utf16le').swap16().toString('hex')}> Tj T*`
}

/** A PDF whose pages print these lines. A page may instead be given as its compressed content stream. */
export function pdfOf(...pages: (string[] | Uint8Array)[]): Buffer {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((page, at) => {
      const stream = Array.isArray(page) ? zlibSync(strToU8(`BT 14 TL 50 750 Td ${page.map(show).join(' ')} ET`)) : page
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${4 + 2 * at} 0 R
          /Resources << /Font << /L ${LATIN} /C ${CHINESE} >> >> >>`,
        `<< /Filter /FlateDecode /Length ${stream.length} >>\nstream\n${Buffer.from(stream).toString('latin1')}\nendstream`,
      ]
    }),
  ]
  let file = '%PDF-1.4\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`
    file += `${at + 1} 0 obj\n${object}\nendobj\n`
  })
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`
  return Buffer.from(file + table + trailer, 'latin1')
}

const part = (root: string, body: string) =>
  strToU8(`<w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${body}</w:${root}>`)

export const paragraph = (text: string, inside = '') => `<w:p>${inside}<w:r><w:t>${text}</w:t></w:r></w:p>`
export const HEADING = '<w:pPr><w:pStyle w:val="1"/></w:pPr>'
export const FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'

/** A Word file. Its heading style has the id that Chinese Word gives it. */
export function docxOf(body: string, footnote = ''): Uint8Array {
  return zipSync({
    'word/document.xml': part('document', `<w:body>${body}</w:body>`),
    'word/styles.xml': part(
      'styles',
      '<w:style w:type="paragraph" w:styleId="1"><w:name w:val="heading 1"/></w:style>',
    ),
    'word/footnotes.xml': part('footnotes', `<w:footnote w:id="2">${paragraph(footnote)}</w:footnote>`),
  })
}
