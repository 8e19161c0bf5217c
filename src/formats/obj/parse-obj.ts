import { InputError, type Fault } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { clamp } from '../../math/scalar.ts';
import { CORNERS, type Topology } from '../../math/topology.ts';
import type { SourceFile } from '../assets.ts';
import { Corner, NONE, ObjDocument, type Batch } from './document.ts';
import type { FloatList, IntList } from './lists.ts';
import { keywordCode, Scanner } from './scanner.ts';

/** Exporters write NaN for the normals and UVs of faces that have no area. */
const FOR_NAN = 0;

const [V, VT, VN, F, L, P, S] = ['v', 'vt', 'vn', 'f', 'l', 'p', 's'].map(keywordCode);
const [USEMTL, MTLLIB, CURV, SURF] = ['usemtl', 'mtllib', 'curv', 'surf'].map(keywordCode);
const SLASH = '/'.charCodeAt(0);

export function parseObj(file: SourceFile, warn: (fault: Fault) => void): ObjDocument {
  return new ObjParser(file, warn).parse();
}

/** The `v`, `vt` or `vn` lines, which corners point into. */
class Pool {
  count = 0;
  /** An index may come before what it names, so the highest is checked once the file is read. */
  highest = 0;
  highestAt = 0;
  readonly noun: string;
  readonly keyword: string;

  constructor(noun: string, keyword: string) {
    this.noun = noun;
    this.keyword = keyword;
  }
}

class ObjParser {
  readonly #document = new ObjDocument();
  readonly #positions = new Pool('vertex', 'v');
  readonly #uvs = new Pool('texture coordinate', 'vt');
  readonly #normals = new Pool('normal', 'vn');
  readonly #batchesByMaterial = new Map<string | undefined, Partial<Record<Topology, Batch>>>();
  readonly #file: SourceFile;
  readonly #scanner: Scanner;
  readonly #warn: (fault: Fault) => void;
  #material: string | undefined;
  #batch: Batch | undefined;
  #smoothingGroup = 0;
  #primitives = 0;
  #freeFormAt: number | undefined;

  constructor(file: SourceFile, warn: (fault: Fault) => void) {
    this.#file = file;
    this.#scanner = new Scanner(file, 'OBJ');
    this.#warn = warn;
  }

  parse(): ObjDocument {
    const scanner = this.#scanner;
    for (; !scanner.isDone; scanner.nextLine()) if (scanner.hasMore()) this.#statement();
    this.#finish();
    return this.#document;
  }

