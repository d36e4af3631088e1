// The pages that `riposte balance --html` and `riposte ttk --html` write.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { cli, copyArena, edit, launch, visit } from './support.ts';

const HOSTILE = '"></script><img src=x>';

let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const words of [
  ['balance', '--fights', '2', '--seconds', '10'],
  ['ttk', '--ranges', '2,10'],
]) {
  test(`the page of ${words[0]} stands alone, draws its charts and keeps names as text`, async (t) => {
    const folder = copyArena(t);
    const [rules, report] = [join(folder, '<img src=y>.yaml'), join(folder, 'report.html')];
    renameSync(join(folder, 'fighters.yaml'), rules);
    edit(rules, '  knight:', `  '${HOSTILE}':`);
    execFileSync(cli, [...words, rules, '--html', '-o', report], { env: { ...process.env, XDG_CACHE_HOME: folder } });
    const page = await visit(t, browser, pathToFileURL(report).href);
    assert.equal(await page.evaluate(() => performance.getEntriesByType('resource').length), 0);
    assert.equal(await page.locator('img').count(), 0);
    assert.ok((await page.locator('td').allTextContents()).includes(HOSTILE));

    // Axes and labels are grey, so only data has colour.
    const coloured = await page.locator('canvas').evaluateAll((canvases: HTMLCanvasElement[]) =>
      canvases.map((canvas) => {
        const { data } = canvas.getContext('2d')!.getImageData(0, canvas.height / 3, canvas.width, canvas.height / 2);
        return data.some((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 60);
      }),
    );
    assert.ok(coloured.length > 0 && coloured.every(Boolean), String(coloured));
  });
}
