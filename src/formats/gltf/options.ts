import type { ViewOptions } from '../view-options.ts';

export const LIGHTINGS = ['file', 'studio', 'unlit'] as const;

/** How to show a glTF model that is rendered on its own. */
export interface GltfOptions extends ViewOptions {
  /** The animation to play, by name or index; false plays none. Default: the first. */
  readonly clip?: string | number | false;
  /** One of the file's cameras, by name or index. Default: one that frames the model. */
  readonly camera?: string | number;
  /** `unlit` shows base colour alone. Default: `file`, which is the studio where the file has no light. */
  readonly lighting?: (typeof LIGHTINGS)[number];
  /** Multiplies the lights. Default: 1, or less for a file whose lights would burn the picture out. */
  readonly exposure?: number;
  /** Whether a directional light casts shadows. Default: false. */
  readonly shadows?: boolean;
}
