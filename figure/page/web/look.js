/** The light that every material shares, and the making of meshes and materials. */

import { Reel, valueAt } from "#reel";

/** @import { Mesh, Run, Surface } from "#run" */

/** What lies on the ground is drawn before what stands on it, so that it hides nobody's feet. */
export const ORDER = { ground: 0, water: 1, shadows: 2, solids: 3, sky: 4 };

const LIGHTS = ["toSun", "sun", "ambient", "zenith", "horizon"];

const SHARED = `
uniform vec3 ${LIGHTS.join(", ")};
uniform float hazePerMetre, time;
varying vec3 place, colour;

vec3 lightOn(vec3 facing) {
  return ambient * (0.8 + 0.2 * facing.z) + sun * max(dot(facing, toSun), 0.0);
}
`;

const VERTEX = `
// A pull brings the vertex toward the eye without moving it on the screen.
void emit(vec3 world, float pull) {
  place = world;
  gl_Position = projectionMatrix * vec4((viewMatrix * vec4(world, 1.0)).xyz * (1.0 - pull), 1.0);
}
`;

const FRAGMENT = `
vec3 flatNormal(vec3 point) {
  vec3 across = cross(dFdx(point), dFdy(point));
  return across / max(length(across), 1e-18);
}

// Value noise, from -0.5 to 0.5. A sine would scramble better, but is slow without a graphics card.
float noise(vec2 point) {
  vec4 cells = fract((floor(point).xxyy + vec4(0.0, 1.0, 0.0, 1.0)) * 0.3183099) * 37.0 + 11.0;
  vec4 lots = fract(cells.xyxy * cells.zzww * 0.618);
  vec2 part = smoothstep(0.0, 1.0, fract(point));
  vec2 sides = mix(lots.xz, lots.yw, part.x);
  return mix(sides.x, sides.y, part.y) - 0.5;
}

void paint(vec3 rgb, float alpha) {
  float clear = exp(-hazePerMetre * distance(place, cameraPosition));
  gl_FragColor = vec4(mix(horizon, rgb, clear), alpha);
}
`;

export class Look {
  /** @param {Run} run */
  constructor(run) {
    this.daylight = new Reel(run.daylight);
    this.lights = this.daylight.byName();
    /** @type {Record<string, THREE.IUniform>} */
    this.uniforms = { hazePerMetre: { value: 0 }, time: { value: 0 } };
    for (const name of LIGHTS) this.uniforms[name] = { value: new THREE.Vector3() };
    this.textures = run.textures.map(({ width, height, rgba }) => {
      const texture = new THREE.DataTexture(Uint8Array.from(rgba.vectors(4)), width, height);
      texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
      texture.magFilter = THREE.LinearFilter;
      texture.minFilter = THREE.LinearMipmapLinearFilter;
      texture.generateMipmaps = true;
      return texture;
    });
  }

  /**
   * @param {number} time
   * @param {number} distance from the camera to what it looks at
   */
  update(time, distance) {
    const still = this.daylight.stillAt(time);
    for (const name of LIGHTS) {
      const component = (/** @type {number} */ i) =>
        valueAt(this.lights[name + i], this.daylight.tracks[0], still);
      this.uniforms[name].value.set(component(0), component(1), component(2));
    }
    // The air clears as the camera draws back, or a large field would be lost in it.
    this.uniforms.hazePerMetre.value = 1 / (750 + 8 * distance);
    this.uniforms.time.value = time % 10000;
  }

  /**
   * @param {string} vertex
   * @param {string} fragment
   * @param {Record<string, THREE.IUniform>} [uniforms]
   */
  material(vertex, fragment, uniforms = {}) {
    return new THREE.ShaderMaterial({
      vertexShader: SHARED + VERTEX + vertex,
      fragmentShader: SHARED + FRAGMENT + fragment,
      uniforms: { ...this.uniforms, ...uniforms },
      side: THREE.DoubleSide,
    });
  }

  /**
   * A material for each of a mesh's patches. Where TEXTURED is defined, `picture` is its texture.
   * @param {Mesh} mesh
   * @param {string} vertex
   * @param {string} fragment
   * @param {Record<string, THREE.IUniform>} [uniforms]
   */
  materialsOf(mesh, vertex, fragment, uniforms = {}) {
    return mesh.patches.map(({ texture }) => {
      if (texture === null) return this.material(vertex, fragment, uniforms);
      const picture = { value: this.textures[texture] };
      const material = this.material(vertex, fragment, { ...uniforms, picture });
      material.defines = { TEXTURED: 1 };
      return material;
    });
  }
}

/**
 * Makes a material blend with the ground. It is not marked as transparent, because three.js would
 * then draw it last, whatever its order.
 * @param {THREE.ShaderMaterial} material
 */
export function draped(material) {
  material.blending = THREE.CustomBlending;
  material.blendSrcAlpha = THREE.OneFactor;
  material.depthWrite = false;
  return material;
}

/**
 * @template {THREE.BufferGeometry} Geometry
 * @param {Geometry} geometry
 * @param {Surface | Mesh} data
 */
export function filled(geometry, data) {
  const add = (/** @type {string} */ name, /** @type {Float32Array} */ values, size = 3) =>
    geometry.setAttribute(name, new THREE.BufferAttribute(values, size));
  add("position", data.positions.vectors(3));
  add("tint", data.colours.vectors(3));
  if (data.normals) add("normal", data.normals.vectors(3));
  geometry.setIndex(new THREE.BufferAttribute(Uint32Array.from(data.corners.units), 1));
  if ("patches" in data) {
    add("uv", data.texels.vectors(2), 2);
    add("joint", data.joints.vectors(1), 1);
    data.patches.forEach(({ first, count }, i) => geometry.addGroup(first, count, i));
  }
  return geometry;
}

/**
 * @param {THREE.Object3D} parent
 * @param {THREE.BufferGeometry} geometry
 * @param {THREE.Material | THREE.Material[]} material
 * @param {number} order
 */
export function addMesh(parent, geometry, material, order) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.renderOrder = order;
  mesh.frustumCulled = false;
  parent.add(mesh);
  return mesh;
}

/** A geometry drawn many times, each with some vectors of its own for the vertex shader. */
export class Instances {
  /**
   * @param {THREE.InstancedBufferGeometry} geometry
   * @param {string[]} names of the vectors, which each have four numbers
   * @param {number} most
   */
  constructor(geometry, names, most) {
    this.geometry = geometry;
    this.stride = 4 * names.length;
    this.values = new Float32Array(this.stride * Math.max(most, 1));
    this.buffer = new THREE.InstancedInterleavedBuffer(this.values, this.stride);
    this.buffer.setUsage(THREE.DynamicDrawUsage);
    names.forEach((name, i) =>
      geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.buffer, 4, 4 * i)),
    );
    this.count = 0;
  }

  /** @param {number[]} values */
  add(values) {
    this.values.set(values, this.stride * this.count++);
  }

  /** Sends what has been added, and starts afresh. */
  finish() {
    this.geometry.maxInstancedCount = this.count;
    this.buffer.updateRange = { offset: 0, count: this.stride * Math.max(this.count, 1) };
    this.buffer.needsUpdate = true;
    this.count = 0;
  }
}
