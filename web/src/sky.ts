// What lies beyond the level: a sky, clouds and hills.
import * as THREE from 'three';

export const HORIZON = '#e9e2d3';

function dome(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(800, 24, 48);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, index) => {
    const height = THREE.MathUtils.clamp(position.getY(index) / 380, 0, 1);
    return new THREE.Color(HORIZON).lerp(new THREE.Color('#3b86dc'), Math.sqrt(height)).toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  return new THREE.Mesh(
    geometry,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false, toneMapped: false }),
  );
}

/** Lumps all around, each `size` give or take, and the same on every visit. */
function ring(
  count: number,
  distance: number,
  height: number,
  size: THREE.Vector3,
  color: string,
  glow: string,
): THREE.Mesh {
  const material = new THREE.MeshLambertMaterial({ color, emissive: glow, flatShading: true, fog: false });
  const lumps = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(1, 1), material, count);
  const random = (): number => THREE.MathUtils.seededRandom();
  THREE.MathUtils.seededRandom(count);
  for (let index = 0; index < count; index++) {
    const place = new THREE.Vector3().setFromCylindricalCoords(
      distance * (0.8 + 0.4 * random()),
      (2 * Math.PI * (index + random())) / count,
      height * (0.6 + random()),
    );
    const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, random() * Math.PI);
    lumps.setMatrixAt(
      index,
      new THREE.Matrix4().compose(place, turn, size.clone().multiplyScalar(0.5 + random() * 0.7)),
    );
  }
  return lumps;
}

/** Keep it centred on the camera. */
export function sky(): THREE.Group {
  const hills = ring(52, 560, -40, new THREE.Vector3(170, 140, 130), '#6a6c78', '#8b96b4');
  const clouds = ring(40, 560, 175, new THREE.Vector3(60, 7, 34), '#909090', '#e2e6ee');
  return new THREE.Group().add(dome(), hills, clouds);
}
