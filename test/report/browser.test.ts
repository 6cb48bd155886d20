/** @module-tag slow */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { report } from '../../src/index.ts';
import { describeWith } from '../support/tools.ts';
import { COMMANDS, play, SCRIPT } from './folders.ts';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

const describeWithBrowser = describeWith(executablePath !== undefined, 'chromium is not on the PATH');

/** Runs in the page: the texts of visible plots that reach outside their picture, and the size of the smallest. */
function measurePlots() {
  const texts = [...document.querySelectorAll('svg text')].filter((text) => text.getBoundingClientRect().width > 0);
  const isOutside = (text) => {
    const [box, frame] = [text, text.ownerSVGElement].map((element) => element.getBoundingClientRect());
    return box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
  };
  return {
    count: texts.length,
    outside: texts.filter(isOutside).map((text) => text.textContent),
    smallest: Math.min(...texts.map((text) => text.getBoundingClientRect().height)),
  };
}

describeWithBrowser('in a browser', () => {
  let browser = null;
  beforeAll(async () => {
    const quiet = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'];
    browser = await chromium.launch({ executablePath, args: quiet.map((what) => `--disable-${what}`) });
  });
  afterAll(() => browser?.close());

  test.each(Object.keys(COMMANDS))('%s: the report works offline and fits a phone', async (kind) => {
    const written = await report(play(COMMANDS[kind]));
    const page = await browser.newPage({ offline: true });
    const [requests, trouble] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => trouble.push(message.text()));
    page.on('pageerror', (error) => trouble.push(error.message));
    const address = pathToFileURL(written.report).href;
    await page.goto(address);

    expect(await page.locator('script, i').count()).toBe(0);
    expect(await page.locator('body').innerText()).toContain(SCRIPT);
    for (const width of [360, 1200]) {
      await page.setViewportSize({ width, height: 800 });
      await page.evaluate(() => {
        for (const details of document.querySelectorAll('details')) details.open = true;
      });
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(await page.locator('svg:visible').count()).toBe(written.plots.length);
      const { count, outside, smallest } = await page.evaluate(measurePlots);
      expect(count).toBeGreaterThan(10);
      expect(outside).toEqual([]);
      expect(smallest).toBeGreaterThanOrEqual(10);
    }
    expect(requests).toEqual([address]);

    for (const plot of written.plots) {
      await page.goto(pathToFileURL(plot).href);
      expect(await page.locator('parsererror, script').count(), plot).toBe(0);
      expect(await page.evaluate(() => getComputedStyle(document.querySelector('rect')).fill)).toBe(
        'rgb(255, 255, 255)',
      );
    }
    expect(trouble).toEqual([]);
    await page.close();
  });
});
