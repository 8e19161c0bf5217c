/** Sizes past which input is refused, before anything is allocated for it. */
export const LIMITS = {
  /** Pixels along one side of a picture. */
  pictureSide: 131_072,
  /** Pixels in one frame held in memory. Larger pictures are written in bands. */
  framePixels: 268_435_456,
  /** Texels along one side of a texture. */
  textureSide: 32_768,
  /** Texels in one texture. */
  texturePixels: 268_435_456,
  /** Texels in all the textures of one model, map or scene file. */
  modelTexturePixels: 1_073_741_824,
  /** Vertices in one geometry. */
  vertices: 50_000_000,
  /** Triangles, lines or points in one geometry. */
  primitives: 50_000_000,
  /** Columns or rows of a tile map. */
  mapSide: 16_777_216,
  /** Bytes that one glTF model may unpack to, besides its pictures. */
  modelBytes: 3_000_000_000,
  /** Triangles, lines and points that one glTF model may draw, counting each instance. */
  modelPrimitives: 1_000_000_000,
  /** Levels of parents above an object. */
  nesting: 256,
  /** Pixels across a line or a point. */
  thickness: 256,
  /** Bytes in one file. */
  fileBytes: 2_000_000_000,
  /** Bytes in a JSON or XML file. */
  textBytes: 500_000_000,
  /** Lists and objects in a JSON file. */
  jsonBrackets: 16_777_216,
  /** Values in a JSON file. */
  jsonValues: 100_000_000,
  /** Objects in a scene file, with those of the models that it places. */
  sceneObjects: 2_097_152,
  /** Bytes by which the process may have grown when a scene file's next mesh or model is read. */
  sceneBytes: 4_294_967_296,
  /** Tiles in all the tilesets of a scene file. */
  sceneTiles: 4_194_304,
  /** Levels of brackets in a JSON file. */
  jsonDepth: 600,
  /** Fixed steps of game logic up to the time of a frame: 46 hours at 60 a second. */
  gameSteps: 10_000_000,
  /** Streamed chunks that one view may take in. */
  chunksInView: 65_536,
  /** Bytes that those chunks may hold, unless the budget is higher. */
  chunkBytesInView: 2_147_483_648,
  /** Corners of one face in an OBJ file. Cutting up a tangled face takes more than linear time. */
  faceCorners: 16_384,
  /** Materials that one OBJ file may use. */
  materials: 65_536,
  /** Frames that one command renders of an input. */
  frames: 1_000_000,
  /** Cells in all the layers of one Tiled map. */
  tiledCells: 134_217_728,
  /** The largest gid in a tile layer of a Tiled map. */
  tiledGid: 4_194_304,
  /** Levels of groups, or of class properties, in a Tiled file. */
  tiledNesting: 128,
  lights: 256,
  threads: 256,
} as const;
