/** The corners of each kind of primitive. */
export const CORNERS = { triangles: 3, lines: 2, points: 1 } as const;
export type Topology = keyof typeof CORNERS;
