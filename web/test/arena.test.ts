// The game in Chromium, played with its keyboard and mouse. Time passes only in `advance`, so load changes no result.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test, type TestContext } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import { advance, aimAt, begin, fire, ownAttribute } from './player.ts';
import { cli, copyArena, edit, games, launch, serve, until, visit, type Server } from './support.ts';

let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function open(t: TestContext, { link }: Server): Promise<Page> {
  const page = await visit(t, browser, `${link}?stepped`);
  await page.waitForFunction(() => 'arena' in window);
  return page;
}

async function onTheRange(t: TestContext, fighter = 'soldier'): Promise<Page> {
  const page = await open(t, await serve(t));
  await begin(page, 'range', fighter);
  await advance(page, 0.5);
  return page;
}

const tickOf = (page: Page): Promise<number> => page.evaluate(() => Number(window.arena.session.world.info().tick));

test('a headshot shows its number, explains itself, and can be scrubbed back', async (t) => {
  const page = await onTheRange(t);
  const dummy = await aimAt(page, 'dummy', 'head');
  const health = (): Promise<number> =>
    page.evaluate((actor) => window.arena.session.world.attribute(actor, 'health'), dummy);
  await fire(page);
  assert.equal(await health(), 474);
  assert.equal(await page.textContent('#numbers .damage'), '26');
  assert.equal(await page.textContent('#ammo'), '29 / 90');

  await page.keyboard.press('KeyB');
  await page.click('#hit-list button');
  assert.match(await page.innerText('#explanation'), /head.*×2\s+26/);

  await page.fill('#scrubber', '1');
  await advance(page, 0.1);
  assert.deepEqual([await tickOf(page), await health()], [1, 500]);
  await page.click('#step');
  assert.equal(await tickOf(page), 2);
});

test('the scene is drawn, with sky above sand', async (t) => {
  const page = await onTheRange(t);
  const [sky, sand] = await page.evaluate(() => {
    window.arena.render();
    const copy = new OffscreenCanvas(20, 20).getContext('2d')!;
    copy.drawImage(document.querySelector('canvas')!, 0, 0, 20, 20);
    return [0, 19].map((row) => [...copy.getImageData(6, row, 1, 1).data]);
  });
  assert.ok(sky[2] > sky[0] + 30 && sand[0] > sand[2] + 30, `${sky} and ${sand}`);
});

test('every example game can be served and played', async (t) => {
  for (const game of readdirSync(games)) {
    const server = await serve(t, join(games, game, 'game.yaml'));
    const page = await open(t, server);
    await server.stop();
    await begin(page, 'solo');
    for (const key of ['KeyB', 'KeyI', 'Tab']) {
      await page.keyboard.down(key);
    }
    await advance(page, 1);
    assert.ok((await tickOf(page)) > 0, game);
    assert.match(await page.innerText('#scoreboard'), /You/, game);
    await page.close();
  }
});

test('a guard raised in time parries', async (t) => {
  const page = await onTheRange(t, 'knight');
  const partner = await aimAt(page, 'sparring_partner', 'body');
  await page.evaluate((actor) => {
    const { arena } = window;
    const { world, player } = arena.session;
    const { position, facing } = world.actor(actor)!;
    while (world.ability(actor, 'practice_cut').running) {
      arena.advance(1 / 60);
    }
    const point = { x: position.x + facing.x * 1.5, z: position.z + facing.z * 1.5 };
    arena.session.command({ kind: window.riposte.COMMAND_PLACE, actor: player, point });
    arena.controls.look = { x: -facing.x, y: 0, z: -facing.z };
    // The cut lands at 0.18 s of its timeline.
    while (world.ability(actor, 'practice_cut').elapsed < 0.13) {
      arena.advance(1 / 60);
    }
  }, partner);
  await page.keyboard.press('KeyF');
  await advance(page, 0.3);
  assert.equal(await page.textContent('#numbers .damage'), 'Parried');
  assert.deepEqual([await ownAttribute(page, 'stamina'), await ownAttribute(page, 'armor')], [80, 60]);
});

