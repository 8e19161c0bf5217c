export { InputError, type Fault } from './errors.ts';
export { LIMITS } from './limits.ts';

export type { Area, Box, Region } from './math/bounds.ts';
export { hsv, type Color, type ColorInput } from './math/color.ts';
export { mat3, type Mat3 } from './math/matrix3.ts';
export { mat4, type Mat4 } from './math/matrix4.ts';
export * as portable from './math/portable.ts';
export { createRandom } from './math/random.ts';
export { quaternion, type AxisAngle, type EulerAngles, type Quaternion, type Rotation } from './math/rotation.ts';
export { vector, type Vec2, type Vec3, type Vec4 } from './math/vector.ts';

export type { Image } from './image/image.ts';
export { decodeImage } from './image/decode.ts';
export { encodePng } from './image/png-writer.ts';
export { comparePictures, type Comparison, type Picture, type Tolerance } from './golden/compare.ts';

export { Track, type Animation, type Keyframe } from './scene/animation.ts';
export { Camera2D, OrthographicCamera, PerspectiveCamera, type Camera } from './scene/camera.ts';
export { GameObject, type GameObjectOptions, type Skin } from './scene/game-object.ts';
export { Geometry, type GeometryOptions } from './scene/geometry.ts';
export type { Light } from './scene/light.ts';
export { Mesh, type Material, type MeshPart } from './scene/mesh.ts';
export type { Model } from './scene/model.ts';
export type { ResourceRepository } from './scene/resources.ts';
export { Scene, type RenderMode, type SceneOptions } from './scene/scene.ts';
export { Texture, type TextureOptions } from './scene/texture.ts';
export { orthogonalLayout, type TileLayout } from './scene/tile-layout.ts';
export { isometricLayout } from './scene/tile-layouts/isometric.ts';
export { staggeredLayout } from './scene/tile-layouts/staggered.ts';
export { TileFlip, TileMap, type TileMapOptions } from './scene/tile-map.ts';
export { Tileset, type Tile } from './scene/tileset.ts';
export { Transform } from './scene/transform.ts';

export type { Frame, FrameStats } from './renderer/frame.ts';
export type { RendererOptions, RenderOptions } from './renderer/render-options.ts';
export { createRenderer, type Renderer } from './renderer/renderer.ts';

export { chunkGrid, type ChunkGridOptions } from './engine/chunk-grid.ts';
export { followCamera, type FollowOptions } from './engine/follow.ts';
export { defineGame, type Behavior, type Game, type GameContext, type GameFactory, type Step } from './engine/game.ts';
export type { Button, Input, InputEvent, InputRecording } from './engine/input.ts';
export { ChunkStream, type Chunk, type ChunkStreamOptions, type LoadedChunk } from './engine/streaming.ts';
export { startGame, type GameOptions } from './load/start-game.ts';

export type { LoadOptions, Source, SourceOptions } from './load/load-options.ts';
export { loadMesh, loadModel, loadTexture } from './load/load-resource.ts';
export { loadScene } from './load/load-scene.ts';
export { renderToPng } from './output/render-to-png.ts';
