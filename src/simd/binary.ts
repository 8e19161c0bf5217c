// Numbers and sections as WebAssembly's binary format writes them.

export function unsigned(value: number): number[] {
  const rest = value >>> 7;
  return rest === 0 ? [value] : [(value & 0x7f) | 0x80].concat(unsigned(rest));
}

export function signed(value: number): number[] {
  const [low, rest] = [value & 0x7f, value >> 7];
  return rest === (low & 0x40 ? -1 : 0) ? [low] : [low | 0x80, ...signed(rest)];
}

const plainInstructions: (readonly number[])[] = [];

/** The bytes of a SIMD instruction. */
export function simd(opcode: number, ...immediates: number[]): readonly number[] {
  const plain = (plainInstructions[opcode] ??= [0xfd, ...unsigned(opcode)]);
  return immediates.length === 0 ? plain : plain.concat(immediates);
}

export const bytesOf = (values: ArrayBufferView): number[] => Array.from(new Uint8Array(values.buffer));

export const sized = (bytes: readonly number[]): number[] => unsigned(bytes.length).concat(bytes);

export const list = (items: readonly (readonly number[])[]): number[] => unsigned(items.length).concat(...items);

export const name = (ascii: string): number[] => sized(Array.from(ascii, (letter) => letter.charCodeAt(0)));

export const section = (id: number, items: readonly (readonly number[])[]): number[] => [id].concat(sized(list(items)));

export const Op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  branchIf: 0x0d,
  return: 0x0f,
  call: 0x10,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
} as const;
