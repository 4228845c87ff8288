const NOTE_EXTENSION = /\.(?:md|markdown|txt)$/i
const DOCUMENT_EXTENSION = /\.(?:pdf|docx)$/i

/** Documents count as notes. */
export function isNoteName(name: string): boolean {
  return NOTE_EXTENSION.test(name) || isDocument(name)
}

export function isDocument(path: string): boolean {
  return DOCUMENT_EXTENSION.test(path)
}

/** A document keeps its extension, so that it never takes the name of the note that it was exported from. */
export function withoutExtension(path: string): string {
  return path.replace(NOTE_EXTENSION, '')
}

/** Without folder and extension. */
export function fileName(path: string): string {
  return withoutExtension(path.slice(path.lastIndexOf('/') + 1))
}

/** `fileName`, and without a document's extension too. */
export function bareName(path: string): string {
  return isDocument(path) ? fileName(path).replace(DOCUMENT_EXTENSION, '') : fileName(path)
}
