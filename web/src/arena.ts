// One frame of the game: controls in, a session moved on, and everything drawn from its world and its events.
import * as rp from 'riposte';
import { Controls } from './controls.js';
import { byId } from './dom.js';
import { Editor } from './editor.js';
import { Eye } from './eye.js';
import { Figures } from './figures.js';
import { Flashes } from './flashes.js';
import { Hits } from './hits.js';
import { drawHud, hudHears } from './hud.js';
import { Inventory } from './inventory.js';
import { LocalSession } from './local.js';
import type { Intent, Listener, Session } from './session.js';
import type { Sources } from './sources.js';
import { Stage, vector } from './stage.js';
import { drawTags } from './tags.js';
import { TimelineBar } from './timeline.js';

export class Arena {
  session!: Session;
  readonly figures = new Figures((from, to) => this.flashes.sweep(from, to));
  readonly editor = new Editor((rules) => (this.session as LocalSession).reload(rules));
  private readonly canvas = byId<HTMLCanvasElement>('view');
  private readonly stage = new Stage(this.canvas);
  private readonly eye = new Eye(this.stage.camera);
  private readonly flashes = new Flashes();
  private readonly hits = new Hits();
  private readonly inventory = new Inventory();
  private readonly timeline = new TimelineBar(
    () => this.session,
    () => this.forgetThePast(),
  );
  readonly controls = new Controls(
    this.canvas,
    new Map([
      ['KeyV', () => this.eye.toggle()],
      ['KeyH', () => byId('overlay').click()],
      ['KeyP', () => this.timeline.togglePause()],
      ['Period', () => this.timeline.step()],
      ['KeyI', () => this.toggle('inventory')],
      ['KeyB', () => this.toggle('timeline', 'hits', ...(this.session instanceof LocalSession ? ['editor'] : []))],
      ['Escape', () => this.showOnly(byId('menu').hidden || this.isDemonstration ? 'menu' : '')],
    ]),
  );
  private levelOf?: object;
  private faced = 0;

  constructor() {
    this.stage.scene.add(this.figures, this.flashes);
    this.canvas.onclick = () => this.isDemonstration || this.capture();
  }

  /** Bots fight behind the menu until the player chooses a game. */
  private get isDemonstration(): boolean {
    return this.session instanceof LocalSession && !this.session.player;
  }

  readonly hear: Listener = (events) => {
    const { session } = this;
    for (const event of events) {
      this.flashes.hear(event, this.figures.muzzles.get(event.actor));
      this.eye.hear(event, session.player);
      this.hits.hear(session, event);
      hudHears(session, event);
      if (event.actor === session.player && event.kind === rp.EVENT_SPAWNED) {
        this.controls.look = event.direction;
      }
    }
  };

  begin(session: Session, sources?: Sources): void {
    this.session?.close();
    this.session = session;
    this.faced = 0;
    this.forgetThePast();
    this.hits.clear();
    if (sources) {
      this.editor.edit(sources);
    }
  }

  showOnly(panel: string): void {
    ['menu', 'inventory', 'timeline', 'hits', 'editor'].forEach((id) => (byId(id).hidden = id !== panel));
    (document.activeElement as HTMLElement).blur();
  }

  capture(): void {
    byId('menu').hidden = byId('inventory').hidden = true;
    // A browser refuses this just after Esc, and the next click does it.
    this.canvas.requestPointerLock()?.catch(() => undefined);
  }

  /** A frame, but for its pixels. */
  advance(seconds: number): void {
    this.update(seconds);
    this.draw(seconds);
  }

  render(): void {
    this.stage.render();
  }

  private update(seconds: number): void {
    const { session, controls } = this;
    const info = session.world.actor(session.player);
    if (info && (this.faced !== session.player || !session.rules)) {
      controls.look =
        this.faced === session.player ? controls.look.lerp(vector(info.aim), Math.min(1, seconds * 6)) : info.aim;
      this.faced = session.player;
    }
    controls.sensitivity = 1 / this.eye.magnification;
    const waits = !byId('menu').hidden && session instanceof LocalSession && !this.isDemonstration;
    session.update(waits ? 0 : seconds, this.intent());
  }

  private draw(seconds: number): void {
    const { session } = this;
    const played = session.timeline?.paused ? 0 : seconds;
    if (this.levelOf !== (session.rules ?? session)) {
      this.levelOf = session.rules ?? session;
      this.stage.buildLevel(session.world.level());
    }
    document.body.classList.toggle('demonstration', this.isDemonstration);
    if (this.isDemonstration) {
      this.eye.circle(session, played);
    } else {
      this.eye.follow(session, this.controls.look, played);
    }
    this.figures.overlay = byId<HTMLInputElement>('overlay').checked;
    this.figures.draw(session, this.eye.gunInView);
    this.flashes.draw(played, session.world.projectiles());
    this.hits.draw(this.stage.camera, played);
    drawTags(session, this.stage.camera);
    this.inventory.draw(session);
    this.timeline.draw();
    drawHud(session, this.controls.isHeld('Tab'));
  }

  private intent(): Intent {
    const { held, pressed, ...movement } = this.controls.take();
    const { rules } = this.session;
    const aim = this.eye.aim(this.session, this.controls.look);
    return { ...movement, aim, buttons: rules?.buttons(...held) ?? 0n, pressed: rules?.buttons(...pressed) ?? 0n };
  }

  private toggle(...panels: string[]): void {
    const opening = byId(panels[0]).hidden;
    panels.forEach((id) => (byId(id).hidden = !opening));
    if (opening) {
      document.exitPointerLock();
    } else {
      this.capture();
    }
  }

  private forgetThePast(): void {
    this.flashes.forget();
    this.eye.reset();
  }
}
