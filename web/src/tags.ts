// Names and health over the heads that can be seen, and the mark of a lock-on.
import * as rp from 'riposte';
import type * as THREE from 'three';
import { make, show, teamColor } from './dom.js';
import { nameOf } from './hud.js';
import type { Session } from './session.js';
import { onScreen, vector } from './stage.js';

const FURTHEST = 26;

function isInSight({ world }: Session, camera: THREE.Camera, point: rp.Vec3): boolean {
  const direction = vector(point).sub(camera.position);
  const length = direction.length();
  return (
    length > 0.5 &&
    length < FURTHEST &&
    world.cast({ origin: camera.position, direction, length, flags: rp.CAST_SKIP_ACTORS }).distance > length - 0.1
  );
}

export function drawTags(session: Session, camera: THREE.Camera): void {
  const { world, player } = session;
  const lock = world.actor(player)?.lock;
  const tags = world.actors().flatMap((actor) => {
    const { alive, eye, team, position, type } = world.actor(actor)!;
    const style =
      alive &&
      actor !== player &&
      onScreen(vector(eye).setY(position.y + (world.rig(type)?.height ?? 0) + 0.15), camera);
    const health = style && world.attributes(actor).find(({ name }) => name === 'health');
    if (!style || !health || !isInSight(session, camera, eye)) {
      return [];
    }
    const fill = make('i', {
      style: { width: `${Math.round((100 * health.current) / health.max)}%`, background: teamColor(team) },
    });
    const chest = actor === lock && onScreen(vector(eye).setY(eye.y - 0.35), camera);
    return [
      make('div', { className: 'tag', style }, nameOf(session, actor), make('div', {}, fill)),
      chest && make('div', { className: 'lock', style: chest }),
    ];
  });
  show('tags', ...tags);
}
