// The three.js meshes of a picture, as SceneNodes.qml has them in the player: lit, as shadow casters, and as depths.

import {
    BackSide, type BlendingDstFactor, type BlendingSrcFactor, CustomBlending, DoubleSide, DstColorFactor, FrontSide,
    Group, Mesh, NoBlending, OneFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, type RawShaderMaterial, Scene,
    SrcColorFactor, SRGBColorSpace, type WebGLRenderer, ZeroFactor,
} from 'three';

import {
    type Batch, type Frame, type Light, lightImages, lightMatrices, materialImages, materialMatrices, type Section,
} from './frame.js';
import { InstancedGeometry } from './geometry.js';
import { sceneMaterial, type Uniforms, useShaders } from './shaders.js';
import { Textures } from './textures.js';

type Model = Mesh<InstancedGeometry['geometry'], RawShaderMaterial>;

/** In the order of core/drawing's particle passes. */
const particleBlends: [BlendingSrcFactor, BlendingDstFactor][] = [
    [OneFactor, OneMinusSrcAlphaFactor],
    [OneFactor, OneMinusSrcColorFactor],
    [ZeroFactor, OneMinusSrcColorFactor],
    [DstColorFactor, SrcColorFactor],
];
// The backdrop comes after all that is opaque, so that its hidden pixels cost nothing.
const backdropOrder = 1;
const particleOrder = 1e6;

function uniformsNamed(names: readonly string[]): Uniforms {
    return Object.fromEntries(names.map(name => [name, { value: null }]));
}

function modelOf(shape: InstancedGeometry, uniforms: Uniforms): Model {
    const model = new Mesh(shape.geometry, sceneMaterial({ ...uniforms, isTargetLinear: { value: false } }));
    model.material.side = DoubleSide;
    model.frustumCulled = model.matrixAutoUpdate = false;
    // Its vertices are not where three.js would look for them.
    model.raycast = (): void => undefined;
    return model;
}

function blend(material: RawShaderMaterial, factors: [BlendingSrcFactor, BlendingDstFactor] | null): void {
    material.blending = factors ? CustomBlending : NoBlending;
    material.transparent = factors !== null;
    material.depthWrite = factors === null;
    if (factors) [material.blendSrc, material.blendDst] = factors;
}

/** By three.js's rule: the canvas and a headset have a color space, and any other target is linear. */
function matchColorSpace(this: Model, renderer: WebGLRenderer): void {
    const target = renderer.getRenderTarget();
    const colorSpace = target ? 'isXRRenderTarget' in target && target.texture.colorSpace : renderer.outputColorSpace;
    this.material.uniforms.isTargetLinear.value = colorSpace !== SRGBColorSpace;
}

/** One section of a batch. */
class DrawCall {
    readonly own = uniformsNamed([...materialMatrices, ...materialImages, 'frames', 'moving']);
    readonly lit: Model;
    readonly caster: Model;
    readonly solid: Model;

    constructor(
        readonly shape: InstancedGeometry,
        shared: Uniforms,
    ) {
        [this.lit, this.caster, this.solid] = [false, true, false].map(castsShadow =>
            modelOf(shape, { ...shared, ...this.own, castsShadow: { value: castsShadow } }),
        );
    }

    show(section: Section, light: Light, isHighQuality: boolean): void {
        let pose = isHighQuality ? '-posed' : '-stepped';
        if (section.moving === 0) pose = '';
        const fog = light.fogVariant === '-fog' ? '-fog' : '';
        useShaders(this.lit.material, `mesh${fog}${pose}`, `mesh${light.variant}${isHighQuality ? section.variant : section.lowVariant}`);
        for (const { material } of [this.caster, this.solid])
            useShaders(material, `mesh_depth${pose}`, section.blends || section.masked ? 'mesh_depth-cut' : 'mesh_depth');
        this.lit.material.side = this.solid.material.side = [BackSide, DoubleSide, FrontSide][section.culled + 1];
        blend(this.lit.material, section.blends ? particleBlends[0] : null);
        this.own.moving.value = section.moving;
        for (const model of [this.lit, this.caster, this.solid]) {
            model.geometry = this.shape.geometry;
            model.visible = model.geometry.instanceCount > 0;
        }
    }

    dispose(): void {
        for (const model of [this.lit, this.caster, this.solid]) model.removeFromParent().material.dispose();
        this.shape.geometry.dispose();
    }
}

export class Models {
    /** The backdrop, the meshes and the particles. */
    readonly lit = new Group();
    readonly backdrop = new Group();
    readonly casters = new Scene();
    readonly solids = new Scene();
    readonly textures = new Textures();
    /** Those that all materials have. */
    readonly shared = uniformsNamed([
        ...lightMatrices, ...lightImages, 'shadows', 'occlusion', 'mirror', 'atlas', 'hidesWhatIsBelow',
        'VIEW_MATRIX', 'PROJECTION_MATRIX', 'VIEWPROJECTION_MATRIX', 'CAMERA_POSITION',
    ]);

