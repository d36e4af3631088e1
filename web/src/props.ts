// What things look like. The rules say nothing of that, so these go by name, with a plain look for a name that is new.
import * as THREE from 'three';
import { make } from './dom.js';
import type { Shapes } from './shapes.js';

/** A centre and half sizes, with +Z along the barrel and the grip at the origin. A round one is a tube along Z. */
interface Piece {
  center: THREE.Vector3;
  size: THREE.Vector3;
  color: string;
  round?: boolean;
}

const DARK = '#39404e';
const STEEL = '#8793a8';
const WOOD = '#a86b38';
const AMBER = '#ffb347';
const BLUE = '#57b6ff';

function box(y: number, z: number, width: number, height: number, depth: number, color: string, x = 0): Piece {
  return { center: new THREE.Vector3(x, y, z), size: new THREE.Vector3(width, height, depth), color };
}

function tube(y: number, z: number, radius: number, depth: number, color: string, x = 0): Piece {
  return { ...box(y, z, radius, radius, depth, color, x), round: true };
}

const grip = box(-0.03, 0, 0.014, 0.05, 0.02, DARK);
const cross = (color: string): Piece[] => [box(0, 0, 0.08, 0.07, 0.2, color), box(0, 0, 0.081, 0.2, 0.07, color)];

const rifle = [
  grip,
  box(0.04, 0.05, 0.019, 0.026, 0.12, STEEL),
  box(0.07, 0.1, 0.008, 0.004, 0.16, DARK),
  tube(0.042, 0.26, 0.024, 0.1, DARK),
  tube(0.042, 0.2, 0.025, 0.008, AMBER),
  tube(0.045, 0.43, 0.008, 0.08, STEEL),
  tube(0.045, 0.52, 0.013, 0.025, DARK),
  box(0.08, 0.34, 0.002, 0.016, 0.004, AMBER),
  box(0.082, -0.03, 0.003, 0.012, 0.006, DARK, 0.011),
  box(0.082, -0.03, 0.003, 0.012, 0.006, DARK, -0.011),
  box(-0.035, 0.11, 0.012, 0.055, 0.028, DARK),
  tube(0.04, -0.11, 0.013, 0.05, DARK),
  box(0.02, -0.2, 0.014, 0.04, 0.05, DARK),
];

const shotgun = [
  grip,
  box(0.04, 0.04, 0.022, 0.028, 0.1, DARK),
  tube(0.056, 0.33, 0.013, 0.2, STEEL, 0.012),
  tube(0.056, 0.33, 0.013, 0.2, STEEL, -0.012),
  tube(0.026, 0.29, 0.026, 0.09, WOOD),
  box(0.02, -0.16, 0.018, 0.034, 0.1, WOOD),
];

const launcher = [
  grip,
  box(-0.01, 0.2, 0.012, 0.045, 0.016, DARK),
  tube(0.06, 0.2, 0.042, 0.28, '#7a8f58'),
  tube(0.06, 0.48, 0.054, 0.04, DARK),
  tube(0.06, -0.08, 0.048, 0.025, DARK),
  tube(0.06, 0.34, 0.044, 0.012, AMBER),
  box(0.11, 0.16, 0.004, 0.018, 0.03, DARK, 0.025),
];

const sword = (length: number): Piece[] => [
  box(0, length / 2, 0.004, 0.024, length / 2, '#f0f4fb'),
  box(0, length * 0.4, 0.005, 0.006, length * 0.4, STEEL),
  box(0, 0.03, 0.012, 0.085, 0.011, '#e0ab3c'),
  tube(0, -0.06, 0.014, 0.08, DARK),
  tube(0, -0.15, 0.022, 0.014, '#e0ab3c'),
];

