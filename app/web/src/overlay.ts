// What lies over the picture: the progress bar, an error, the list of controls, the sliders and the transport. Whatever
// comes from a scene is set as text, and never as markup.

import type { Controls, Slider } from './playback.js';

export const style = `
:host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: hidden; background: #14161b; color: #e6e9ef;
    font: 13px/1.5 Inter, system-ui, sans-serif;  container-type: inline-size; }
:host([hidden]), [hidden] { display: none !important; }

:host([hide-controls]) .control { display: none; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
.card { position: absolute; box-sizing: border-box; padding: 8px 12px; border-radius: 8px; background: #1e2128e6;
    max-height: calc(100% - 90px); overflow: auto; }
progress, .error { position: absolute; top: 50%; left: 50%; transform: translate(-50%, -50%); }
progress { width: min(240px, 70%); }
.error { width: max-content; max-width: 90%; white-space: pre-wrap; overflow-wrap: anywhere; }
progress, input { accent-color: #ffab4a; }
.legend { top: 16px; left: 16px; min-width: 170px; max-width: 45%; pointer-events: none; }
.sliders { top: 16px; right: 16px; width: min(220px, 45%); }
.line { display: flex; gap: 4px; align-items: center; margin: 3px 0; color: #a3aab8; }
.line span { flex: 1; overflow: hidden; text-overflow: ellipsis; }
strong { display: block; overflow: hidden; text-overflow: ellipsis; }
kbd { padding: 0 6px; border: 1px solid #ffffff22; border-radius: 4px; background: #2b2f39; color: #e6e9ef; font: inherit; }
.note { color: #ffab4a; }
input { width: 100%; min-width: 0; margin: 0; }
.transport { bottom: 16px; left: 50%; transform: translateX(-50%); display: flex; gap: 6px; align-items: center;
    max-width: calc(100% - 16px); padding: 4px 8px; opacity: 0; transition: opacity 0.15s; }
.transport input { width: 300px; flex: 0 1 auto; }
.transport.shown, .transport:hover, .transport:focus-within { opacity: 1; }
button { flex: none; padding: 6px; border: 0; border-radius: 6px; background: none; color: inherit; font: inherit; cursor: pointer; }
button:hover { background: #ffffff1a; }
svg { display: block; width: 20px; height: 20px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linejoin: round; stroke-linecap: round; }
.buttons { position: absolute; right: 16px; bottom: 72px; display: none; gap: 12px; }
.buttons button { min-width: 64px; height: 64px; border-radius: 32px; background: #1e2128e6; touch-action: none; user-select: none; }
@media (pointer: coarse) { .buttons { display: flex; } .legend { display: none; } }
@container (max-width: 480px) { .legend { display: none; } }
`;

const icons = {
    play: 'M6 4l10 6-10 6z',
    pause: 'M7 4v12M13 4v12',
    restart: 'M5 4v12M16 4l-8 6 8 6z',
    camera: 'M2 6h11v9H2zM13 9l5-3v9l-5-3',
    sound: 'M3 8h3l4-4v12l-4-4H3zM13 7a4 4 0 010 6M15 4a8 8 0 010 12',
    silence: 'M3 8h3l4-4v12l-4-4H3zM13 8l4 4M17 8l-4 4',
    fullScreen: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
};

/** What the user can ask for. */
export interface Actions {
    togglePlay(): void;
    restart(): void;
    toggleSound(): void;
    resetCamera(): void;
    toggleFullScreen(): void;
    /** To a share of the scene's duration. */
    scrub(share: number): void;
    slide(position: number, share: number): void;
    setKey(code: string, name: string | null): void;
}

export interface Status {
    playing: boolean;
    hasFocus: boolean;
    isHeard: boolean;
    /** Of the scene's duration. */
    share: number;
}

function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

function range(label: string, onInput: (share: number) => void): HTMLInputElement {
    const input = element('input', { type: 'range', min: '0', max: '1', step: '0.002', ariaLabel: label });
    input.oninput = (): void => onInput(input.valueAsNumber);
    return input;
}

class IconButton {
    readonly element: HTMLButtonElement;
    readonly #path = document.createElementNS('http://www.w3.org/2000/svg', 'path');