    #calls = new Map<string, DrawCall>();
    readonly #grid = InstancedGeometry.grid(21, 25);
    readonly #sky = modelOf(this.#grid, { ...this.shared, side: { value: 0 }, hidesWhatIsBelow: { value: false } });
    readonly #ground = modelOf(this.#grid, { ...this.shared, side: { value: 1 } });
    readonly #groundDepth = modelOf(this.#grid, { ...this.shared, side: { value: 1 } });
    readonly #particles = particleBlends.map((factors, pass) => {
        const shape = InstancedGeometry.grid(2, 2);
        const model = modelOf(shape, this.shared);
        blend(model.material, factors);
        model.renderOrder = particleOrder + pass;
        return { shape, model };
    });

    constructor() {
        this.#sky.renderOrder = this.#ground.renderOrder = backdropOrder;
        this.lit.add(this.backdrop.add(this.#sky, this.#ground), ...this.#particles.map(({ model }) => model));
        this.solids.add(this.#groundDepth);
        useShaders(this.#groundDepth.material, 'backdrop', 'ground_depth');
        for (const name of ['shadows', 'occlusion', 'mirror']) this.shared[name].value = this.textures.white;
    }

    /** `matrix` gives one of the frame's by its position. */
    show(frame: Frame, memory: ArrayBuffer, matrix: (position: number) => Float32Array, isHighQuality: boolean): void {
        const { light } = frame;
        lightMatrices.forEach((name, at) => (this.shared[name].value = matrix(light.matrices + at)));
        for (const name of lightImages) this.shared[name].value = this.textures.of(light[name], memory);
        this.shared.atlas.value = this.textures.of(frame.sprites, memory, true);
        this.#showBackdrop(light);
        this.#particles.forEach(({ shape, model }, pass) => {
            shape.setRows(frame.particles[pass], memory);
            model.geometry = shape.geometry;
            model.visible = shape.geometry.instanceCount > 0;
            useShaders(model.material, `particle${light.fogVariant}`, 'particle');
        });

        const farFirst = frame.batches.filter(batch => batch.sections.some(section => section.blends));
        farFirst.sort((one, other) => other.depth - one.depth);
        for (const [call, batch, section] of this.#callsFor(frame.batches, memory)) {
            call.shape.setRows(batch.rows, memory);
            call.show(section, light, isHighQuality);
            call.lit.renderOrder = section.blends ? farFirst.indexOf(batch) : 0;
            materialMatrices.forEach((name, at) => (call.own[name].value = matrix(section.matrices + at)));
            materialImages.forEach((name, at) => (call.own[name].value = this.textures.of(section.images[at], memory)));
            call.own.frames.value = this.textures.of(batch.frames, memory);
        }
        this.textures.sweep();
    }

    /** Makes what is now shown write in its target's color space, but for the particles that multiply, which write no color. */
    matchColorSpaces(): void {
        const lit = [...this.#calls.values()].map(call => call.lit);
        const lightening = this.#particles.slice(0, 2).map(pass => pass.model);
        for (const model of [this.#sky, this.#ground, ...lit, ...lightening]) model.onBeforeRender = matchColorSpace;
    }

    dispose(): void {
        for (const call of this.#calls.values()) call.dispose();
        for (const model of [this.#sky, this.#ground, this.#groundDepth, ...this.#particles.map(pass => pass.model)]) {
            model.material.dispose();
            model.geometry.dispose();
        }
        this.textures.dispose();
    }

    #showBackdrop(light: Light): void {
        this.#sky.material.uniforms.side.value = light.hasGround ? -1 : 0;
        this.#ground.visible = this.#groundDepth.visible = light.hasGround;
        this.shared.hidesWhatIsBelow.value = light.groundIsWater;
        useShaders(this.#sky.material, 'backdrop-lit', `sky${light.variant}${light.skyVariant}`);
        const vertex = light.fogVariant === '-fog' ? 'backdrop-lit-fog' : 'backdrop-lit';
        useShaders(this.#ground.material, vertex, `ground${light.variant}${light.groundIsWater ? '-rippled' : ''}`);
    }

    /** A mesh keeps its calls from one picture to the next, so it is sent to the GPU only once. */
    #callsFor(batches: Batch[], memory: ArrayBuffer): [DrawCall, Batch, Section][] {
        const uses = new Map<number, number>();
        const wanted = batches.flatMap(batch => {
            const use = (uses.get(batch.mesh) ?? 0) + 1;
            uses.set(batch.mesh, use);
            return batch.sections.map((section, at) => ({ key: `${batch.mesh} ${use} ${at}`, batch, section }));
        });
        const earlier = this.#calls;
        this.#calls = new Map();
        for (const { key } of wanted) {
            const kept = earlier.get(key);
            if (kept) this.#calls.set(key, kept);
            earlier.delete(key);
        }
        const free = new Set(earlier.values());
        const calls = wanted.map(({ key, batch, section }): [DrawCall, Batch, Section] => {
            const call = this.#calls.get(key) ?? this.#callFor(section, memory, free);
            this.#calls.set(key, call);
            return [call, batch, section];
        });
        for (const call of free) call.dispose();
        return calls;
    }

    #callFor(section: Section, memory: ArrayBuffer, free: Set<DrawCall>): DrawCall {
        const vertices = new Float32Array(memory, ...section.vertices);
        const triangles = new Uint32Array(memory, ...section.triangles);
        for (const call of free) if (call.shape.replace(vertices, triangles) && free.delete(call)) return call;
        const call = new DrawCall(new InstancedGeometry(vertices.slice(), triangles.slice()), this.shared);
        this.lit.add(call.lit);
        this.casters.add(call.caster);
        this.solids.add(call.solid);
        return call;
    }
}
