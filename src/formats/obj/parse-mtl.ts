import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vector.ts';
import type { Referrer, SourceFile } from '../assets.ts';
import { Scanner } from './scanner.ts';

export interface TextureMap {
  readonly reference: string;
  readonly from: Referrer;
  readonly scale: Vec2;
  readonly offset: Vec2;
  readonly clamp: boolean;
}

/** What an MTL file says of a material, as far as it is drawn. */
export interface MtlMaterial {
  /** `Kd`. */
  diffuse?: Vec3;
  /** `d`. */
  opacity?: number;
  /** `Tr`. */
  transparency?: number;
  /** `map_Kd`. */
  diffuseMap?: TextureMap;
  /** `map_d`. */
  opacityMap?: TextureMap;
}

/** A map's options that take up to three numbers, and those that take one word. */
const NUMBER_OPTIONS = new Set(['-o', '-s', '-t', '-mm', '-bm', '-boost', '-texres']);
const WORD_OPTIONS = new Set(['-clamp', '-blendu', '-blendv', '-cc', '-imfchan', '-type', '-colorspace']);
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

export function parseMtl(file: SourceFile): Map<string, MtlMaterial> {
  const materials = new Map<string, MtlMaterial>();
  let material: MtlMaterial | undefined;
  for (const scanner = new Scanner(file, 'MTL'); !scanner.isDone; scanner.nextLine()) {
    if (!scanner.hasMore()) continue;
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'newmtl') materials.set(scanner.materialName(), (material = {}));
    else if (!material) continue;
    else if (keyword === 'kd') material.diffuse = readColor(scanner);
    else if (keyword === 'd') material.opacity = readOpacity(scanner);
    else if (keyword === 'tr') material.transparency = readShare(scanner);
    else if (keyword === 'map_kd') material.diffuseMap = readMap(scanner);
    else if (keyword === 'map_d') material.opacityMap = readMap(scanner);
  }
  return materials;
}

const readShare = (scanner: Scanner): number => clamp(scanner.number(), 0, 1);

/** Takes the next word if `accepts` it. */
function takeWord(scanner: Scanner, accepts: (word: string) => boolean): string | undefined {
  const start = scanner.at;
  const word = scanner.word();
  if (accepts(word)) return word;
  scanner.at = start;
  return undefined;
}

/** Three channels, or one for a grey. */
function readColor(scanner: Scanner): Vec3 {
  const form = takeWord(scanner, (word) => word === 'spectral' || word === 'xyz');
  if (form) throw scanner.error({ problem: `"Kd ${form}" is not supported`, fix: 'Give red, green and blue' });
  const red = readShare(scanner);
  return scanner.hasMore() ? [red, readShare(scanner), readShare(scanner)] : [red, red, red];
}

function readOpacity(scanner: Scanner): number {
  takeWord(scanner, (word) => word === '-halo');
  return readShare(scanner);
}

/** Options, then a file name that may hold spaces. */
function readMap(scanner: Scanner): TextureMap | undefined {
  const numbers = new Map<string, number[]>();
  let isClamped = false;
  const isOption = (word: string): boolean => NUMBER_OPTIONS.has(word) || WORD_OPTIONS.has(word);
  for (let option; (option = takeWord(scanner, isOption));) {
    if (NUMBER_OPTIONS.has(option)) numbers.set(option, readOptionNumbers(scanner));
    else if (scanner.word() === 'on' && option === '-clamp') isClamped = true;
  }
  const reference = scanner.name();
  if (!reference) return undefined;
  const pair = (option: string, fallback: number): Vec2 => {
    const [u = fallback, v = fallback] = numbers.get(option) ?? [];
    return [u, v];
  };
  return { reference, from: scanner.where(), scale: pair('-s', 1), offset: pair('-o', 0), clamp: isClamped };
}

function readOptionNumbers(scanner: Scanner): number[] {
  const values: number[] = [];
  for (let word; values.length < 3 && (word = takeWord(scanner, (next) => NUMBER.test(next)));) values.push(+word);
  return values;
}