    constructor(icon: keyof typeof icons, label: string, onclick: () => void) {
        const picture = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
        picture.setAttribute('viewBox', '0 0 20 20');
        picture.append(this.#path);
        this.element = element('button', { onclick }, picture);
        // A click leaves the keys with the scene.
        this.element.onmousedown = (event): void => event.preventDefault();
        this.show(icon, label);
    }

    show(icon: keyof typeof icons, label: string): void {
        if (this.element.title === label) return;
        this.#path.setAttribute('d', icons[icon]);
        this.element.title = this.element.ariaLabel = label;
    }
}

export function progressBar(): HTMLProgressElement {
    return element('progress', { value: 0, ariaLabel: 'Loading the scene' });
}

export function errorCard(message: string): HTMLElement {
    return element('div', { className: 'card error', role: 'alert' }, element('strong', {}, 'The scene cannot be played.'), message);
}

export class Overlay {
    readonly elements: HTMLElement[];
    readonly #legend = element('div', { className: 'card control legend' });
    readonly #note = element('div', { className: 'note' });
    readonly #sliders = element('div', { className: 'card control sliders' });
    readonly #transport = element('div', { className: 'card control transport' });
    readonly #play: IconButton;
    readonly #sound: IconButton;
    readonly #time: HTMLInputElement;
    #rows: [HTMLOutputElement, HTMLInputElement][] = [];
    #shownLegend = '';
    #attentionUntil = 0;

    constructor(
        controls: Controls,
        private readonly actions: Actions,
    ) {
        this.#play = new IconButton('play', 'Play', () => actions.togglePlay());
        this.#sound = new IconButton('silence', 'Turn the sound on', () => actions.toggleSound());
        this.#sound.element.hidden = !controls.audible;
        this.#time = range('Time', share => actions.scrub(share));
        this.#time.hidden = controls.interactive;
        this.#transport.append(
            this.#play.element,
            new IconButton('restart', 'Restart', () => actions.restart()).element,
            this.#time,
            this.#sound.element,
            new IconButton('camera', "Back to the scene's camera", () => actions.resetCamera()).element,
        );
        if (document.fullscreenEnabled)
            this.#transport.append(new IconButton('fullScreen', 'Full screen', () => actions.toggleFullScreen()).element);
        const buttons = controls.buttons.map(({ id, key }) => {
            const release = (): void => actions.setKey(id, null);
            return element('button', { onpointerdown: () => actions.setKey(id, key), onpointerup: release, onpointercancel: release }, id);
        });
        this.#legend.hidden = !controls.interactive;
        this.elements = [this.#legend, this.#sliders, element('div', { className: 'control buttons' }, ...buttons), this.#transport];
    }

    /** Shows the transport for a while. */
    attract(): void {
        this.#attentionUntil = performance.now() + 2500;
        this.#transport.classList.add('shown');
    }

    show({ legend, sliders }: Controls, { playing, hasFocus, isHeard, share }: Status): void {
        this.#play.show(playing ? 'pause' : 'play', playing ? 'Pause' : 'Play');
        this.#sound.show(isHeard ? 'sound' : 'silence', isHeard ? 'Turn the sound off' : 'Turn the sound on');
        this.#transport.classList.toggle('shown', !playing || performance.now() < this.#attentionUntil);
        if (!this.#time.matches(':active')) this.#time.valueAsNumber = share;
        const note = playing ? 'Esc pauses.' : 'Space plays.';
        this.#note.textContent = hasFocus ? note : 'Click here to take the keys.';
        this.#showLegend(legend);
        this.#showSliders(sliders);
    }

    #showLegend(legend: Controls['legend']): void {
        const shown = JSON.stringify(legend);
        if (shown === this.#shownLegend) return;
        this.#shownLegend = shown;
        const lines = legend.map(({ action, keys }) =>
            keys.length === 0
                ? element('strong', {}, action)
                : element('div', { className: 'line' }, element('span', {}, action), ...keys.map(key => element('kbd', {}, key))),
        );
        this.#legend.replaceChildren(...lines, this.#note);
    }

    #showSliders(sliders: Slider[]): void {
        this.#sliders.hidden = sliders.length === 0;
        if (sliders.length !== this.#rows.length) {
            this.#sliders.replaceChildren();
            this.#rows = sliders.map(({ owner, title, help }, position) => {
                const [number, input] = [element('output', {}), range(title, share => this.actions.slide(position, share))];
                const line = element('div', { className: 'line' }, element('span', {}, title), number);
                this.#sliders.append(element('strong', {}, owner), element('div', { title: help }, line, input));
                return [number, input];
            });
        }
        sliders.forEach(({ value, share }, position) => {
            const [number, input] = this.#rows[position];
            number.value = value.toLocaleString(undefined, { maximumSignificantDigits: 6 });
            // An exact share would fight the hand that moves it, or the keys.
            if (Math.abs(input.valueAsNumber - share) > 0.011) input.valueAsNumber = share;
        });
    }
}
