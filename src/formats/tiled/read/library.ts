import type { Assets, SourceFile } from '../../assets.ts';
import { GID_MASK } from './cells.ts';
import { readDocument } from './document.ts';
import type { Fields } from './fields.ts';
import { GidTable } from './gid-table.ts';
import { keepFault } from './image-source.ts';
import { readTileset, type TilesetData } from './tileset.ts';

/** The defaults of an object. Its gid counts among its own tilesets. */
export interface Template {
  readonly object: Fields;
  readonly gids: GidTable;
}

/** Reads the files that maps share, each once. */
export class Library {
  readonly assets: Assets;
  readonly #tilesets = new Map<string, Promise<TilesetData>>();
  readonly #templates = new Map<string, Promise<Template>>();

  constructor(assets: Assets) {
    this.assets = assets;
  }

  /** A tileset that cannot be read is only an error once a tile of it is drawn. */
  async gidTable(tilesets: readonly Fields[]): Promise<GidTable> {
    const entries = tilesets.map(async (fields) => ({
      firstGid: fields.integer('firstgid', 1, GID_MASK),
      tileset: fields.has('source') ? await this.#tileset(fields).catch(keepFault) : readTileset(fields, this.assets),
    }));
    return new GidTable(await Promise.all(entries));
  }

  async template(object: Fields): Promise<Template> {
    const file = await this.assets.read(object.text('template'), object.at('template'), 'template');
    return this.#templates.getOrInsertComputed(file.path, () => this.#readTemplate(file));
  }

  async #tileset(reference: Fields): Promise<TilesetData> {
    const file = await this.assets.read(reference.text('source'), reference.at('source'), 'tileset');
    return this.#tilesets.getOrInsertComputed(file.path, async () => {
      return readTileset((await readDocument(file, 'tileset')).root, this.assets);
    });
  }

  async #readTemplate(file: SourceFile): Promise<Template> {
    const { root } = await readDocument(file, 'template');
    const [object, tileset] = [root.child('object'), root.child('tileset')];
    if (!object) throw root.error(undefined, 'the template has no object');
    return { object, gids: await this.gidTable(tileset ? [tileset] : []) };
  }
}
