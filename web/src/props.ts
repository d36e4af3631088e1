// What things look like. The rules say nothing of that, so these go by name, with a plain look for a name that is new.
import * as THREE from 'three';
import type { Shapes } from './shapes.js';

/** A centre and half sizes, with +Z along the barrel and the grip at the origin. */
type Block = [x: number, y: number, z: number, width: number, height: number, depth: number, color: string];

const DARK = '#272c36';
const STEEL = '#6a7486';
const grip: Block = [0, -0.03, 0, 0.016, 0.05, 0.022, DARK];

const weapons = new Map<string, Block[]>([
  ['rifle', [grip, [0, 0.04, 0.08, 0.022, 0.032, 0.19, STEEL], [0, 0.048, 0.4, 0.009, 0.009, 0.15, DARK], [0, -0.04, 0.13, 0.014, 0.06, 0.03, DARK],
    [0, 0.03, -0.19, 0.018, 0.038, 0.08, DARK], [0, 0.08, 0.07, 0.009, 0.008, 0.07, DARK], [0, 0.04, 0.2, 0.024, 0.008, 0.05, '#ffb347']]],
  ['shotgun', [grip, [0, 0.04, 0.04, 0.024, 0.03, 0.12, DARK], [0, 0.055, 0.33, 0.022, 0.012, 0.2, STEEL], [0, 0.02, 0.29, 0.027, 0.02, 0.09, '#9a6234'],
    [0, 0.02, -0.18, 0.02, 0.04, 0.11, '#9a6234']]],
  ['launcher', [grip, [0, 0.075, 0.1, 0.048, 0.048, 0.36, '#56683f'], [0, 0.075, 0.45, 0.058, 0.058, 0.04, DARK], [0, 0.075, 0.3, 0.051, 0.051, 0.015, '#ffb347']]],
]);

const cross = (color: string): Block[] => [[0, 0, 0, 0.25, 0.08, 0.08, color], [0, 0, 0, 0.08, 0.25, 0.081, color]];
const pickups: [RegExp, Block[]][] = [
  [/health/, cross('#4be37c')],
  [/medkit/, [[0, 0, 0, 0.3, 0.28, 0.07, '#f4f4f4'], ...cross('#3cc86a')]],
  [/ammo/, [-0.13, 0, 0.13].map((x): Block => [x, 0, 0, 0.045, 0.18, 0.045, '#ffc542'])],
  [/armor/, [[0, 0.08, 0, 0.22, 0.14, 0.05, '#57b6ff'], [0, -0.14, 0, 0.13, 0.1, 0.05, '#57b6ff']]],
  [/./, [[0, 0, 0, 0.17, 0.17, 0.17, '#e05cff']]],
];

function drawBlocks(shapes: Shapes, blocks: Block[], at: THREE.Vector3, turn: THREE.Quaternion): void {
  for (const [x, y, z, width, height, depth, color] of blocks) {
    shapes.block(new THREE.Vector3(x, y, z).applyQuaternion(turn).add(at), turn, new THREE.Vector3(width, height, depth), color);
  }
}

export function turnToward(direction: THREE.Vector3): THREE.Quaternion {
  return new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().lookAt(direction, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP));
}

export const isBlade = (item: string): boolean => /sword|blade|knife|dagger|axe|spear/.test(item);

/** Returns where its muzzle is. */
export function drawGun(shapes: Shapes, item: string, hand: THREE.Vector3, aim: THREE.Vector3): THREE.Vector3 {
  const turn = turnToward(aim);
  drawBlocks(shapes, weapons.get(item) ?? weapons.get('rifle')!, hand, turn);
  return new THREE.Vector3(0, 0.05, 0.56).applyQuaternion(turn).add(hand);
}

export function drawBlade(shapes: Shapes, hilt: THREE.Vector3, along: THREE.Vector3): void {
  const half = along.length() / 2;
  const blocks: Block[] = [[0, 0, half, 0.006, 0.028, half, '#f0f4fb'], [0, 0, 0.03, 0.014, 0.1, 0.014, '#e0ab3c'], [0, 0, -0.08, 0.015, 0.015, 0.1, DARK]];
  drawBlocks(shapes, blocks, hilt, turnToward(along));
}

export function drawPickup(shapes: Shapes, name: string, at: THREE.Vector3, seconds: number): void {
  const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, seconds * 1.6);
  drawBlocks(shapes, pickups.find(([pattern]) => pattern.test(name))![1], new THREE.Vector3(0, 0.75 + Math.sin(seconds * 2.4) * 0.07, 0).add(at), turn);
}
