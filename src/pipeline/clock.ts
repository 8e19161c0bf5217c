/** In milliseconds. `performance.now` would load a module that costs a small picture a hundredth of its time. */
export const now = (): number => process.uptime() * 1000;
