// A scene and one run of it, as bare arrays. It needs neither three.js nor a page. Its calls are those of covey.h, whose
// comments give the details: meters, seconds and degrees, with +Y up.

import { type Loaded, type LoadOptions, loadScene } from './loading.js';
import { type Argument, CoveyError, type Wasm } from './wasm.js';

export { CoveyError, type LoadOptions };

export type Vector = readonly [number, number, number];

export interface Entity {
    id: string;
    name: string;
    members: number;
    /** Column by column. */
    transform: Float32Array;
}

/** Each array has so many numbers for each living member, in the order of their indexes. */
export interface Members {
    count: number;
    index: Uint32Array;
    visible: Uint32Array;
    state: string[];
    /** 3 each. */
    position: Float32Array;
    /** 4 each: a quaternion's x, y, z and w. */
    rotation: Float32Array;
    /** 3 each. */
    velocity: Float32Array;
    /** 4 each, in sRGB. */
    color: Float32Array;
    radius: Float32Array;
    scale: Float32Array;
}

export interface Particles {
    count: number;
    position: Float32Array;
    color: Float32Array;
    size: Float32Array;
    rotation: Float32Array;
}

export interface Vertices {
    count: number;
    position: Float32Array;
    normal: Float32Array;
}

export interface SceneEvent {
    name: string;
    detail: string;
    entity: string;
    index: number;
    position: Vector;
    impulse: number;
    value?: number;
}

/** The visible copies of one mesh. */
export interface Draw {
    entity: string;
    /** The path of its model, or else empty. */
    model: string;
    /** Its built-in shape, or else empty. */
    shape: string;
    /** What `mesh` takes. */
    mesh: number;
    count: number;
    /** 16 each, column by column, as an InstancedMesh's `instanceMatrix` is. */
    matrix: Float32Array;
    color: Float32Array;
    clip: Float32Array;
    phase: Float32Array;
    index: Uint32Array;
}

export interface Mesh extends Vertices {
    uv: Float32Array;
    color: Float32Array;
    triangles: Uint32Array;
    clips: { name: string; seconds: number }[];
}

/** glTF's metallic-roughness material, for a run of a mesh's triangles. Its colors are linear. */
export interface Material {
    name: string;
    firstTriangle: number;
    triangles: number;
    color: Float32Array;
    emission: Vector;
    metalness: number;
    roughness: number;
    /** Whether it takes the instances' colors. */
    isTinted: boolean;
    isDoubleSided: boolean;
    /** The PNG, JPEG or WebP file of its base color, or no bytes. */
    image: Uint8Array;
}

export interface Hit {
    kind: 'member' | 'obstacle' | 'ground';
    entity: string;
    index: number;
    distance: number;
    position: Vector;
    normal: Vector;
}

export interface Input {
    move?: Vector;
    pointer?: Vector;
    buttons?: readonly string[];
}

/** An array of one of covey.h's structs, as 32-bit words. */
class Structs {
    readonly count: number;
    readonly floats: Float32Array;
    readonly words: Uint32Array;

    constructor(
        private readonly wasm: Wasm,
        buffer: ArrayBuffer,
        private readonly stride: number,
    ) {
        this.floats = new Float32Array(buffer);
        this.words = new Uint32Array(buffer);
        this.count = this.words.length / stride;
    }

    /** One field of all of them, packed. */
    wholes(first: number, width = 1): Uint32Array<ArrayBuffer> {
        const packed = new Uint32Array(this.count * width);
        for (let item = 0; item < this.count; ++item)
            for (let part = 0; part < width; ++part) packed[item * width + part] = this.words[item * this.stride + first + part];
        return packed;
    }

    column(first: number, width = 1): Float32Array {
        return new Float32Array(this.wholes(first, width).buffer);
    }

    /** `make` gets the position of an item's first word. */
    map<Item>(make: (at: number) => Item): Item[] {
        return Array.from({ length: this.count }, (_, item) => make(item * this.stride));
    }