const BLADES = /sword|blade|knife|dagger|axe|spear/;
const looks: [RegExp, Piece[]][] = [
  [/rifle/, rifle],
  [/shotgun/, shotgun],
  [/launcher/, launcher],
  [BLADES, sword(0.7)],
  [/health/, cross('#4be37c')],
  [/medkit/, [box(0, 0, 0.07, 0.24, 0.28, '#f4f4f4'), ...cross('#3cc86a')]],
  [
    /ammo/,
    [-0.13, 0, 0.13].flatMap((z) => [box(0, z, 0.04, 0.13, 0.04, '#ffc542'), box(0.17, z, 0.025, 0.04, 0.025, WOOD)]),
  ],
  [
    /helm/,
    [box(0, 0, 0.13, 0.12, 0.14, STEEL), box(0.14, 0, 0.1, 0.02, 0.1, STEEL), box(0, 0.08, 0.135, 0.025, 0.065, DARK)],
  ],
  [
    /armor|vest|plate/,
    [
      box(0.12, 0, 0.05, 0.08, 0.23, BLUE),
      box(-0.04, 0, 0.06, 0.17, 0.15, BLUE),
      box(-0.15, 0, 0.065, 0.02, 0.155, DARK),
    ],
  ],
];
const plain = [box(0, 0, 0.12, 0.12, 0.12, '#d86bff'), box(0, 0, 0.15, 0.03, 0.15, '#f7dcff')];
const lookOf = (name: string): Piece[] | undefined => looks.find(([pattern]) => pattern.test(name))?.[1];

function drawPieces(shapes: Shapes, pieces: Piece[], at: THREE.Vector3, turn: THREE.Quaternion): void {
  for (const { center, size, color, round } of pieces) {
    const place = center.clone().applyQuaternion(turn).add(at);
    if (round) {
      const half = new THREE.Vector3(0, 0, size.z).applyQuaternion(turn);
      shapes.rod(place.clone().sub(half), place.add(half), size.x, color);
    } else {
      shapes.block(place, turn, size, color);
    }
  }
}

export function turnToward(direction: THREE.Vector3): THREE.Quaternion {
  return new THREE.Quaternion().setFromRotationMatrix(
    new THREE.Matrix4().lookAt(direction, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP),
  );
}

export const isBlade = (item: string): boolean => BLADES.test(item);

/** Returns where its muzzle is. */
export function drawGun(shapes: Shapes, item: string, hand: THREE.Vector3, aim: THREE.Vector3): THREE.Vector3 {
  const turn = turnToward(aim);
  drawPieces(shapes, lookOf(item) ?? rifle, hand, turn);
  return new THREE.Vector3(0, 0.045, 0.58).applyQuaternion(turn).add(hand);
}

export function drawBlade(shapes: Shapes, hilt: THREE.Vector3, along: THREE.Vector3): void {
  drawPieces(shapes, sword(along.length()), hilt, turnToward(along));
}

export function drawPickup(shapes: Shapes, name: string, at: THREE.Vector3, seconds: number): void {
  const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, seconds * 1.6);
  drawPieces(
    shapes,
    lookOf(name) ?? plain,
    new THREE.Vector3(0, 0.75 + Math.sin(seconds * 2.4) * 0.07, 0).add(at),
    turn,
  );
}

/** An item from the side. */
export function icon(name: string): HTMLCanvasElement {
  const pieces = lookOf(name) ?? plain;
  const bounds = new THREE.Box3().setFromPoints(
    pieces.flatMap(({ center, size }) => [center.clone().sub(size), center.clone().add(size)]),
  );
  const [middle, extent] = [bounds.getCenter(new THREE.Vector3()), bounds.getSize(new THREE.Vector3())];
  const canvas = make('canvas', { width: 160, height: 72 });
  const pen = canvas.getContext('2d')!;
  const scale = Math.min(canvas.width / extent.z, canvas.height / extent.y);
  pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 - middle.z * scale, canvas.height / 2 + middle.y * scale);
  for (const { center, size, color } of pieces) {
    pen.fillStyle = color;
    pen.fillRect(center.z - size.z, center.y - size.y, size.z * 2, size.y * 2);
  }
  return canvas;
}
