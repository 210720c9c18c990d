import { WebGLRenderer } from 'three';

import { Painter } from './draw/painter.js';
import { Input } from './input.js';
import { type Actions, Overlay } from './overlay.js';
import { Playback } from './playback.js';
import type { CoveyRun } from './run.js';

/** High quality needs a GPU that can draw to floats. */
function suitsHighQuality(renderer: WebGLRenderer): boolean {
    const gl = renderer.getContext();
    const name = String(gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    return !/swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A loaded scene on a canvas, with its input and its controls. It draws only while it is on screen, and changing. */
export class Player implements Actions {
    readonly playback: Playback;
    readonly #renderer: WebGLRenderer;
    readonly #painter: Painter;
    readonly #input: Input;
    readonly #overlay: Overlay;
    readonly #listeners = new AbortController();
    readonly #observers: (ResizeObserver | IntersectionObserver)[];
    readonly #suitsHighQuality: boolean;
    #isOnScreen = true;
    #frame = 0;
    /** Of the last frame, if it was played. */
    #lastTime: number | null = null;

    /** `onFailure` is called if the run cannot go on. */
    constructor(
        private readonly host: HTMLElement,
        run: CoveyRun,
        private readonly onFailure: (error: unknown) => void,
    ) {
        try {
            this.#renderer = new WebGLRenderer({ antialias: true, powerPreference: 'high-performance' });
        } catch {
            throw new Error('This browser has no WebGL 2, or it is turned off.');
        }
        this.#suitsHighQuality = suitsHighQuality(this.#renderer);
        this.playback = new Playback(run);
        this.#painter = new Painter(run.loaded.wasm);
        this.#overlay = new Overlay(this.playback.controls, this);
        const { signal } = this.#listeners;
        const canvas = this.#renderer.domElement;
        this.#input = new Input(host, canvas, this.playback, () => this.redraw(), signal);
        host.shadowRoot?.replaceChildren(canvas, ...this.#overlay.elements);

        host.addEventListener('keydown', event => this.#keyDown(event), { signal });
        for (const type of ['pointerdown', 'pointermove']) host.addEventListener(type, () => this.#overlay.attract(), { signal });
        for (const type of ['focus', 'blur']) host.addEventListener(type, () => this.redraw(), { signal });
        canvas.addEventListener('pointerup', () => void this.playback.sound.enable(), { signal });
        canvas.addEventListener('webglcontextrestored', () => this.redraw(), { signal });
        document.addEventListener('visibilitychange', () => this.#rest(), { signal });
        this.#observers = [
            new ResizeObserver(() => this.redraw()),
            new IntersectionObserver(entries => {
                this.#isOnScreen = entries[entries.length - 1].isIntersecting;
                this.#rest();
            }),
        ];
        for (const observer of this.#observers) observer.observe(host);
    }

    setPlaying(playing: boolean): void {
        if (playing && this.playback.isAtEnd) this.playback.run.restart();
        this.playback.playing = playing;
        if (!playing) this.playback.rest();
        this.#overlay.attract();
        this.redraw();
    }

    async seek(tick: number): Promise<void> {
        // A picture costs more than many ticks do, so there are only a few on the way.
        let shownAt = performance.now();
        await this.playback.seek(tick, () => {
            if (performance.now() - shownAt < 500) return;
            shownAt = performance.now();
            this.redraw();
        });
        if (!this.#listeners.signal.aborted) this.draw();
    }

    togglePlay(): void {
        this.setPlaying(!this.playback.playing);
    }
    restart(): void {
        this.seek(0).then(() => this.#listeners.signal.aborted || this.setPlaying(true), this.onFailure);
    }
    toggleSound(): void {
        const { sound } = this.playback;
        sound.muted = sound.isOn;
        void sound.enable().then(() => this.redraw());
    }
    resetCamera(): void {
        this.playback.run.loaded.wasm.call('page_go_home');
        this.redraw();
    }
    toggleFullScreen(): void {
        void (this.host.matches(':fullscreen') ? document.exitFullscreen() : this.host.requestFullscreen());
    }
    scrub(share: number): void {
        this.seek(Math.round(share * this.playback.run.lastTick)).catch(this.onFailure);
    }
    slide(position: number, share: number): void {
        try {
            this.playback.slide(position, share);
        } catch (refusal) {
            // As in the player, a value that the scene cannot take is passed over.
            console.warn(refusal);
        }
        this.redraw();
    }
    setKey(code: string, name: string | null): void {
        this.#input.setKey(code, name);
    }

    /** In the next frame. */
    redraw(): void {
        if (this.#frame === 0 && this.#isOnScreen && !this.#listeners.signal.aborted)
            this.#frame = requestAnimationFrame(time => this.#onFrame(time));
    }

    /** Now. */
    draw(): void {
        const { host, playback } = this;
        const { run } = playback;
        const [width, height] = [host.clientWidth, host.clientHeight].map(size => Math.max(size, 1));
        const ratio = Math.min(devicePixelRatio, 2);
        const canvas = this.#renderer.domElement;
        if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio))
            this.#renderer.setDrawingBufferSize(width, height, ratio);
        run.loaded.wasm.call('page_resize', width, height);
        const quality = host.getAttribute('quality') ?? (this.#suitsHighQuality ? 'high' : 'low');
        this.#painter.paint(this.#renderer, playback.blend, quality === 'high' && this.#renderer.extensions.has('EXT_color_buffer_float'));

        const { controls } = playback;
        const share = run.tick / Math.max(run.lastTick, 1);
        const status = { playing: playback.playing, hasFocus: host.matches(':focus'), isHeard: playback.sound.isOn };
        this.#overlay.show(controls, { ...status, share: controls.loops ? share % 1 : share });
        if (playback.playing) this.redraw();
    }

    dispose(): void {
        cancelAnimationFrame(this.#frame);
        this.#listeners.abort();
        for (const observer of this.#observers) observer.disconnect();
        this.#painter.dispose();
        this.#renderer.dispose();
        this.#renderer.forceContextLoss();
        this.playback.dispose();
    }

    /** For when it goes off screen, or comes back. No time has passed for the run. */
    #rest(): void {
        this.#lastTime = null;
        this.playback.sound.stop();
        this.redraw();
    }

    #onFrame(time: number): void {
        this.#frame = 0;
        if (!this.#isOnScreen) return;
        try {
            this.#input.send();
            this.playback.advance((time - (this.#lastTime ?? time)) / 1000);
            // What listens for the scene's events may have removed it.
            if (this.#listeners.signal.aborted) return;
            this.#lastTime = this.playback.playing ? time : null;
            this.draw();
        } catch (error) {
            if (!this.#listeners.signal.aborted) this.onFailure(error);
        }
    }

    #keyDown(event: KeyboardEvent): void {
        void this.playback.sound.enable();
        const isOwn = event.composedPath()[0] === this.host && !event.ctrlKey && !event.altKey && !event.metaKey;
        const shortcuts: Record<string, (() => void) | undefined> = {
            ' ': () => this.togglePlay(),
            escape: () => this.setPlaying(false),
            r: () => this.restart(),
            c: () => this.resetCamera(),
            f: () => this.toggleFullScreen(),
        };
        const act = shortcuts[event.key.toLowerCase()];
        if (!act || !isOwn || event.defaultPrevented || this.host.hasAttribute('hide-controls')) return;
        event.preventDefault();
        if (!event.repeat) act();
    }
}
