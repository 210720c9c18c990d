// One picture, as wasm/page_view.cpp describes it. The structs of core/drawing say what its parts mean.

/** An address in the module's memory, and a count of 32-bit words. */
export type Words = [address: number, count: number];

/** A wrap is 0 to repeat, 1 to clamp and 2 to mirror. */
export type Image = [
    address: number,
    width: number,
    height: number,
    bytesInTexel: 4 | 8 | 16,
    wrapAcross: number,
    wrapDown: number,
    magnifiesSmoothly: boolean,
    minifiesSmoothly: boolean,
    hasMipmaps: boolean,
];

export interface Section {
    vertices: Words;
    triangles: Words;
    images: (Image | null)[];
    moving: number;
    culled: -1 | 0 | 1;
    blends: boolean;
    masked: boolean;
    variant: string;
    lowVariant: string;
    /** The position of the first of those that `materialMatrices` names. */
    matrices: number;
}

export interface Batch {
    /** The same for as long as the mesh is. */
    mesh: number;
    rows: Words;
    depth: number;
    frames: Image | null;
    sections: Section[];
}

export interface Light {
    variant: string;
    fogVariant: string;
    skyVariant: string;
    hasGround: boolean;
    groundIsWater: boolean;
    /** The position of the first of those that `lightMatrices` names. */
    matrices: number;
    atlas: [width: number, height: number];
    tiles: [x: number, y: number, texels: number, camera: number][];
    lamps: Image | null;
    skyTable: Image;
    reflections: Image;
    panorama: Image | null;
    noiseMap: Image | null;
}

/** A camera is the position of two matrices: its eye, and its projection. */
export interface Frame {
    camera: number;
    mirror: number | null;
    /** The position of a matrix whose first two columns are PassUniforms' occlusion and film. */
    passes: number;
    light: Light;
    batches: Batch[];
    particles: Words[];
    sprites: Image;
    matrices: Words;
}

export const lightMatrices = [
    'sun', 'sunSpace', 'cascades', 'irradianceRed', 'irradianceGreen', 'irradianceBlue', 'weather', 'backdrop', 'toPicture',
] as const;
export const lightImages = ['lamps', 'skyTable', 'reflections', 'panorama', 'noiseMap'] as const;
export const materialMatrices = ['factors', 'baseUv', 'roughnessUv', 'normalUv', 'occlusionUv', 'emissionUv'] as const;
export const materialImages = ['baseMap', 'roughnessMap', 'normalMap', 'occlusionMap', 'emissionMap'] as const;
