import * as rp from 'riposte';
import * as THREE from 'three';
import { make } from './dom.js';
import { rotation, vector } from './stage.js';

const MOST = 4096;
const UP = new THREE.Vector3(0, 1, 0);
const UNTURNED = new THREE.Quaternion();

/** For a matcap material: colours from where a surface faces the camera to where it turns away. */
export function graded(...colors: string[]): THREE.Texture {
  const pen = make('canvas', { width: 64, height: 64 }).getContext('2d')!;
  const gradient = pen.createRadialGradient(32, 32, 0, 32, 32, 31);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 64, 64);
  return Object.assign(new THREE.CanvasTexture(pen.canvas), { colorSpace: THREE.SRGBColorSpace });
}

/** Shapes that are given afresh on each frame, and drawn in three calls. */
export class Shapes extends THREE.Group {
  private readonly balls: THREE.InstancedMesh;
  private readonly rods: THREE.InstancedMesh;
  private readonly blocks: THREE.InstancedMesh;

  constructor(material: THREE.Material, sides: number, shadows = false) {
    super();
    const geometries = [
      new THREE.SphereGeometry(1, sides, sides * 0.75),
      new THREE.CylinderGeometry(1, 1, 1, sides),
      new THREE.BoxGeometry(2, 2, 2),
    ];
    [this.balls, this.rods, this.blocks] = geometries.map((geometry) => {
      const mesh = new THREE.InstancedMesh(geometry, material, MOST);
      mesh.setColorAt(0, new THREE.Color());
      return Object.assign(mesh, { count: 0, frustumCulled: false, castShadow: shadows, receiveShadow: shadows });
    });
    this.add(this.balls, this.rods, this.blocks);
  }

  begin(): void {
    this.balls.count = this.rods.count = this.blocks.count = 0;
  }

  ball(center: THREE.Vector3, radius: number, color: THREE.ColorRepresentation): void {
    this.put(this.balls, center, UNTURNED, new THREE.Vector3().setScalar(radius), color);
  }

  rod(from: THREE.Vector3, to: THREE.Vector3, radius: number, color: THREE.ColorRepresentation): void {
    const along = to.clone().sub(from);
    const size = new THREE.Vector3(radius, along.length(), radius);
    this.put(
      this.rods,
      from.clone().lerp(to, 0.5),
      new THREE.Quaternion().setFromUnitVectors(UP, along.normalize()),
      size,
      color,
    );
  }

  capsule(from: THREE.Vector3, to: THREE.Vector3, radius: number, color: THREE.ColorRepresentation): void {
    this.ball(from, radius, color);
    this.ball(to, radius, color);
    this.rod(from, to, radius, color);
  }

  block(
    center: THREE.Vector3,
    turn: THREE.Quaternion,
    halfSize: THREE.Vector3,
    color: THREE.ColorRepresentation,
  ): void {
    this.put(this.blocks, center, turn, halfSize, color);
  }

  hitbox(shape: rp.Hitbox, offset: THREE.Vector3, color: THREE.ColorRepresentation): void {
    const position = vector(shape.position).add(offset);
    if (shape.shape === rp.SHAPE_BOX) {
      this.block(position, rotation(shape.rotation), vector(shape.extent), color);
    } else {
      this.capsule(position, vector(shape.extent).add(position), shape.radius, color);
    }
  }

  private put(
    mesh: THREE.InstancedMesh,
    position: THREE.Vector3,
    turn: THREE.Quaternion,
    size: THREE.Vector3,
    color: THREE.ColorRepresentation,
  ): void {
    if (mesh.count < MOST) {
      mesh.setMatrixAt(mesh.count, new THREE.Matrix4().compose(position, turn, size));
      mesh.setColorAt(mesh.count++, new THREE.Color(color));
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
    }
  }
}
