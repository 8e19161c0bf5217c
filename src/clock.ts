/** In milliseconds. `performance.now` would load a module that costs a small picture several milliseconds. */
export const now = (): number => process.uptime() * 1000;
