// The keyboard, the pointer, touch and gamepads. They drive the scene's controllers, or else move the camera.

import type { Controls, Playback } from './playback.js';
import type { Wasm } from './wasm.js';

type Point = [x: number, y: number];
/** As core/present's Gamepad. */
type Pad = [right: number, up: number, rise: number, buttons: number];

/** What wasm/page_controls.cpp reads. */
interface InputState {
    keys: string[];
    pixel: Point | null;
    isPulling: boolean;
    gamepads: Pad[];
}

/** A finger that is this many pixels from where it came down is a stick at full tilt. */
const stickPixels = 60;

/** As a scene spells it. A letter is the one on the key, unless that is not Latin. */
function nameOfKey({ key, code }: KeyboardEvent): string {
    if (/^[a-z]$/i.test(key)) return key.toUpperCase();
    return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? { ' ': 'Space', Control: 'Ctrl' }[key] ?? key.replace(/^Arrow/, '');
}

function padOf({ axes, buttons }: Gamepad): Pad {
    const value = (button: number): number => buttons[button]?.value ?? 0;
    const bits = buttons.slice(0, 6).reduce((sum, button, at) => sum + (button.pressed ? 2 ** at : 0), 0);
    return [(axes[0] ?? 0) + value(15) - value(14), -(axes[1] ?? 0) + value(12) - value(13), value(7) - value(6), bits];
}

export class Input {
    /** Whether the browser has shown a gamepad, which it does once that is used. */
    hasGamepad = false;
    readonly #wasm: Wasm;
    readonly #controls: Controls;
    /** By the code of the key that is down, which stays the same if Shift goes up first. */
    readonly #keys = new Map<string, string>();
    readonly #pointers = new Map<number, Point>();
    #pixel: Point | null = null;
    #isPulling = false;
    /** Where the finger that acts as a stick came down. */
    #stickOrigin: Point | null = null;

    /** `host` takes the keys, and `canvas` the pointer. `onCamera` is called when the user has moved the camera. */
    constructor(
        private readonly host: HTMLElement,
        private readonly canvas: HTMLCanvasElement,
        private readonly playback: Playback,
        private readonly onCamera: () => void,
        signal: AbortSignal,
    ) {
        this.#wasm = playback.run.loaded.wasm;
        this.#controls = playback.controls;
        host.addEventListener('keydown', event => this.#keyDown(event), { signal });
        host.addEventListener('keyup', event => this.setKey(event.code, null), { signal });
        // A key that goes up elsewhere would stay down for ever.
        host.addEventListener('blur', () => this.#keys.clear(), { signal });
        canvas.addEventListener('pointerdown', event => this.#pointerDown(event), { signal });
        canvas.addEventListener('pointermove', event => this.#pointerMove(event), { signal });
        for (const type of ['pointerup', 'pointercancel'] as const)
            canvas.addEventListener(type, event => this.#pointerUp(event), { signal });
        canvas.addEventListener('wheel', event => this.#wheel(event), { signal, passive: false });
        // A finger still scrolls the page past a scene that has no use for it.
        canvas.style.touchAction = this.#controls.interactive ? 'none' : 'pan-y';
    }

    /** `name` is null when it goes up. */
    setKey(code: string, name: string | null): void {
        if (name === null) this.#keys.delete(code);
        else this.#keys.set(code, name);
        this.send();
    }

    /** Call in each frame too, since gamepads are polled and the camera may have moved. */
    send(): void {
        if (!this.#controls.interactive || !this.playback.playing || this.playback.isSeeking) return;
        const gamepads = this.#gamepads();
        this.hasGamepad = gamepads.length > 0;
        if (this.#stickOrigin && this.#pixel) {
            const [x, y] = this.#pixel.map((place, axis) => (place - (this.#stickOrigin?.[axis] ?? 0)) / stickPixels);
            gamepads.splice(0, 1, [x, -y, 0, 0]);
        }
        const state: InputState = { keys: [...this.#keys.values()], pixel: this.#pixel, isPulling: this.#isPulling, gamepads };
        this.#wasm.call('page_set_input', JSON.stringify(state));
    }

    #gamepads(): Pad[] {
        try {
            return navigator.getGamepads().flatMap(pad => (pad ? [padOf(pad)] : []));
        } catch {
            // A page without HTTPS has none, and one in a frame may be refused them.
            return [];
        }
    }

    #keyDown(event: KeyboardEvent): void {
        const { keys } = this.#controls;
        const isCommand = event.altKey || event.metaKey || (event.ctrlKey && !keys.includes('Ctrl'));
        const name = nameOfKey(event);
        if (isCommand || !this.playback.playing || !keys.includes(name) || event.composedPath()[0] !== this.host) return;
        event.preventDefault();
        this.setKey(event.code, name);
    }

    #pointerDown(event: PointerEvent): void {
        const pixel: Point = [event.offsetX, event.offsetY];
        this.canvas.setPointerCapture(event.pointerId);
        this.#pointers.set(event.pointerId, pixel);
        const drives = this.#pointers.size === 1 && event.button === 0 && this.playback.playing;
        this.#isPulling = drives && this.#wasm.ask<boolean>('grab', ...pixel);
        const steers = drives && !this.#isPulling && event.pointerType === 'touch' && this.#controls.steersByKeys;
        this.#stickOrigin = steers ? pixel : null;
        this.#pixel = pixel;
        this.send();
    }

    #pointerMove(event: PointerEvent): void {
        const pixel: Point = [event.offsetX, event.offsetY];
        const last = this.#pointers.get(event.pointerId);
        this.#pixel = pixel;
        this.send();
        if (!last) return;
        this.#pointers.set(event.pointerId, pixel);
        const [x, y] = [pixel[0] - last[0], pixel[1] - last[1]];
        const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
        const leads = event.pointerType === 'touch' && this.#controls.followsPointer && this.playback.playing;
        if (other) {
            const gapTo = ([across, down]: Point): number => Math.max(Math.hypot(across - other[0], down - other[1]), 1);
            this.#moveCamera([0, 0], [x / 2, y / 2], gapTo(last) / gapTo(pixel));
        } else if (event.shiftKey || event.buttons === 4) {
            this.#moveCamera([0, 0], [x, y], 1);
        } else if (!this.#isPulling && !this.#stickOrigin && !leads && (x !== 0 || y !== 0)) {
            this.#moveCamera([x, y], [0, 0], 1);
        }
    }

    #pointerUp(event: PointerEvent): void {
        this.#pointers.delete(event.pointerId);
        this.#isPulling = false;
        this.#stickOrigin = null;
        this.send();
    }

    #wheel(event: WheelEvent): void {
        // Until it has been clicked, the wheel is the page's. A pinch on a touchpad comes with Ctrl.
        if (!this.host.matches(':focus-within') && !event.ctrlKey) return;
        event.preventDefault();
        this.#moveCamera([0, 0], [0, 0], Math.exp((event.deltaY * (event.deltaMode === 0 ? 1 : 30)) / 750));
    }

    #moveCamera(turn: Point, pan: Point, zoom: number): void {
        this.#wasm.call('page_move_camera', ...turn, ...pan, zoom);
        this.onCamera();
    }
}
