export { pbr } from './pbr.ts';
