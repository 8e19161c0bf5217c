import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** UTF-8 as a string, without its byte-order mark. `file` names it if it is too long. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  if (bytes.length <= LIMITS.textBytes) return new TextDecoder().decode(bytes);
  throw new InputError({
    file,
    problem: `${bytes.length} bytes of text are more than the limit of ${LIMITS.textBytes}`,
  });
}
