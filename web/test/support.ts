// What the tests share: the command line, a scratch folder, a server on loopback and Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { chromium, type Browser, type Page } from 'playwright-core';

/** Only a broken test waits this long, so it can be far more than a loaded machine needs. */
const PATIENCE = 120_000;

const project = join(import.meta.dirname, '../..');
export const games = join(project, 'games');
export const cli = process.env.RIPOSTE_CLI ?? join(project, 'build/riposte');

/** Asks again until the answer is truthy, and returns it. */
export async function until<T>(ask: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(15)) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
  }
  assert.fail(`never true: ${ask}`);
}

/** A copy of the arena that a test may change. Returns its folder. */
export function copyArena(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'riposte-'));
  test.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(games, 'arena'), folder, { recursive: true });
  return folder;
}

export function edit(path: string, old: string, fresh: string): void {
  const text = readFileSync(path, 'utf8');
  assert.ok(text.includes(old), `${path} has no '${old}'`);
  writeFileSync(path, text.replaceAll(old, fresh));
}

export interface Server {
  link: URL;
  /** What it has printed on stderr. */
  log: string;
  /** Resolves to its exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs `riposte serve` until the test ends, and then expects a clean exit. */
export async function serve(test: TestContext, ...words: string[]): Promise<Server> {
  const child = spawn(cli, ['serve', ...words]);
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), closed]);
  const server: Server = {
    link: new URL(/http\S+/.exec(line)?.[0] ?? assert.fail('riposte serve printed no link')),
    log: '',
    async stop(signal) {
      child.kill(signal);
      return (await closed)[0];
    },
  };
  child.stderr.on('data', (text) => (server.log += text));
  test.after(async () => assert.equal(await server.stop(), 0, server.log));
  return server;
}

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    timeout: PATIENCE,
  });
}

/** A page with a profile of its own. Any error in it, or a request to anywhere else, fails the test. */
export async function visit(test: TestContext, browser: Browser, address: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
  const faults: string[] = [];
  const own = new URL('.', address).href;
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(own) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}
