import type * as rp from 'riposte';
import * as THREE from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

// The importer turns a clip's name into one that rules can write.
const plain = (name: string): string =>
  name
    .replace(/.*\|/, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** The user's own character, drawn in place of mannequins and playing the clips that the library says. */
export class Model extends THREE.Group {
  private readonly copies: { root: THREE.Group; mixer: THREE.AnimationMixer }[] = [];
  private readonly bounds: THREE.Box3;
  private used = 0;

  static async open(file: File): Promise<Model> {
    const bytes = await file.arrayBuffer();
    if (/\.fbx$/i.test(file.name)) {
      const scene = new FBXLoader().parse(bytes, '');
      return new Model(scene, scene.animations);
    }
    const { scene, animations } = await new GLTFLoader().parseAsync(bytes, '');
    return new Model(scene, animations);
  }

  private constructor(
    private readonly original: THREE.Object3D,
    private readonly clips: THREE.AnimationClip[],
  ) {
    super();
    original.traverse((part) => Object.assign(part, { castShadow: true, frustumCulled: false }));
    original.updateMatrixWorld(true);
    this.bounds = new THREE.Box3().setFromObject(original, true);
  }

  begin(): void {
    this.used = 0;
    this.copies.forEach(({ root }) => (root.visible = false));
  }

  place(actor: rp.ActorInfo, feet: THREE.Vector3, height: number): void {
    const { root, mixer } = (this.copies[this.used++] ??= this.makeCopy());
    root.visible = true;
    root.position.copy(feet);
    root.rotation.y = THREE.MathUtils.degToRad(actor.yaw);
    root.scale.setScalar(height / (this.bounds.max.y - this.bounds.min.y));
    const clip = this.clips.find(({ name }) => plain(name) === plain(actor.clip));
    mixer.stopAllAction();
    if (clip) {
      mixer.clipAction(clip).play().time = Math.min(actor.clipTime, clip.duration - 1e-4);
      mixer.update(0);
    }
  }

  private makeCopy(): { root: THREE.Group; mixer: THREE.AnimationMixer } {
    const figure = clone(this.original);
    const root = new THREE.Group().add(figure);
    this.add(root);
    return { root, mixer: new THREE.AnimationMixer(figure) };
  }
}
