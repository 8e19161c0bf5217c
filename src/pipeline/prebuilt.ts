/** Modules in base64, by key. The build fills this in for `dist/`, which spares each start from building them. */
export const PREBUILT: Readonly<Record<string, string>> = {};
