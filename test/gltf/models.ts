// Small glTF files, written inline.
import { PNG } from 'pngjs';
import { loadGltf, loadGltfScene } from '../../src/formats/gltf/index.ts';
import { createAssets } from '../../src/load/assets.ts';
import { Scene } from '../../src/scene/scene.ts';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** A picture from rows of [r, g, b, a]. */
export function png(rows) {
  return PNG.sync.write({ width: rows[0].length, height: rows.length, data: Buffer.from(rows.flat(2)) });
}

/** Builds a file's JSON. Each `add` returns the new item's index. */
export class Builder {
  json = { asset: { version: '2.0' } };

  add(kind, item) {
    return (this.json[kind] ??= []).push(item) - 1;
  }

  view(array, more = {}) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    const buffer = this.add('buffers', { uri: dataUri(bytes), byteLength: bytes.length });
    return this.add('bufferViews', { buffer, byteLength: bytes.length, ...more });
  }

  accessor(type, values, more = {}) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return this.add('accessors', {
      bufferView: this.view(array),
      type,
      componentType,
      count: array.length / SIZES[type],
      ...more,
    });
  }

  texture(rows, sampler = { magFilter: 9728 }) {
    const source = this.add('images', { uri: dataUri(png(rows)) });
    return this.add('textures', { source, sampler: this.add('samplers', sampler) });
  }

  /** A node with a mesh of one primitive. */
  node(primitive, more = {}) {
    return this.add('nodes', { mesh: this.add('meshes', { primitives: [primitive] }), ...more });
  }

  /** A square from −1 to 1 that faces +z, and shows a whole texture upright. */
  square({ material, attributes, ...primitive } = {}, node = {}) {
    return this.node(
      {
        attributes: {
          POSITION: this.accessor('VEC3', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]),
          TEXCOORD_0: this.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]),
          ...attributes,
        },
        indices: this.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)),
        material: material && this.add('materials', material),
        ...primitive,
      },
      node,
    );
  }

  light(light, node = {}) {
    this.json.extensions ??= { KHR_lights_punctual: { lights: [] } };
    const index = this.json.extensions.KHR_lights_punctual.lights.push(light) - 1;
    return this.add('nodes', { ...node, extensions: { KHR_lights_punctual: { light: index } } });
  }

  clip(name, node, path, times, type, values, interpolation) {
    const sampler = { input: this.accessor('SCALAR', times), output: this.accessor(type, values), interpolation };
    return this.add('animations', { name, samplers: [sampler], channels: [{ sampler: 0, target: { node, path } }] });
  }
}

/** The JSON of the file that `make` builds. */
export function gltf(make) {
  const builder = new Builder();
  make(builder);
  return JSON.parse(JSON.stringify(builder.json));
}

export function glb(json, binary, padding = ' ') {
  const text = JSON.stringify(json);
  const chunks = [
    ['JSON', Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4) + 4, padding))],
    ['BIN\0', binary],
  ].flatMap(([tag, data]) => [Uint32Array.of(data.length), Buffer.from(tag), data]);
  const length = chunks.reduce((sum, chunk) => sum + chunk.byteLength, 12);
  const parts = [Buffer.from('glTF'), Uint32Array.of(2, length), ...chunks];
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

function open(source, files) {
  const bytes = source instanceof Uint8Array ? source : Buffer.from(JSON.stringify(source, null, 2));
  const warnings = [];
  const assets = createAssets({ files, onWarning: ({ message }) => warnings.push(message) });
  return { file: { path: 'model.gltf', bytes }, assets, warnings };
}

/** One instance of a file, in a scene that is otherwise empty. `parts` are those of all its meshes. */
export async function place(source, { files = {}, uses, scene = new Scene(), ...options } = {}) {
  const { file, assets, warnings } = open(source, files);
  const model = await loadGltf(file, assets, uses);
  const group = scene.add(model.instantiate(scene, options));
  const parts = [...group.walk()].flatMap(({ mesh }) => (mesh ? scene.resources.meshes.get(mesh).parts : []));
  return { model, scene, group, parts, warnings, ...parts[0] };
}

/** A file on its own. */
export async function show(source, options) {
  const { file, assets, warnings } = open(source, {});
  return { scene: await loadGltfScene(file, assets, options), warnings };
}
