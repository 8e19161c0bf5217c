/** Makes any text safe in the content or a quoted attribute of HTML or XML. */
export function escapeMarkup(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^\P{Cc}\t\n]|[\ufffe\uffff]/gu, '\ufffd') // XML has no way to write these.
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
