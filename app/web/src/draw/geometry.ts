// GpuMesh's vertices and InstanceRows, as three.js geometry.

import {
    BufferAttribute, DynamicDrawUsage, InstancedBufferGeometry, InstancedInterleavedBuffer, InterleavedBuffer,
    InterleavedBufferAttribute, Sphere, Vector3,
} from 'three';

import type { Words } from './frame.js';

const vertexWords = 16;
const rowWords = 20;
/** The name, the size and the offset of each. */
const vertexAttributes = [
    ['position', 3, 0], ['NORMAL', 3, 3], ['UV0', 2, 6], ['UV1', 2, 8], ['BINORMAL', 3, 10], ['TANGENT', 3, 13],
] as const;
const rowAttributes = ['row0', 'row1', 'row2', 'INSTANCE_COLOR', 'INSTANCE_DATA'];

/** Some triangles, and the instances that they are drawn at. */
export class InstancedGeometry {
    /** It is replaced when it has too little room, since three.js cannot resize a buffer. */
    geometry = new InstancedBufferGeometry();
    #rows = new InstancedInterleavedBuffer(new Float32Array(0), rowWords);
    readonly #vertices: InterleavedBuffer;
    readonly #triangles: BufferAttribute;

    constructor(vertices: Float32Array, triangles: Uint32Array) {
        this.#vertices = new InterleavedBuffer(vertices, vertexWords);
        this.#triangles = new BufferAttribute(triangles, 1);
        this.#rebuild(1);
        this.geometry.instanceCount = 1;
    }

    /** A grid of points from -1 to 1, as `trianglesOfGrid` joins them. */
    static grid(columns: number, rows: number): InstancedGeometry {
        const vertices = new Float32Array(columns * rows * vertexWords);
        const triangles: number[] = [];
        for (let at = 0; at < columns * rows; ++at) {
            const [column, row] = [at % columns, Math.floor(at / columns)];
            vertices.set([(2 * column) / (columns - 1) - 1, (2 * row) / (rows - 1) - 1], at * vertexWords);
            if (column > 0 && row > 0) triangles.push(at - columns - 1, at - 1, at - columns, at - columns, at - 1, at);
        }
        return new InstancedGeometry(vertices, Uint32Array.from(triangles));
    }

    /** Takes another mesh of the same size, as a cloth is in each picture. False if it has another size. */
    replace(vertices: Float32Array, triangles: Uint32Array): boolean {
        if (vertices.length !== this.#vertices.array.length || triangles.length !== this.#triangles.count) return false;
        this.#vertices.set(vertices, 0).needsUpdate = true;
        this.#triangles.set(triangles, 0).needsUpdate = true;
        return true;
    }

    setRows([address, words]: Words, memory: ArrayBuffer): void {
        if (words > this.#rows.array.length) this.#rebuild(Math.ceil((1.5 * words) / rowWords));
        this.geometry.instanceCount = words / rowWords;
        if (words === 0) return;
        this.#rows.set(new Float32Array(memory, address, words), 0);
        this.#rows.clearUpdateRanges();
        this.#rows.addUpdateRange(0, words);
        this.#rows.needsUpdate = true;
    }

    #rebuild(capacity: number): void {
        this.geometry.dispose();
        const geometry = (this.geometry = new InstancedBufferGeometry().setIndex(this.#triangles));
        this.#rows = new InstancedInterleavedBuffer(new Float32Array(capacity * rowWords), rowWords).setUsage(DynamicDrawUsage);
        for (const [name, size, offset] of vertexAttributes)
            geometry.setAttribute(name, new InterleavedBufferAttribute(this.#vertices, size, offset));
        rowAttributes.forEach((name, at) => geometry.setAttribute(name, new InterleavedBufferAttribute(this.#rows, 4, 4 * at)));
        // The shaders place everything, so three.js is not to cull or sort by this.
        geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
    }
}
