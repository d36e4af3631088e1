// What a player does, in a page that was opened with ?stepped.
import type { Page } from 'playwright-core';

export async function begin(page: Page, button: string, fighter?: string, name = 'You'): Promise<void> {
  await page.selectOption('#fighter', fighter ?? { index: 0 });
  await page.fill('#name', name);
  await page.click(`#${button}`);
  await page.locator('#menu').waitFor({ state: 'hidden' });
}

export async function advance(page: Page, seconds: number): Promise<void> {
  await page.evaluate(
    (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        window.arena.advance(1 / 60);
      }
    },
    Math.round(seconds * 60),
  );
}

/** Looks at a zone of the first actor of a type, and returns that actor. */
export async function aimAt(page: Page, type: string, zone: string): Promise<number> {
  await page.waitForFunction(() => document.pointerLockElement);
  return page.evaluate(
    (wanted) => {
      const { world, player } = window.arena.session;
      const actor = world.actors().find((each) => world.actor(each)!.type === wanted.type)!;
      const { position, extent } = world.hitboxes(actor).find((part) => part.zone === wanted.zone)!.shape;
      const { eye } = world.actor(player)!;
      const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => position[axis] + extent[axis] / 2 - eye[axis]);
      window.arena.controls.look = { x, y, z };
      return actor;
    },
    { type, zone },
  );
}

/** One round, down the sights. */
export async function fire(page: Page): Promise<void> {
  await page.mouse.down({ button: 'right' });
  await advance(page, 0.3);
  await page.mouse.down();
  await page.mouse.up();
  await advance(page, 0.05);
  await page.mouse.up({ button: 'right' });
}

export function ownAttribute(page: Page, name: string): Promise<number> {
  return page.evaluate((wanted) => window.arena.session.world.attribute(window.arena.session.player, wanted), name);
}
