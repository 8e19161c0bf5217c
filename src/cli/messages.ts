/** Messages quote users' files, whose control characters must not reach a terminal as commands, nor a long value fill it. */
export const printable = (message: string): string =>
  message
    .replaceAll(/(?<=^|\n)(.{1000}).+(.{200})/g, '$1…$2')
    .replaceAll(/(?!\n)\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

export const printError = (message: string): void => void process.stderr.write(`error: ${printable(message)}\n`);
export const printWarning = (message: string): void => void process.stderr.write(`warning: ${printable(message)}\n`);

/** Asking for the stream loads several of Node's modules, which a command that prints nothing need not wait for. */
export function standardOutput(): NodeJS.WriteStream {
  // A reader that leaves early, as `head` does, is no crash. What must be written whole checks each write.
  return process.stdout.listenerCount('error') > 0 ? process.stdout : process.stdout.on('error', () => {});
}