test('armour is taken off and put on by dragging, and its tooltip says what would change', async (t) => {
  const page = await onTheRange(t, 'knight');
  await page.keyboard.press('KeyI');
  await advance(page, 0.05);
  const plate = page.locator('.slot', { hasText: 'plate' });
  await plate.dragTo(page.locator('[data-group=bag] .slot').last());
  await advance(page, 0.05);
  assert.equal(await ownAttribute(page, 'speed'), 7.8);

  await plate.hover();
  assert.match(await page.innerText('#tooltip'), /speed 7\.8 → 7\.41/);
  await plate.dragTo(page.locator('[data-group=head] .slot'));
  await advance(page, 0.05);
  assert.equal(await page.textContent('[data-group=head] .slot'), 'helmet');
  await plate.dragTo(page.locator('[data-group=body] .slot'));
  await advance(page, 0.05);
  assert.equal(await page.textContent('[data-group=body] .slot'), 'plate');
  assert.equal(await ownAttribute(page, 'speed'), 7.41);
});

test('a mistake in the editor is marked at its line, and an edit changes the next shot', async (t) => {
  const page = await onTheRange(t);
  await page.keyboard.press('KeyB');
  const retype = async (old: string, fresh: string): Promise<number> => {
    const line = await page.evaluate((text) => {
      const { view } = window.arena.editor;
      const anchor = view.state.doc.toString().indexOf(text);
      view.dispatch({ selection: { anchor, head: anchor + text.length }, scrollIntoView: true });
      view.focus();
      return view.state.doc.lineAt(anchor).number;
    }, old);
    await page.keyboard.insertText(fresh);
    return line;
  };
  const line = await retype('damage: 13', 'damge: 40');
  await page.locator('#problems .bad', { hasText: new RegExp(`^guns.yaml:${line}: .*damge`) }).waitFor();
  await page.locator('.cm-lintRange-error', { hasText: 'damge' }).waitFor();

  await retype('damge', 'damage');
  await page.locator('#compiled', { hasText: 'Reloaded' }).waitFor();
  await page.click('#view');
  await aimAt(page, 'dummy', 'head');
  await fire(page);
  assert.equal(await page.textContent('#numbers .damage'), '80');
});

test('a recording opens and plays, and a file that is none is refused', async (t) => {
  const folder = copyArena(t);
  execFileSync(cli, ['run', '--seconds', '3', '--record', join(folder, 'match.replay')], { stdio: 'pipe' });
  const page = await open(t, await serve(t));
  await page.setInputFiles('#replay', join(folder, 'game.yaml'));
  await page.locator('#complaint', { hasText: /replay/ }).waitFor();
  await page.setInputFiles('#replay', join(folder, 'match.replay'));
  await page.locator('#timeline').waitFor();
  await advance(page, 3.5);
  assert.deepEqual([await tickOf(page), await page.textContent('#notice')], [180, 'The end']);
});

test('two browsers share a match through a reload, and a name stays text', async (t) => {
  const folder = copyArena(t);
  // Two places on an open floor, so that no bot or wall is in the way.
  const team = (z: number): string => `{roster: [{type: soldier}], spawns: [{at: [0, 0, ${z}]}]}`;
  writeFileSync(
    join(folder, 'duel.yaml'),
    `include: fighters.yaml\nmatch: {respawn: 1s, teams: {red: ${team(0)}, blue: ${team(900)}}}`,
  );
  const server = await serve(t, join(folder, 'duel.yaml'));
  const hostile = '<img src=x>';
  const [first, second] = [await open(t, server), await open(t, server)];
  await begin(first, 'online', 'soldier', hostile);
  await begin(second, 'online', 'soldier', 'Sam');
  // A client follows the real clock, so both are given frames until the thing happens.
  const eventually = <T>(ask: () => Promise<T>): Promise<NonNullable<T>> =>
    until(() => Promise.all([advance(first, 1 / 60), advance(second, 1 / 60)]).then(ask));
  const playerOf = (page: Page): Promise<number> => page.evaluate(() => window.arena.session.player);
  const actor = await eventually(() => playerOf(first));

  await second.keyboard.down('Tab');
  await eventually(async () => (await second.innerText('#scoreboard')).includes(hostile));
  assert.equal(await second.locator('img').count(), 0);

  const seenBySecond = (): Promise<{ x: number; z: number } | undefined> =>
    second.evaluate((other) => window.arena.session.world.actor(other)?.position, actor);
  const start = await eventually(seenBySecond);
  await first.keyboard.down('KeyD');
  await eventually(async () => {
    const { x, z } = (await seenBySecond()) ?? start;
    return Math.hypot(x - start.x, z - start.z) > 4;
  });

  edit(join(folder, 'fighters.yaml'), 'max_health: 100', 'max_health: 222');
  await eventually(async () => (await ownAttribute(first, 'max_health')) === 222);
  assert.equal(await eventually(() => playerOf(first)), actor);
});