    text(at: number): string {
        return this.wasm.text(this.words[at]);
    }

    vector(at: number): Vector {
        return [this.floats[at], this.floats[at + 1], this.floats[at + 2]];
    }

    hit(at: number): Hit {
        const kind = (['member', 'obstacle', 'ground'] as const)[this.words[at + 1] - 1];
        const [index, distance] = [this.words[at + 2], this.floats[at + 3]];
        return { kind, entity: this.text(at), index, distance, position: this.vector(at + 4), normal: this.vector(at + 7) };
    }
}

const hitWords = 10;
const floatsOf = (vector?: Vector): Float32Array | null => (vector ? Float32Array.of(vector[0], vector[1], vector[2]) : null);

/** WebAssembly would take anything else for some other member's. */
function checked(index: number): number {
    if (index !== index >>> 0) throw new CoveyError(`Expected a member's index, but found ${index}.`);
    return index;
}

export class CoveyRun {
    /** For the rest of this package. */
    readonly loaded: Loaded;
    readonly #wasm: Wasm;

    /** At tick 0, after any pre-roll. In Node, `source` may be a path. */
    static async load(source: string | URL, options: LoadOptions = {}): Promise<CoveyRun> {
        return new CoveyRun(await loadScene(source, options));
    }

    private constructor(loaded: Loaded) {
        this.loaded = loaded;
        this.#wasm = loaded.wasm;
    }

    /** Lets go of all its memory. */
    dispose(): void {
        this.#wasm.dispose();
        this.loaded.sounds.clear();
    }

