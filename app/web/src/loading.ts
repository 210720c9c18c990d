// Fetches a scene and its files, and starts it in an instance of covey.wasm.

import { ImageReader } from './images.js';
import { CoveyError, Wasm } from './wasm.js';

export interface LoadOptions {
    /** Whether to fetch and decode what only a picture or a speaker needs. `CoveyObject` needs that. */
    media?: boolean;
    /** Called with the share that is done, from 0 to 1. */
    onProgress?: (share: number) => void;
    signal?: AbortSignal;
    /** Where covey.wasm is, if that is not beside this script. */
    wasm?: string | URL;
}

export interface Loaded {
    wasm: Wasm;
    world: number;
    /** The files of its samples and music, by path. */
    sounds: Map<string, Uint8Array<ArrayBuffer>>;
    /** Of what cannot be shown or played. */
    warnings: string[];
}

type Bytes = Uint8Array<ArrayBuffer>;
type Needs = Record<'files' | 'sprites' | 'sounds', string[]>;

interface NodeProcess {
    cwd(): string;
    getBuiltinModule(name: 'node:fs/promises'): { readFile(url: URL): Promise<Bytes> };
    getBuiltinModule(name: 'node:url'): { pathToFileURL(path: string): URL };
}
const node = (globalThis as { process?: NodeProcess }).process;

/** In a page a text is an address, and in Node a path. */
function urlOf(place: string | URL): URL {
    if (place instanceof URL) return place;
    if (typeof document !== 'undefined') return new URL(place, document.baseURI);
    return node && !/^(https?|file):/.test(place)
        ? node.getBuiltinModule('node:url').pathToFileURL(place)
        : new URL(place, globalThis.location?.href);
}

/** A scene's paths are names of files. They mean nothing as URLs, and so lead to no other host. */
function assetUrl(path: string, scene: URL): URL {
    if (path.startsWith('data:')) return new URL(path);
    const steps = path.split('/').filter(step => step !== '');
    return new URL((path.startsWith('/') ? '/' : './') + steps.map(encodeURIComponent).join('/'), scene);
}

/** Fetches files, and keeps count of their bytes. */
class Downloads {
    #expected = 0;
    #received = 0;

    constructor(
        private readonly onShare: (share: number) => void,
        private readonly signal?: AbortSignal,
    ) {}

    async get(url: URL): Promise<Bytes> {
        try {
            return await this.#read(url);
        } catch (error) {
            this.signal?.throwIfAborted();
            const name = url.protocol === 'data:' ? 'An embedded image' : url.href;
            throw new CoveyError(`${name} cannot be loaded: ${(error as Error).message}`);
        }
    }

    async #read(url: URL): Promise<Bytes> {
        if (url.protocol === 'file:' && node) return node.getBuiltinModule('node:fs/promises').readFile(url);
        const response = await fetch(url, { signal: this.signal });
        if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
        this.#expected += Number(response.headers.get('Content-Length'));
        const counter = new TransformStream<Bytes, Bytes>({
            transform: (chunk, out): void => {
                this.#received += chunk.length;
                // More may be asked for later, so it stays short of the end.
                this.onShare(this.#received / (Math.max(this.#expected, this.#received) + 1e6));
                out.enqueue(chunk);
            },
        });
        return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    }
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** It is compiled once for all the scenes of a page. */
function moduleAt(url: URL, onShare: (share: number) => void): Promise<WebAssembly.Module> {
    const module = modules.get(url.href) ?? new Downloads(onShare).get(url).then(bytes => WebAssembly.compile(bytes));
    modules.set(url.href, module);
    module.catch(() => modules.delete(url.href));
    return module;
}

/** Lets the page draw and answer its user. Unlike a timer, it is as quick in a hidden tab. */
export function yieldToPage(): Promise<void> {
    return new Promise(resolve => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = (): void => {
            port1.close();
            resolve();
        };
        port2.postMessage(null);
    });
}

export async function loadScene(source: string | URL, options: LoadOptions): Promise<Loaded> {
    const { signal } = options;
    let done = 0;
    const stage = (from: number, to: number) => (share: number): void => {
        done = Math.max(done, from + (to - from) * share);
        if (!signal?.aborted) options.onProgress?.(done);
    };
    const url = urlOf(source);
    const downloads = new Downloads(stage(0.2, 0.7), signal);
    const [module, text] = await Promise.all([
        moduleAt(options.wasm ? urlOf(options.wasm) : new URL('./covey.wasm', import.meta.url), stage(0, 0.3)),
        downloads.get(url),
    ]);
    const wasm = await Wasm.instantiate(module);
    const warnings: string[] = [];
    const failed: string[] = [];
    // A scene plays without most of its files. Opening it fails if the motion needs one.
    const take = (paths: string[], use: (path: string, bytes: Bytes) => unknown): Promise<unknown> =>
        Promise.all(
            paths.map(async path => {
                try {
                    await use(path, await downloads.get(assetUrl(path, url)));
                } catch (error) {
                    signal?.throwIfAborted();
                    failed.push(path);
                    const { message } = error as Error;
                    warnings.push(error instanceof CoveyError ? message : `${path.slice(0, 200)}: ${message}`);
                }
            }),
        );

    const asked = new Set<string>();
    let needs: Needs;
    for (;;) {
        needs = wasm.ask<Needs>('needs', text, text.length);
        const paths = needs.files.filter(path => !asked.has(path));
        if (paths.length === 0) break;
        for (const path of paths) asked.add(path);
        await take(paths, (path, bytes) => wasm.call('page_give_file', path, bytes, bytes.length));
    }
    const world = wasm.ask<number>('open', text, text.length);

    const sounds = new Map<string, Bytes>();
    if (options.media) {
        const listed = wasm.ask<{ textures: [number, number][]; warnings: string[] }>('list_textures');
        warnings.push(...listed.warnings.filter(warning => !failed.some(path => warning.startsWith(`${path}:`))));
        const images = new ImageReader();
        const giveTexture = async ([address, length]: [number, number], position: number): Promise<void> => {
            const file = new Uint8Array(wasm.buffer.slice(address, address + length));
            wasm.call('page_give_texture', position, ...(await images.read(file, 4096)));
        };
        await Promise.all([
            take(needs.sprites, async (path, bytes) => wasm.call('page_give_sprite', path, ...(await images.read(bytes, 1024)))),
            take(needs.sounds, (path, bytes) => sounds.set(path, bytes)),
            ...listed.textures.map((texture, position) =>
                giveTexture(texture, position).catch(() => warnings.push("A model's texture cannot be decoded.")),
            ),
        ]).finally(() => images.dispose());
    }

    const onStart = stage(0.7, 1);
    for (let share = 0; share < 1; ) {
        await yieldToPage();
        signal?.throwIfAborted();
        share = wasm.ask<number>('start', 30);
        onStart(share);
    }
    return { wasm, world, sounds, warnings };
}
