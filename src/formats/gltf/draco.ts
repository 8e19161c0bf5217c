import type { PlatformIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
// @ts-expect-error The package has no types. Its index would load the encoder too.
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

/** Each file gets a decoder of its own, since damaged data can leave one unusable, and its memory never shrinks. */
export async function withDraco(io: PlatformIO): Promise<PlatformIO> {
  const decoder: unknown = await createDecoder({ printErr() {} });
  return io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({ 'draco3d.decoder': decoder });
}
