import type { InputError } from '../../../errors.ts';
import { nextIdentity } from '../../../scene/identity.ts';
import type { ResourceRepository, ResourceTable } from '../../../scene/resources.ts';
import type { Texture } from '../../../scene/texture.ts';
import type { Tileset } from '../../../scene/tileset.ts';
import type { Shader } from '../../../shaders/shader.ts';
import type { Assets } from '../../assets.ts';
import type { Sampling } from '../content.ts';
import { projectionOf, type Projection } from '../geometry/projection.ts';
import type { Rect } from '../geometry/rect.ts';
import { keepFault } from '../read/image-source.ts';
import { lineageOf, type Layer } from '../read/layer.ts';
import type { MapData } from '../read/map.ts';
import type { Selection } from '../selection.ts';
import type { Look } from './textures.ts';

type Resource = Texture | Tileset | Shader;

export interface BuildSettings extends Sampling {
  readonly resources: ResourceRepository;
  readonly assets: Assets;
  readonly selection: Selection;
  /** Whether the map is part of a game's scene, where layers have parallax and cells may be edited. */
  readonly inGame: boolean;
  /** What repeating image layers fill. */
  readonly backdrop: Rect;
}

/** What the layers of one map share while they are built, and the resources that they add to the scene. */
export class BuildContext {
  readonly map: MapData;
  readonly settings: BuildSettings;
  readonly projection: Projection;
  readonly #keys = new Map<Resource, string>();
  readonly #removals: (() => void)[] = [];

  constructor(map: MapData, settings: BuildSettings) {
    this.map = map;
    this.settings = settings;
    this.projection = projectionOf(map.grid);
  }

  lookOf(layer: Layer): Look {
    const tinted = lineageOf(layer).some(({ tint }) => tint?.some((channel) => channel < 1));
    return { tinted, filter: this.settings.smoothing ? 'mipmap' : 'nearest', wrap: 'clamp' };
  }

  textureKey(texture: Texture): string {
    return this.#keyOf(texture, this.settings.resources.textures);
  }

  tilesetKey(tileset: Tileset): string {
    return this.#keyOf(tileset, this.settings.resources.tilesets);
  }

  shaderKey(shader: Shader): string {
    return this.#keyOf(shader, this.settings.resources.shaders);
  }

  /** Takes the map's resources out of the scene. */
  release(): void {
    for (const remove of this.#removals) remove();
  }

  /** A fault in something hidden costs the picture nothing, so it is only a warning, and the thing is left empty. */
  attempt<T>(shown: boolean, build: () => T): T | undefined {
    try {
      return build();
    } catch (error) {
      if (shown) throw error;
      this.warn(keepFault(error).fault);
      return undefined;
    }
  }

  warn(fault: InputError['fault']): void {
    this.settings.assets.warn({ file: this.map.file, ...fault });
  }

  #keyOf<T extends Resource>(resource: T, table: ResourceTable<T>): string {
    return this.#keys.getOrInsertComputed(resource, () => {
      const key = `${this.map.file}#${nextIdentity()}`;
      table.set(key, resource);
      this.#removals.push(() => table.delete(key));
      return key;
    });
  }
}
