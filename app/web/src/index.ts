import { CoveySceneElement } from './element.js';

export { CoveySceneElement };
export { CoveyObject } from './object.js';
export type { Controls, Playback, Slider } from './playback.js';
export * from './run.js';

if (!customElements.get('covey-scene')) customElements.define('covey-scene', CoveySceneElement);
