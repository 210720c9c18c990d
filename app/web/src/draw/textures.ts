import {
    ClampToEdgeWrapping, DataTexture, FloatType, HalfFloatType, LinearFilter, LinearMipmapLinearFilter,
    LinearMipmapNearestFilter, MirroredRepeatWrapping, NearestFilter, NearestMipmapLinearFilter, RepeatWrapping,
    RGBAFormat, type Texture, UnsignedByteType,
} from 'three';

import type { Image } from './frame.js';

const wraps = [RepeatWrapping, ClampToEdgeWrapping, MirroredRepeatWrapping];
const texelTypes = {
    4: [Uint8Array, UnsignedByteType],
    8: [Uint16Array, HalfFloatType],
    16: [Float32Array, FloatType],
} as const;

/** The textures of a scene's images. Each is sent to the GPU once, and is freed by the first picture without it. */
export class Textures {
    readonly white = new DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1);
    #inUse = new Map<string, Texture>();
    #earlier = new Map<string, Texture>();

    constructor() {
        this.white.needsUpdate = true;
    }

    /** An atlas `isAtlas`, and then blends no two of its mipmaps. */
    of(image: Image | null, memory: ArrayBuffer, isAtlas = false): Texture {
        if (!image) return this.white;
        const key = image.join();
        const texture = this.#inUse.get(key) ?? this.#earlier.get(key) ?? this.#make(image, memory, isAtlas);
        this.#earlier.delete(key);
        this.#inUse.set(key, texture);
        return texture;
    }

    /** Call once a picture has asked for all of its own. */
    sweep(): void {
        for (const texture of this.#earlier.values()) texture.dispose();
        this.#earlier = this.#inUse;
        this.#inUse = new Map();
    }

    dispose(): void {
        this.sweep();
        this.sweep();
        this.white.dispose();
    }

    #make(image: Image, memory: ArrayBuffer, isAtlas: boolean): Texture {
        const [address, width, height, bytes, across, down, magnifies, minifies, hasMipmaps] = image;
        const [Texels, type] = texelTypes[bytes];
        const texels = new Texels(memory.slice(address, address + width * height * bytes));
        const texture = new DataTexture(texels, width, height, RGBAFormat, type);
        texture.wrapS = wraps[across];
        texture.wrapT = wraps[down];
        texture.magFilter = magnifies ? LinearFilter : NearestFilter;
        texture.minFilter = minifies ? LinearFilter : NearestFilter;
        if (hasMipmaps) texture.minFilter = minifies ? LinearMipmapLinearFilter : NearestMipmapLinearFilter;
        if (isAtlas) texture.minFilter = LinearMipmapNearestFilter;
        texture.generateMipmaps = hasMipmaps;
        texture.needsUpdate = true;
        return texture;
    }
}
