// The passes of a picture, as SceneView.qml has them in the player: shadows, depths, ambient occlusion, what water
// mirrors, the lit scene, and the film. At low quality there are only the shadows and the lit scene.
//
// The shaders count the rows of the first four from the top, so those are drawn upside down.

import {
    Camera, Color, HalfFloatType, Matrix4, Mesh, MirroredRepeatWrapping, NearestFilter, PlaneGeometry,
    type RawShaderMaterial, type RenderTargetOptions, Scene, type Texture, Vector2, Vector3, type WebGLRenderer,
    WebGLRenderTarget,
} from 'three';

import type { Wasm } from '../wasm.js';
import type { Frame } from './frame.js';
import { Models } from './models.js';
import { postMaterial } from './shaders.js';

const upsideDown = new Matrix4().makeScale(1, -1, 1);
const white = new Color(1, 1, 1);
const black = new Color(0, 0, 0);
const sharp = { minFilter: NearestFilter, magFilter: NearestFilter };
const linearLight = { type: HalfFloatType, depthBuffer: false };
const bloomRows = [256, 128, 64, 32, 16];

export class Painter {
    readonly models = new Models();
    /** The shaders have cameras of their own, but three.js asks for one. */
    readonly #camera = new Camera();
    readonly #scene = new Scene();
    readonly #quad = new Mesh(new PlaneGeometry(2, 2));
    readonly #targets = new Map<string, WebGLRenderTarget>();
    readonly #passes = new Map<string, RawShaderMaterial>();
    #matrices = new Float32Array();

    constructor(private readonly wasm: Wasm) {
        this.#quad.frustumCulled = false;
    }

    /** Packs a picture, and draws its shadows. It leaves the renderer as it found it. */
    prepare(renderer: WebGLRenderer, blend: number, isHighQuality: boolean, isTransparent: boolean): Frame {
        const frame = this.wasm.ask<Frame>('draw', blend, isHighQuality, renderer.getPixelRatio(), isTransparent);
        this.#matrices = new Float32Array(this.wasm.buffer, ...frame.matrices).slice();
        this.models.show(frame, this.wasm.buffer, position => this.#matrix(position), isHighQuality);
        this.models.backdrop.visible = !isTransparent;

        const { autoClear } = renderer;
        const [target, color, alpha] = [renderer.getRenderTarget(), renderer.getClearColor(new Color()), renderer.getClearAlpha()];
        const shadows = this.#target('shadows', ...frame.light.atlas, sharp);
        shadows.viewport.set(0, 0, ...frame.light.atlas);
        this.#begin(renderer, shadows, white, 1);
        for (const [x, y, texels, camera] of frame.light.tiles) {
            shadows.viewport.set(x, y, texels, texels);
            renderer.setRenderTarget(shadows);
            this.#draw(renderer, this.models.casters, camera, true);
        }
        this.models.shared.shadows.value = shadows.texture;
        renderer.setRenderTarget(target);
        renderer.setClearColor(color, alpha);
        renderer.autoClear = autoClear;
        return frame;
    }

    /** Draws a whole picture onto the renderer's canvas. */
    paint(renderer: WebGLRenderer, blend: number, isHighQuality: boolean): void {
        const frame = this.prepare(renderer, blend, isHighQuality, false);
        const { x: width, y: height } = renderer.getDrawingBufferSize(new Vector2());
        this.#scene.add(this.models.lit);
        if (isHighQuality) this.#drawSurroundings(renderer, frame, width, height);
        const lit = isHighQuality ? this.#target('lit', width, height, { type: HalfFloatType, samples: 4 }) : null;
        this.#begin(renderer, lit, black, 1);
        this.#draw(renderer, this.#scene, frame.camera, false);
        if (lit) this.#develop(renderer, lit, this.#matrix(frame.passes).subarray(4, 7));
    }

    /** `eye` is rigid. */
    look(eye: Matrix4, projection: Matrix4): void {
        const { shared } = this.models;
        const view = eye.clone().invert();
        shared.VIEW_MATRIX.value = view;
        shared.PROJECTION_MATRIX.value = projection;
        shared.VIEWPROJECTION_MATRIX.value = projection.clone().multiply(view);
        shared.CAMERA_POSITION.value = new Vector3().setFromMatrixPosition(eye);
    }

    dispose(): void {
        this.models.dispose();
        this.#quad.geometry.dispose();
        for (const owned of [...this.#targets.values(), ...this.#passes.values()]) owned.dispose();
    }

    #matrix(position: number): Float32Array {
        return this.#matrices.subarray(16 * position, 16 * position + 16);
    }

    #target(name: string, width: number, height: number, options: RenderTargetOptions): WebGLRenderTarget {
        const target = this.#targets.get(name) ?? new WebGLRenderTarget(width, height, options);
        target.setSize(width, height);
        this.#targets.set(name, target);
        return target;
    }

    #begin(renderer: WebGLRenderer, target: WebGLRenderTarget | null, color: Color, alpha: number): void {
        renderer.autoClear = false;
        renderer.setRenderTarget(target);
        renderer.setClearColor(color, alpha);
        renderer.clear();
    }

