// Pause, step and the scrubber.
import { byId, show } from './dom.js';
import type { Session } from './session.js';

export class TimelineBar {
  private readonly scrubber = byId<HTMLInputElement>('scrubber');

  constructor(
    private readonly session: () => Session,
    jumped: () => void,
  ) {
    byId('pause').onclick = () => this.togglePause();
    byId('step').onclick = () => this.step();
    this.scrubber.oninput = () => {
      const { timeline } = session();
      if (timeline) {
        timeline.paused = true;
        timeline.seek(this.scrubber.valueAsNumber);
        jumped();
      }
    };
  }

  togglePause(): void {
    const { timeline } = this.session();
    if (timeline) {
      timeline.paused = !timeline.paused;
    }
  }

  step(): void {
    const { timeline } = this.session();
    if (timeline) {
      timeline.paused = true;
      timeline.step();
    }
  }

  draw(): void {
    const { timeline, world } = this.session();
    const { tick } = world.info();
    ['pause', 'step', 'scrubber'].forEach((id) => (byId(id).hidden = !timeline));
    Object.assign(this.scrubber, { min: timeline?.first, max: timeline?.last, value: tick });
    show('pause', timeline?.paused ? 'Play' : 'Pause');
    show('clock', `tick ${tick}`);
  }
}