  #statement(): void {
    const scanner = this.#scanner;
    switch (scanner.keyword()) {
      case F:
        return this.#face();
      case V:
        return this.#vertex();
      case VN:
        return this.#triple(this.#normals, this.#document.normals, FOR_NAN);
      case VT:
        this.#count(this.#uvs);
        this.#document.uvs.push(scanner.number(FOR_NAN));
        return this.#document.uvs.push(scanner.hasMore() ? scanner.number(FOR_NAN) : 0);
      case L:
        return this.#polyline();
      case P:
        return this.#points();
      case S:
        this.#smoothingGroup = scanner.hasMore() && scanner.isAtNumber ? scanner.number() : +(scanner.word() === 'on');
        return;
      case USEMTL:
        return this.#useMaterial();
      case MTLLIB:
        return this.#nameLibraries();
      case CURV:
      case SURF:
        this.#freeFormAt ??= scanner.at;
    }
  }

  #count(pool: Pool): void {
    if (++pool.count > LIMITS.vertices) throw this.#tooMany(`"${pool.keyword}" lines`, LIMITS.vertices);
  }

  #triple(pool: Pool, list: FloatList, forNaN?: number): void {
    this.#count(pool);
    for (let axis = 0; axis < 3; axis++) list.push(this.#scanner.number(forNaN));
  }

  /** `v x y z`, then nothing, a weight that only curves use, or a colour. */
  #vertex(): void {
    const scanner = this.#scanner;
    this.#triple(this.#positions, this.#document.positions);
    if (!scanner.hasMore()) return;
    const redOrWeight = scanner.number();
    if (!scanner.hasMore()) return;
    const { colors } = this.#document;
    this.#padColors(this.#positions.count - 1);
    colors.push(redOrWeight);
    colors.push(scanner.number());
    colors.push(scanner.number());
    colors.push(scanner.hasMore() ? scanner.number() : Infinity);
  }

  /** A channel that the file does not give is infinite until the scale of the others is known. */
  #padColors(vertexCount: number): void {
    const { colors } = this.#document;
    while (colors.length < 4 * vertexCount) colors.push(Infinity);
  }

  #face(): void {
    const { corners, faceSizes, smoothingGroups } = this.#batchOf('triangles');
    let size = 0;
    for (; this.#scanner.hasMore(); size++) this.#corner(corners);
    this.#countElement('triangles', size);
    if (size > LIMITS.faceCorners) throw this.#tooMany('corners in this face', LIMITS.faceCorners);
    faceSizes.push(size);
    smoothingGroups.push(this.#smoothingGroup);
  }

  /** Stored as separate segments. */
  #polyline(): void {
    const { corners } = this.#batchOf('lines');
    let size = 0;
    for (; this.#scanner.hasMore(); size++) {
      const { values, length } = corners;
      if (size >= 2) corners.pushTriple(values[length - 3], values[length - 2], values[length - 1]);
      this.#corner(corners);
    }
    this.#countElement('lines', size);
  }

  #points(): void {
    const { corners } = this.#batchOf('points');
    let size = 0;
    for (; this.#scanner.hasMore(); size++) this.#corner(corners);
    this.#countElement('points', size);
  }

  #countElement(topology: Topology, size: number): void {
    const least = CORNERS[topology];
    if (size < least) {
      const element = { triangles: 'face', lines: 'line', points: 'point' }[topology];
      const fix = this.#scanner.isDone ? 'The file seems to be cut short' : undefined;
      throw this.#scanner.error({ problem: `a ${element} needs ${least} or more vertices, but has ${size}`, fix });
    }
    this.#primitives += size - least + 1;
    if (this.#primitives > LIMITS.primitives) throw this.#tooMany('triangles, lines and points', LIMITS.primitives);
  }

  /** `v`, `v/vt`, `v//vn` or `v/vt/vn`. */
  #corner(corners: IntList): void {
    const scanner = this.#scanner;
    const start = scanner.at;
    const position = this.#index(this.#positions);
    const uv = scanner.take(SLASH) ? this.#index(this.#uvs) : NONE;
    const normal = scanner.take(SLASH) ? this.#index(this.#normals) : NONE;
    corners.pushTriple(position, uv, normal);
    if (position === NONE || !scanner.isAtWordEnd) {
      throw scanner.errorInWord(start, 'does not name a vertex', 'Write v, v/vt, v//vn or v/vt/vn, counted from 1');
    }
  }

  /** Indices count from 1, or back from the latest line of their kind. 0, like nothing, gives `NONE`. */
  #index(pool: Pool): number {
    const index = this.#scanner.integer();
    if (index > pool.highest) {
      pool.highest = index;
      pool.highestAt = this.#scanner.at;
    }
    if (index >= 0) return index - 1;
    if (pool.count + index < 0) throw this.#tooFarBack(pool, index);
    return pool.count + index;
  }

  #tooFarBack({ noun, count, keyword }: Pool, index: number): InputError {
    return this.#scanner.error({
      problem: `there is no ${noun} ${index}: only ${count} "${keyword}" lines come before`,
    });
  }

  #batchOf(topology: Topology): Batch {
    if (this.#batch?.topology === topology) return this.#batch;
    const batches = this.#batchesByMaterial.getOrInsertComputed(this.#material, () => ({}));
    return (this.#batch = batches[topology] ??= this.#document.addBatch(topology, this.#material));
  }

  #useMaterial(): void {
    const name = this.#scanner.materialName();
    const { materials } = this.#document;
    // Blender writes "(null)" for faces that have no material.
    this.#material = name === '' || name === '(null)' ? undefined : name;
    this.#batch = undefined;
    if (this.#material) materials.getOrInsertComputed(name, () => this.#scanner.where());
    if (materials.size > LIMITS.materials) throw this.#tooMany('materials', LIMITS.materials);
  }

  /** Spaces part the names, but exporters leave them in names too. */
  #nameLibraries(): void {
    const { libraries } = this.#document;
    for (const name of this.#scanner.name().split(/(?<=\.mtl)"?\s+"?/i)) {
      if (name) libraries.getOrInsertComputed(name, () => this.#scanner.where());
    }
    if (libraries.size > LIMITS.materials) throw this.#tooMany('MTL files', LIMITS.materials);
  }

  #finish(): void {
    if (this.#freeFormAt !== undefined) {
      const problem = 'free-form curves and surfaces are not drawn';
      const fault = { ...this.#scanner.where(this.#freeFormAt), problem, fix: 'Export the model as polygons' };
      if (this.#primitives === 0) throw new InputError(fault);
      this.#warn(fault);
    }
    this.#checkHighest(this.#positions);
    this.#checkOrDrop(this.#uvs, Corner.uv);
    this.#checkOrDrop(this.#normals, Corner.normal);
    if (this.#positions.count === 0) {
      const fix = 'A Wavefront OBJ file has lines such as "v 0 1 0"';
      throw new InputError({ file: this.#file.path, problem: 'there are no vertices', fix });
    }
    if (this.#primitives === 0) this.#addPointCloud();
    if (this.#document.colors.length > 0) this.#normalizeColors();
  }

  #checkHighest({ highest, highestAt, count, noun, keyword }: Pool): void {
    if (highest <= count) return;
    const problem = `there is no ${noun} ${highest}: the file has ${count} "${keyword}" lines`;
    throw this.#scanner.error({ problem }, highestAt);
  }

  /** Some exporters write `f 1/1/1 …` whether or not they wrote any `vt` or `vn`. */
  #checkOrDrop(pool: Pool, offset: number): void {
    if (pool.count > 0 || pool.highest === 0) return this.#checkHighest(pool);
    const problem = `${pool.noun}s are named, but the file has no "${pool.keyword}" lines, so they are left out`;
    this.#warn({ ...this.#scanner.where(pool.highestAt), problem });
    for (const { corners } of this.#document.batches) {
      for (let at = offset; at < corners.length; at += Corner.stride) corners.values[at] = NONE;
    }
  }

  /** Scanners save a point cloud as vertices alone. */
  #addPointCloud(): void {
    this.#warn({ file: this.#file.path, problem: 'there are no faces, so the vertices are drawn as points' });
    const { corners } = this.#batchOf('points');
    for (let position = 0; position < this.#positions.count; position++) corners.pushTriple(position, NONE, NONE);
  }

  /** Channels run to 1 or, where any is well above that, to 255. */
  #normalizeColors(): void {
    this.#padColors(this.#positions.count);
    const { values, length } = this.#document.colors;
    const isByte = (channel: number): boolean => channel >= 2 && channel < Infinity;
    const full = values.subarray(0, length).some(isByte) ? 255 : 1;
    for (let at = 0; at < length; at++) values[at] = clamp(values[at] / full, 0, 1);
  }

  #tooMany(things: string, limit: number): InputError {
    return this.#scanner.error({ problem: `there are more ${things} than the limit of ${limit}` });
  }
}
