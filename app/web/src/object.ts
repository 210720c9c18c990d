import { Group, type OrthographicCamera, type PerspectiveCamera, Matrix4, Quaternion, Vector2, Vector3, type WebGLRenderer } from 'three';

import { Painter } from './draw/painter.js';
import { Playback } from './playback.js';
import { CoveyRun, type LoadOptions } from './run.js';

/**
 * A scene as an object in a three.js scene of your own. It has the scene's own lights and shadows, and is drawn as the
 * player draws at low quality, with no passes after it. It may be moved, turned and scaled evenly.
 */
export class CoveyObject extends Group {
    readonly playback: Playback;
    /** Whether it draws the scene's sky and ground too. */
    hasBackdrop = false;
    readonly #painter: Painter;

    static async load(source: string | URL, options: LoadOptions = {}): Promise<CoveyObject> {
        return new CoveyObject(await CoveyRun.load(source, { ...options, media: true }));
    }

    private constructor(readonly run: CoveyRun) {
        super();
        this.playback = new Playback(run);
        this.#painter = new Painter(run.loaded.wasm);
        this.add(this.#painter.models.lit);
        this.#painter.models.lit.visible = false;
    }

    /** Call before each `renderer.render`, with the seconds since the last call. */
    update(renderer: WebGLRenderer, camera: PerspectiveCamera | OrthographicCamera, seconds: number): void {
        if (renderer.capabilities.logarithmicDepthBuffer || renderer.capabilities.reversedDepthBuffer)
            throw new Error('A CoveyObject needs a renderer whose depth buffer is neither logarithmic nor reversed.');
        this.updateWorldMatrix(true, false);
        camera.updateWorldMatrix(true, false);
        const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
        this.matrixWorld.clone().invert().multiply(camera.matrixWorld).decompose(position, rotation, scale);
        const eye = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1));
        // The shaders work in the scene's meters, which the object's scale makes into the page's units.
        const projection = camera.projectionMatrix.clone().scale(new Vector3().setScalar(1 / scale.x));
        const isFlat = projection.elements[15] !== 0;
        if (!isFlat) projection.multiplyScalar(scale.x);
        const half = 1 / projection.elements[5];

        const { wasm } = this.run.loaded;
        wasm.call('page_resize', ...renderer.getSize(new Vector2()));
        wasm.call('page_look_through', Float32Array.from(eye.elements), isFlat ? 0 : (Math.atan(half) * 360) / Math.PI, 2 * half);
        this.playback.advance(seconds);
        this.#painter.prepare(renderer, this.playback.blend, false, !this.hasBackdrop);
        this.#painter.look(eye, projection);
        this.#painter.models.matchColorSpaces();
        this.#painter.models.lit.visible = true;
    }

    /** Takes it out of its scene, and lets go of all its memory. */
    dispose(): void {
        this.removeFromParent();
        this.#painter.dispose();
        this.playback.dispose();
    }
}
