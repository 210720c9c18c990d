import { yieldToPage } from './loading.js';
import type { CoveyRun } from './run.js';
import { Sound } from './sound.js';

export interface Slider {
    /** The entity's name, on the first of its sliders. */
    owner: string;
    title: string;
    help: string;
    value: number;
    /** Of its range, from 0 to 1. */
    share: number;
}

/** What a scene offers to whoever plays it. */
export interface Controls {
    interactive: boolean;
    loops: boolean;
    audible: boolean;
    steersByKeys: boolean;
    followsPointer: boolean;
    /** All that its controllers use. */
    keys: string[];
    buttons: { id: string; key: string }[];
    /** A line without keys heads an entity's. */
    legend: { action: string; keys: string[] }[];
    sliders: Slider[];
}

/** After a longer gap between frames, the run carries on instead of catching up. */
const longestGapSeconds = 0.25;
/** For how long ticks may keep the page from its user. */
const sliceMilliseconds = 30;

/** Paces a run by a display's clock, and plays its sound. Under load it slows down, and skips no tick. */
export class Playback {
    playing = true;
    /** Whether it begins again at the scene's duration. Otherwise it stops there, unless it is interactive or a loop. */
    repeats = false;
    /** Called after each tick that is played, when `run.events()` has that tick's. */
    onTick?: () => void;
    readonly sound: Sound;
    /** Whether it plays on past the scene's duration. */
    readonly isEndless: boolean;
    /** How far the run is ahead of the displayed moment, in ticks from 0 to 1. */
    #ahead = 0;
    #seek: object | null = null;

    constructor(readonly run: CoveyRun) {
        const { interactive, loops } = this.controls;
        this.isEndless = interactive || loops;
        this.sound = new Sound(run.loaded);
    }

    get controls(): Controls {
        return this.run.loaded.wasm.ask<Controls>('describe_controls');
    }
    /** How far the displayed moment is through the last tick. */
    get blend(): number {
        return 1 - this.#ahead;
    }
    get isSeeking(): boolean {
        return this.#seek !== null;
    }
    get isAtEnd(): boolean {
        return !this.isEndless && this.run.tick >= this.run.lastTick;
    }

    /** Moves one of the controls' sliders to a share of its range. A restart keeps it there. */
    slide(position: number, share: number): void {
        this.run.loaded.wasm.call('page_slide', position, share);
    }

    advance(seconds: number): void {
        if (!this.playing || this.isSeeking) return this.rest();
        if (this.isAtEnd && this.repeats) {
            this.sound.stop();
            this.run.restart();
        }
        const end = performance.now() + sliceMilliseconds;
        let owed = Math.min(Math.max(seconds, 0), longestGapSeconds) * this.run.tickRate - this.#ahead;
        for (; owed > 0 && !this.isAtEnd && performance.now() < end; --owed) {
            this.run.step();
            this.sound.listen();
            this.onTick?.();
            if (!this.playing || this.isSeeking) return this.rest();
        }
        this.#ahead = Math.max(-owed, 0);
        this.sound.play();
        if (this.isAtEnd && !this.repeats) this.playing = false;
    }

    /** Shows the end of the last tick, in silence. */
    rest(): void {
        this.#ahead = 0;
        this.sound.stop();
    }

    /** A tick before the present one is that of a fresh run. A later call takes over from one that is under way. */
    async seek(tick: number, onSlice?: () => void): Promise<void> {
        if (!Number.isInteger(tick) || tick < 0) throw new RangeError(`Expected a whole tick from 0, but found ${tick}.`);
        const seek = (this.#seek = {});
        try {
            this.rest();
            if (tick < this.run.tick) this.run.restart();
            while (this.#seek === seek && this.run.tick < tick) {
                const end = performance.now() + sliceMilliseconds;
                while (this.run.tick < tick && performance.now() < end) this.run.step();
                onSlice?.();
                if (this.run.tick < tick) await yieldToPage();
            }
        } finally {
            if (this.#seek === seek) this.#seek = null;
        }
    }

    dispose(): void {
        this.#seek = null;
        this.sound.dispose();
        this.run.dispose();
    }
}
