import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { heroScene, HOSTILE_NAME } from '../golden/hero.ts';
import { oracle, rgba } from '../image/pictures.ts';
import { launchChromium } from '../support/chromium.ts';
import { ckrender } from '../support/command.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const [OLD, NEW] = [rgba(192, 64, 0), rgba(0, 64, 192)];

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

/** The report of a run in which the hero has changed colour, moved away from everything that the run wrote. */
async function openReport(flags = '') {
  const cwd = scratchFolder({ 'hero.scene.json': heroScene(), 'calm.scene.json': heroScene() });
  await ckrender('test --update', { cwd });
  writeFiles(cwd, {
    'hero.scene.json': heroScene({ name: HOSTILE_NAME, color: '#0040c0' }),
    'fresh.scene.json': heroScene(),
    'broken.scene.json': heroScene({ texture: HOSTILE_NAME }),
  });
  await ckrender(`test . ${flags}`.trim(), { cwd });
  const alone = join(scratchFolder(), 'report.html');
  cpSync(join(cwd, 'golden-results/report.html'), alone);

  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error));
  page.on('console', (message) => problems.push(message.text()));
  page.on(
    'request',
    (request) => request.isNavigationRequest() || request.url().startsWith('data:') || problems.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(pathToFileURL(alone).href);
  return { page, hero: page.locator('section', { hasText: 'hero.scene.json' }) };
}

/** What the screen shows in the middle of an element. */
async function middleOf(element) {
  const { width, height, pixels } = oracle(await element.screenshot());
  return pixels[(height >> 1) * width + (width >> 1)];
}

const shownRoles = (section) => section.locator('img:visible').evaluateAll((images) => images.map(({ alt }) => alt));

test.each(['', '--update'])('it shows the old picture beside the new, after "test %s"', async (flags) => {
  const { hero } = await openReport(flags);
  expect(await shownRoles(hero)).toEqual(['expected', 'actual', 'diff']);
  expect(await middleOf(hero.getByAltText('expected'))).toBe(OLD);
  expect(await middleOf(hero.getByAltText('actual'))).toBe(NEW);
});

test('the slider wipes from the new picture to the old, and the diff stands alone', async () => {
  const { page, hero } = await openReport();
  await page.getByLabel('Slider').check();
  await hero.getByRole('slider').fill('10');
  expect(await middleOf(hero.locator('.pictures'))).toBe(NEW);
  await hero.getByRole('slider').fill('90');
  expect(await middleOf(hero.locator('.pictures'))).toBe(OLD);
  await page.getByLabel('Diff', { exact: true }).check();
  expect(await shownRoles(hero)).toEqual(['diff']);
  expect(await middleOf(hero.locator('.pictures'))).toBe(rgba(255, 0, 60));
});

test('the diff has an outline around the changed pixels', async () => {
  const { hero } = await openReport();
  const [picture, box] = [await hero.getByAltText('diff').boundingBox(), await hero.locator('.outline').boundingBox()];
  const onScreen = [box.x - picture.x, box.y - picture.y, box.width, box.height];
  expect(onScreen.map((length) => Math.round((length * 64) / picture.width))).toEqual([28, 20, 8, 8]);
});

test('the zoom starts at the change, and follows the pointer and the arrow keys', async () => {
  const { page, hero } = await openReport();
  const readings = () => hero.locator('output').allTextContents();
  expect(await readings()).toEqual(['expected 192 64 0 255', 'actual 0 64 192 255', 'pixel 28,20']);
  expect(await middleOf(hero.locator('.lens.actual canvas'))).toBe(NEW);
  const { width } = await hero.getByAltText('actual').boundingBox();
  await hero.getByAltText('actual').click({ position: { x: (10.5 * width) / 64, y: (31.5 * width) / 64 } });
  expect(await readings()).toEqual(['expected 16 32 48 255', 'actual 16 32 48 255', 'pixel 10,31']);
  await page.keyboard.press('ArrowDown');
  expect(await readings()).toEqual(['expected 64 96 64 255', 'actual 64 96 64 255', 'pixel 10,32']);
});

test('failures come first, and can be filtered by text and by status', async () => {
  const { page } = await openReport();
  const titles = async () =>
    (await page.locator('h2:visible').allTextContents()).map((title) => title.replace('.scene.json', ''));
  expect(await titles()).toEqual(['error broken', 'missing fresh', 'changed hero', 'passed calm']);
  await page.getByLabel('Filter').fill('ACTORS/');
  expect(await titles()).toEqual(['changed hero']);
  await page.getByLabel('Filter').clear();
  await page.getByLabel('Status').selectOption('passed');
  expect(await titles()).toEqual(['passed calm']);
});

test('names stay text', async () => {
  const { page, hero } = await openReport();
  expect(await hero.textContent()).toContain(HOSTILE_NAME.replace('\u001b', '\ufffd'));
  expect(await page.locator('p *').count()).toBe(0);
  expect(await page.evaluate('window.ran')).toBeUndefined();
});