    get tick(): number {
        return Number(this.#get('get_clock', 24).getBigInt64(0, true));
    }
    /** Where the scene's duration is reached. */
    get lastTick(): number {
        return Number(this.#get('get_clock', 24).getBigInt64(8, true));
    }
    get tickRate(): number {
        return this.#get('get_clock', 24).getFloat64(16, true);
    }
    /** Of the running state, as `covey simulate` prints it. */
    get hash(): string {
        return this.#get('get_hash').getBigUint64(0, true).toString(16).padStart(16, '0');
    }
    get warnings(): string[] {
        const own = this.#wasm.text(this.#get('get_warnings').getUint32(0, true));
        return [...this.loaded.warnings, ...own.split('\n').filter(line => line !== '')];
    }

    step(ticks = 1): void {
        for (let tick = 0; tick < ticks; ++tick) this.#call('step');
    }
    /** Back to tick 0, without the changes that have been made, but for those of the sliders. */
    restart(): void {
        this.#wasm.call('page_restart');
    }

    // A `blend` is a moment of the last tick, from 0 to 1.

    entities(blend = 1): Entity[] {
        const all = this.#structs('read_entities', 22, blend);
        return all.map(at => ({
            id: all.text(at),
            name: all.text(at + 1),
            members: all.words[at + 3],
            transform: all.floats.subarray(at + 6, at + 22),
        }));
    }

    members(entity: string, blend = 1): Members {
        const all = this.#structs('read_members', 19, entity, blend);
        const states: Record<number, string> = {};
        return {
            count: all.count,
            state: all.map(at => (states[all.words[at]] ??= all.text(at))),
            index: all.wholes(1),
            visible: all.wholes(2),
            position: all.column(3, 3),
            rotation: all.column(6, 4),
            velocity: all.column(10, 3),
            color: all.column(13, 4),
            radius: all.column(17),
            scale: all.column(18),
        };
    }

    particles(entity: string, blend = 1): Particles {
        const all = this.#structs('read_particles', 16, entity, blend);
        return { count: all.count, position: all.column(2, 3), color: all.column(8, 4), size: all.column(12), rotation: all.column(13) };
    }

    cloth(entity: string, blend = 1): Vertices {
        const all = this.#structs('read_cloth', 6, entity, blend);
        return { count: all.count, position: all.column(0, 3), normal: all.column(3, 3) };
    }

    /** Those of the last tick. */
    events(): SceneEvent[] {
        const all = this.#structs('read_events', 18);
        const doubles = new Float64Array(all.words.buffer);
        return all.map(at => ({
            name: all.text(at),
            detail: all.text(at + 1),
            entity: all.text(at + 2),
            index: all.words[at + 3],
            position: all.vector(at + 4),
            impulse: all.floats[at + 7],
            value: all.words[at + 12] ? doubles[at / 2 + 5] : undefined,
        }));
    }

    draws(blend = 1): Draw[] {
        const draws = this.#structs('read_draws', 6, blend);
        return draws.map(at => {
            const all = this.#structs('read_instances', 22, at / 6, blend);
            const matrix = new Float32Array(16 * all.count);
            for (let item = 0; item < all.count; ++item) {
                for (let part = 0; part < 12; ++part) matrix[16 * item + 4 * (part & 3) + (part >> 2)] = all.floats[22 * item + part];
                matrix[16 * item + 15] = 1;
            }
            return {
                entity: draws.text(at),
                model: draws.text(at + 1),
                shape: draws.text(at + 3),
                mesh: draws.words[at + 4],
                count: all.count,
                matrix,
                color: all.column(12, 4),
                clip: all.column(16),
                phase: all.column(17),
                index: all.wholes(21),
            };
        });
    }

    /** `draw` is a position in `draws`. */
    materials(draw: number, blend = 1): Material[] {
        const all = this.#structs('read_materials', 77, draw, blend);
        return all.map(at => ({
            name: all.text(at),
            firstTriangle: all.words[at + 1],
            triangles: all.words[at + 2],
            color: all.floats.subarray(at + 3, at + 7),
            emission: all.vector(at + 7),
            metalness: all.floats[at + 11],
            roughness: all.floats[at + 12],
            isTinted: (all.words[at + 16] & 1) !== 0,
            isDoubleSided: (all.words[at + 16] & 2) !== 0,
            image: new Uint8Array(this.#wasm.buffer, all.words[at + 17], all.words[at + 18]).slice(),
        }));
    }

    /** A draw's mesh, at a phase of one of its clips or, with a `clip` of -1, at rest. */
    mesh(mesh: number, clip = -1, phase = 0): Mesh {
        const all = this.#structs('read_vertices', 14, mesh, clip, phase);
        const clips = this.#structs('read_clips', 2, mesh);
        return {
            count: all.count,
            position: all.column(0, 3),
            normal: all.column(3, 3),
            uv: all.column(6, 2),
            color: all.column(10, 4),
            triangles: this.#structs('read_triangles', 3, mesh).words,
            clips: clips.map(at => ({ name: clips.text(at), seconds: clips.floats[at + 1] })),
        };
    }

    /** As it is now, with the template's values, the defaults, properties and keys in it. */
    getField(path: string): unknown {
        this.#call('get_field', path, this.#wasm.out);
        return JSON.parse(this.#wasm.text(this.#wasm.view.getUint32(this.#wasm.out, true)));
    }
    setField(path: string, value: unknown): void {
        this.#call('set_field', path, JSON.stringify(value));
    }
    /** Adds or replaces an entity, which is as in a scene. */
    setEntity(id: string, entity: object): void {
        this.#call('set_entity', id, JSON.stringify(entity));
    }
    removeEntity(id: string): void {
        this.#call('remove_entity', id);
    }
    /** Returns a path for fields such as "obstacle.mesh". One must have it by the next step. */
    addMesh(positions: ArrayLike<number>, triangles: ArrayLike<number>): string {
        const [vertices, count] = [positions.length, triangles.length].map(length => Math.floor(length / 3));
        this.#call('add_mesh', Float32Array.from(positions), vertices, Uint32Array.from(triangles), count, this.#wasm.out);
        return this.#wasm.text(this.#wasm.view.getUint32(this.#wasm.out, true));
    }

    /** A counter or a fact, in the order of `members`. */
    values(entity: string, name: string): Float64Array {
        return new Float64Array(this.#wasm.list('read_values', 8, [this.loaded.world, entity, name], false));
    }
    setValue(entity: string, index: number, name: string, value: number): void {
        this.#call('set_value', entity, checked(index), name, value);
    }
    releaseFact(entity: string, index: number, name: string): void {
        this.#call('release_fact', entity, checked(index), name);
    }
    setState(entity: string, index: number, state: string): void {
        this.#call('set_state', entity, checked(index), state);
    }

    setInput(entity: string, { move, pointer, buttons = [] }: Input): void {
        const handles = Uint32Array.from(buttons, button => {
            this.#call('get_handle', button, this.#wasm.out);
            return this.#wasm.view.getUint32(this.#wasm.out, true);
        });
        this.#call('set_input', entity, floatsOf(move), floatsOf(pointer), handles, handles.length);
    }
    moveEntity(entity: string, position: Vector, rotation?: Vector): void {
        this.#call('move_entity', entity, floatsOf(position), floatsOf(rotation));
    }
    moveMember(entity: string, index: number, position: Vector, velocity?: Vector): void {
        this.#call('move_member', entity, checked(index), floatsOf(position), floatsOf(velocity));
    }
    /** Returns the index of the first new member. */
    spawn(template: string, position: Vector, rotation?: Vector): number {
        this.#call('spawn', template, floatsOf(position), floatsOf(rotation), this.#wasm.out);
        return this.#wasm.view.getUint32(this.#wasm.out, true);
    }
    despawn(entity: string, index: number): void {
        this.#call('despawn', entity, checked(index));
    }
    send(event: string, entity: string, index: number, value = 1, origin?: Vector): void {
        this.#call('send_value', event, value, entity, checked(index), floatsOf(origin));
    }
    broadcast(event: string, origin: Vector = [0, 0, 0], radius = Infinity, value = 1): void {
        this.#call('broadcast_value', event, value, floatsOf(origin), radius);
    }

    // `among` says whose members count: an id, "#tag", "" for none or, if it is left out, all.

    findWithin(center: Vector, radius: number, among?: string): Hit[] {
        const all = this.#structs('find_within', hitWords, floatsOf(center), radius, among ?? null);
        return all.map(at => all.hit(at));
    }
    castRay(from: Vector, to: Vector, among?: string): Hit | null {
        const { out } = this.#wasm;
        this.#call('cast_ray', floatsOf(from), floatsOf(to), among ?? null, out, 4 * hitWords);
        const one = new Structs(this.#wasm, this.#wasm.buffer.slice(out, out + 4 * hitWords), hitWords);
        return one.words[1] === 0 ? null : one.hit(0);
    }
    findPath(entity: string, from: Vector, to: Vector): { corners: Vector[]; reaches: boolean } {
        const reaches = this.#wasm.out + 8;
        const all = this.#structs('find_path', 4, entity, floatsOf(from), floatsOf(to), reaches);
        return { corners: all.map(at => all.vector(at)), reaches: this.#wasm.view.getUint32(reaches, true) !== 0 };
    }

    /** These bytes load on any platform, and in any later release. */
    saveGame(): Uint8Array {
        const { out } = this.#wasm;
        this.#call('save_game', out, out + 4);
        const [address, length] = new Uint32Array(this.#wasm.buffer, out, 2);
        return new Uint8Array(this.#wasm.buffer.slice(address, address + length));
    }
    loadGame(bytes: Uint8Array): void {
        this.#call('load_game', bytes, bytes.byteLength);
        this.#wasm.call('page_forget_input');
    }

    #call(name: string, ...values: Argument[]): void {
        this.#wasm.call(name, this.loaded.world, ...values);
    }

    /** What a call writes to its one pointer. */
    #get(name: string, ...after: number[]): DataView {
        this.#call(name, this.#wasm.out, ...after);
        return new DataView(this.#wasm.buffer, this.#wasm.out);
    }

    #structs(name: string, words: number, ...values: Argument[]): Structs {
        return new Structs(this.#wasm, this.#wasm.list(name, 4 * words, [this.loaded.world, ...values]), words);
    }
}