    #draw(renderer: WebGLRenderer, scene: Scene, camera: number, isUpsideDown: boolean): void {
        const [eye, projection] = [camera, camera + 1].map(position => new Matrix4().fromArray(this.#matrix(position)));
        this.look(eye, isUpsideDown ? projection.premultiply(upsideDown) : projection);
        // By this three.js knows that the winding of the triangles is turned round.
        scene.scale.y = isUpsideDown ? -1 : 1;
        renderer.render(scene, this.#camera);
    }

    #post(renderer: WebGLRenderer, name: string, target: WebGLRenderTarget | null, uniforms: Record<string, unknown>): Texture {
        const material = this.#passes.get(name) ?? postMaterial(name);
        this.#passes.set(name, material);
        for (const [key, value] of Object.entries(uniforms)) (material.uniforms[key] ??= { value }).value = value;
        this.#quad.material = material;
        renderer.setRenderTarget(target);
        renderer.render(this.#quad, this.#camera);
        return target?.texture ?? this.models.textures.white;
    }

    /** What the lit scene reads at high quality: the ambient occlusion, and what water mirrors. */
    #drawSurroundings(renderer: WebGLRenderer, frame: Frame, width: number, height: number): void {
        const { shared, backdrop, solids } = this.models;
        const depths = this.#target('depths', width, height, sharp);
        this.#begin(renderer, depths, white, 1);
        this.#draw(renderer, solids, frame.camera, true);
        const occlusion = this.#target('occlusion', width, height, { depthBuffer: false });
        const lens = this.#matrix(frame.passes).subarray(0, 4);
        shared.occlusion.value = this.#post(renderer, 'occlusion', occlusion, { depths: depths.texture, lens });

        const [across, down] = frame.mirror === null ? [1, 1] : [width, height];
        const wrap = MirroredRepeatWrapping;
        const mirror = this.#target('mirror', across, down, { type: HalfFloatType, wrapS: wrap, wrapT: wrap });
        this.#begin(renderer, mirror, black, 0);
        backdrop.visible = false;
        if (frame.mirror !== null) this.#draw(renderer, this.#scene, frame.mirror, true);
        backdrop.visible = true;
        shared.mirror.value = mirror.texture;
    }

    /** Bloom and tone mapping. */
    #develop(renderer: WebGLRenderer, lit: WebGLRenderTarget, film: Float32Array): void {
        const { width, height, texture: scene } = lit;
        const mean = this.#target('mean', width, height, linearLight);
        const light = this.#post(renderer, 'accumulate', mean, { scene, depths: scene, earlier: scene, sampleCount: 1 });
        const levelOf = (name: string, rows: number): WebGLRenderTarget =>
            this.#target(name, Math.max(1, Math.min(2048, Math.round((rows * width) / height))), rows, linearLight);
        const levels: Record<string, Texture> = {};
        let source = light;
        bloomRows.forEach((rows, at) => {
            const target = levelOf(`bloom ${rows}`, rows);
            const uniforms = { source, texelSize: [1 / target.width, 1 / rows], threshold: at === 0 ? film[1] : 0 };
            levels[`level${at + 1}`] = source = this.#post(renderer, 'bloom_level', target, uniforms);
        });
        const bloom = this.#post(renderer, 'bloom_sum', levelOf('bloom', bloomRows[0]), levels);
        this.#post(renderer, 'develop', null, { light, bloom, film });
    }
}
