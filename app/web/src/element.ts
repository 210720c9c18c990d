import { errorCard, progressBar, style } from './overlay.js';
import { Player } from './player.js';
import { CoveyRun, type SceneEvent } from './run.js';

/**
 * `<covey-scene src="reef.covey.json">` plays a scene. It fires `ready` or `error` for each `src`, and `scene-event`,
 * whose detail is a SceneEvent, for each event of a tick that is played.
 */
export class CoveySceneElement extends HTMLElement {
    static readonly observedAttributes = ['src', 'loop', 'muted', 'quality'];

    readonly #root = this.attachShadow({ mode: 'open' });
    #player: Player | null = null;
    #loading: { source: string; done: Promise<void>; controller: AbortController } | null = null;
    #error: string | null = null;
    /** What `play` or `pause` has asked for before there was anything to play. */
    #wantsPlay: boolean | null = null;
    

    constructor() {
        super();
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(style);
        this.#root.adoptedStyleSheets = [sheet];
    }

    get src(): string {
        return this.getAttribute('src') ?? '';
    }
    set src(source: string) {
        this.setAttribute('src', source);
    }
    /** For reading and changing the scene. Null until it is ready. */
    get run(): CoveyRun | null {
        return this.#player?.playback.run ?? null;
    }
    get tick(): number {
        return this.run?.tick ?? 0;
    }
    /** That of `covey simulate` at this tick. Null until it is ready. */
    get hash(): string | null {
        return this.run?.hash ?? null;
    }
    get paused(): boolean {
        return !this.#player?.playback.playing;
    }
    /** Why it cannot be played, if it cannot. */
    get error(): string | null {
        return this.#error;
    }

    play(): void {
        this.#wantsPlay = true;
        this.#player?.setPlaying(true);
    }

    pause(): void {
        this.#wantsPlay = false;
        this.#player?.setPlaying(false);
    }

    /** It waits until the scene is ready. If it is playing, it plays on from there. */
    async seek(tick: number): Promise<void> {
        if (!this.#player) await this.#loading?.done;
        if (!this.#player) throw new Error(this.#error ?? 'There is no scene.');
        await this.#player.seek(tick);
    }

    /** Shows a change that was made through `run` while it is paused. */
    redraw(): void {
        this.#player?.redraw();
    }

    connectedCallback(): void {
        if (!this.hasAttribute('tabindex')) this.tabIndex = 0;
        this.#followAttributes();
    }

    disconnectedCallback(): void {
        // One that is only being moved within the page is back by then.
        queueMicrotask(() => this.isConnected || this.#unload());
    }

    attributeChangedCallback(name: string): void {
        // Any other change leaves it as the visitor has set it.
        if (name === 'muted' && this.#player) this.#player.playback.sound.muted = this.hasAttribute('muted');
        if (this.isConnected) this.#followAttributes();
    }

    #followAttributes(): void {
        if (this.src !== (this.#loading?.source ?? '')) {
            this.#unload();
            const controller = new AbortController();
            if (this.src) this.#loading = { source: this.src, controller, done: this.#load(controller.signal) };
        }
        if (!this.#player) return;
        this.#player.playback.repeats = this.hasAttribute('loop');
        this.#player.redraw();
    }

    async #load(signal: AbortSignal): Promise<void> {
        const bar = progressBar();
        this.#root.replaceChildren(bar);
        this.#error = null;
        try {
            const run = await CoveyRun.load(this.src, { media: true, signal, onProgress: share => (bar.value = share) });
            signal.throwIfAborted();
            const player = (this.#player = new Player(this, run, error => this.#fail(error)));
            const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
            player.playback.playing = this.#wantsPlay ?? !(isCalm || this.hasAttribute('paused'));
            player.playback.sound.muted = this.hasAttribute('muted');
            player.playback.onTick = (): void => {
                for (const detail of run.events())
                    this.dispatchEvent(new CustomEvent<SceneEvent>('scene-event', { detail }));
            };
            this.#followAttributes();
            player.draw();
            for (const warning of run.warnings) console.warn(`${this.src}: ${warning}`);
            this.dispatchEvent(new Event('ready'));
        } catch (error) {
            if (!signal.aborted) this.#fail(error);
        }
    }

    #fail(error: unknown): void {
        this.#player?.dispose();
        this.#player = null;
        const message = (this.#error = error instanceof Error ? error.message : String(error));
        this.#root.replaceChildren(errorCard(message));
        this.dispatchEvent(new ErrorEvent('error', { message, error }));
    }

    #unload(): void {
        this.#loading?.controller.abort();
        this.#player?.dispose();
        this.#loading = this.#player = null;
        this.#root.replaceChildren();
    }
}

declare global {
    interface HTMLElementTagNameMap {
        'covey-scene': CoveySceneElement;
    }
}
