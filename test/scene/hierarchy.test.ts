import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { LIMITS } from '../../src/limits.ts';
import { GameObject } from '../../src/scene/game-object.ts';
import { Scene } from '../../src/scene/scene.ts';
import { expectNear, product } from '../math/formulas.ts';
import { forSeeds } from '../reference/seeds.ts';

const named = (name, ...children) => new GameObject({ name, children });
const namesOf = (objects) => Array.from(objects, ({ name }) => name).join('');

test('parents and children compose as matrices, shear included', () =>
  forSeeds(30, (dice) => {
    const chain = dice.list(
      4,
      () => new GameObject({ position: dice.point([9, 9, 9]), rotation: dice.turn(), scale: dice.point([2, 2, 2]) }),
    );
    const leaf = chain.reduce((parent, child) => parent.add(child));
    expectNear(leaf.worldMatrix, product(...chain.map(({ transform }) => transform.matrix)));
  }));

test('objects are walked in drawing order, and found by name', () => {
  const scene = new Scene();
  const tree = scene.add(named('a', named('b', named('c')), named('d'), named('c')));
  expect(namesOf(tree.walk())).toBe('abcdc');
  expect(scene.get('c').parent.name).toBe('b');
  expect(scene.find('player')).toBeUndefined();
  scene.add({ name: 'player' });
  expect(() => scene.get('plaeyr')).toThrow('Did you mean "player"?');
});

test('children keep their order through any adding, removing and re-parenting', () =>
  forSeeds(20, (dice) => {
    const parents = [named('left'), named('right')];
    const objects = dice.list(20, (i) => named(`${i} `));
    let expected = [[], []];
    for (let step = 0; step < 200; step++) {
      const [object, side] = [dice.pick(objects), dice.whole(0, 3)];
      if (parents[side]) parents[side].add(object);
      else object.remove();
      expected = expected.map((list, i) => [
        ...list.filter((other) => other !== object),
        ...(i === side ? [object] : []),
      ]);
      expect(parents.map(({ children }) => namesOf(children))).toEqual(expected.map(namesOf));
      expect(object.parent).toBe(parents[side]);
    }
  }));

test('an animation plays only while its object is in the scene', () => {
  const [scene, limb] = [new Scene(), named('limb')];
  limb.animations = [(time) => (limb.transform.angle = time)];
  const body = named('body', limb);
  const angleAt = (time) => (scene.animate(time), limb.transform.angle);
  expect(angleAt(1)).toBe(0);
  scene.add(body);
  expect(angleAt(2)).toBe(2);
  body.remove();
  expect(angleAt(3)).toBe(2);
  scene.add({}).add(body);
  expect(angleAt(4)).toBe(4);
});

test('a cycle, or nesting past the limit, is refused and changes nothing', () => {
  const top = named('a', named('b'));
  expect(() => top.find('b').add(top)).toThrow('cannot contain itself');
  const deepest = Array.from({ length: LIMITS.nesting }).reduce((parent) => parent.add(named('')), named(''));
  expect(() => deepest.add(top.find('b'))).toThrow(InputError);
  expect(namesOf(top.walk())).toBe('ab');
});
