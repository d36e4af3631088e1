// The renderer, the light and the level.
import type * as rp from 'riposte';
import * as THREE from 'three';
import { HORIZON, sky } from './sky.js';

const surfaceColors = new Map([
  ['sand', '#dcc08f'],
  ['stone', '#cfc6b8'],
  ['metal', '#6f93ad'],
  ['wood', '#c48a52'],
]);

export const vector = ({ x, y, z }: rp.Vec3): THREE.Vector3 => new THREE.Vector3(x, y, z);
export const rotation = ({ x, y, z, w }: rp.Quat): THREE.Quaternion => new THREE.Quaternion(x, y, z, w).normalize();

/** Where a point in the world is on the page, unless it is behind the camera. */
export function onScreen(point: THREE.Vector3, camera: THREE.Camera): { left: string; top: string } | undefined {
  const { x, y, z } = point.clone().project(camera);
  return z < 1 ? { left: `${(50 + 50 * x).toFixed(2)}%`, top: `${(50 - 50 * y).toFixed(2)}%` } : undefined;
}

// Rules give walls no texture coordinates, so their tiles are worked out from where they are in the world.
function tiled(surface: string): THREE.Material {
  const material = new THREE.MeshLambertMaterial({
    color: surfaceColors.get(surface) ?? '#b8b4ac',
    side: THREE.DoubleSide,
    flatShading: true,
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
      '#include <fog_vertex>',
      '$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;',
    );
    shader.fragmentShader = `varying vec3 place;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `$&
      vec3 facing = abs(cross(dFdx(place), dFdy(place)));
      bool level = facing.y > max(facing.x, facing.z);
      float along = facing.x > facing.z ? place.z : place.x;
      vec2 tile = level ? place.xz / 2.0 : vec2((along + floor(place.y)) / 2.0, place.y);
      vec2 edge = abs(fract(tile - 0.5) - 0.5) / (fwidth(tile) + 0.006);
      float shade = fract(sin(dot(floor(tile), vec2(12.9898, 78.233))) * 437.585);
      diffuseColor.rgb *= (0.92 + 0.1 * shade) * mix(0.72, 1.0, min(min(edge.x, edge.y), 1.0));
      diffuseColor.rgb *= level ? 1.0 : mix(0.78, 1.0, smoothstep(0.0, 1.5, place.y));`,
    );
  };
  return material;
}

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(55, 1, 0.04, 1000);
  private renderer?: THREE.WebGLRenderer;
  private readonly sun = new THREE.DirectionalLight('#ffeacf', 2.1);
  private readonly sky = sky();
  private readonly level = new THREE.Group();
  private readonly materials = new Map<string, THREE.Material>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.normalBias = 0.06;
    Object.assign(this.sun.shadow.camera, { left: -36, right: 36, top: 36, bottom: -36, far: 160 });
    this.scene.fog = new THREE.Fog(HORIZON, 25, 220);
    this.scene.add(
      this.sky,
      this.level,
      this.sun,
      this.sun.target,
      this.camera,
      new THREE.HemisphereLight('#d6e4ff', '#dcc4a4', 1.9),
    );
  }

  buildLevel({ boxes, triangles }: ReturnType<rp.WorldView['level']>): void {
    this.level.children.forEach((wall) => (wall as THREE.Mesh).geometry.dispose());
    this.level.clear();
    for (const { center, halfSize, surface, ...box } of boxes) {
      const geometry = new THREE.BoxGeometry(halfSize.x * 2, halfSize.y * 2, halfSize.z * 2);
      this.addWall(geometry.applyQuaternion(rotation(box.rotation)).translate(center.x, center.y, center.z), surface);
    }
    for (const surface of new Set(triangles.map((triangle) => triangle.surface))) {
      const corners = triangles
        .filter((triangle) => triangle.surface === surface)
        .flatMap(({ a, b, c }) => [a, b, c].map(vector));
      const geometry = new THREE.BufferGeometry().setFromPoints(corners);
      geometry.computeVertexNormals();
      this.addWall(geometry, surface);
    }
    if (this.level.children.length === 0) {
      this.addWall(new THREE.PlaneGeometry(800, 800).rotateX(-Math.PI / 2), 'sand'); // the mover's endless floor
    }
  }

  render(): void {
    // In steps, or the edges of shadows would crawl.
    this.sun.target.position.copy(this.camera.position).divideScalar(16).round().multiplyScalar(16);
    this.sun.position.set(34, 44, -24).add(this.sun.target.position);
    this.sky.position.copy(this.camera.position);
    this.fittedRenderer().render(this.scene, this.camera);
  }

  private fittedRenderer(): THREE.WebGLRenderer {
    this.renderer ??= new THREE.WebGLRenderer({ canvas: this.canvas, antialias: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.floor(size * Math.min(devicePixelRatio, 2)));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
    return this.renderer;
  }

  private addWall(geometry: THREE.BufferGeometry, surface: string): void {
    if (!this.materials.has(surface)) {
      this.materials.set(surface, tiled(surface));
    }
    this.level.add(
      Object.assign(new THREE.Mesh(geometry, this.materials.get(surface)), { castShadow: true, receiveShadow: true }),
    );
  }
}
