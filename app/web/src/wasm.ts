// One instance of covey.wasm, and the passing of texts, arrays and errors to and from it.

/** What a failed call throws. */
export class CoveyError extends Error {
    override name = 'CoveyError';
}

/** Texts and arrays are copied in for the length of the call, and are passed as their addresses. */
export type Argument = number | boolean | string | ArrayBufferView | null;

type Exports = Record<string, (...values: number[]) => number>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Wasm {
    #exports: Exports | null;
    #memory: WebAssembly.Memory | null;
    /** Room for what calls give back through pointers. */
    readonly out: number;

    static async instantiate(module: WebAssembly.Module): Promise<Wasm> {
        const view = (): DataView => new DataView((instance.exports.memory as WebAssembly.Memory).buffer);
        const system: Record<string, (...values: never[]) => number> = {
            clock_time_get(_clock: number, _precision: bigint, out: number): number {
                view().setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
                return 0;
            },
            environ_sizes_get(count: number, bytes: number): number {
                for (const out of [count, bytes]) view().setUint32(out, 0, true);
                return 0;
            },
            environ_get: () => 0,
        };
        // It has no files, so whatever else it asks of the system is not supported.
        const notSupported = 52;
        const imports: Record<string, WebAssembly.ModuleImports> = {};
        for (const { module: from, name } of WebAssembly.Module.imports(module))
            (imports[from] ??= {})[name] = system[name] ?? (() => (from === 'env' ? -notSupported : notSupported));
        const instance = await WebAssembly.instantiate(module, imports);
        return new Wasm(instance.exports);
    }

    private constructor(exports: WebAssembly.Exports) {
        this.#exports = exports as unknown as Exports;
        this.#memory = exports.memory as WebAssembly.Memory;
        this.#exports._initialize();
        this.out = this.#allocate(256);
    }

    /** It is another buffer once the memory has grown, which any call may make it do. */
    get buffer(): ArrayBuffer {
        if (!this.#memory) throw new CoveyError('This run has been disposed of.');
        return this.#memory.buffer;
    }

    get view(): DataView {
        return new DataView(this.buffer);
    }

    dispose(): void {
        this.#exports = this.#memory = null;
    }

    text(address: number): string {
        const bytes = new Uint8Array(this.buffer, address);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** Calls `covey_NAME`, and throws unless it succeeds. */
    call(name: string, ...values: Argument[]): void {
        const copies: number[] = [];
        try {
            const numbers = values.map(value => {
                if (value === null || typeof value === 'number' || typeof value === 'boolean') return Number(value);
                const bytes = typeof value === 'string' ? encoder.encode(`${value}\0`) : value;
                const address = this.#allocate(bytes.byteLength);
                copies.push(address);
                new Uint8Array(this.buffer).set(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), address);
                return address;
            });
            if (this.#live[`covey_${name}`](...numbers) !== 0)
                throw new CoveyError(this.text(this.#live.covey_last_error()));
        } finally {
            for (const address of copies) this.#exports?.free(address);
        }
    }

    /** The same for `covey_page_NAME`, with its answer. */
    ask<Answer>(name: string, ...values: Argument[]): Answer {
        this.call(`page_${name}`, ...values);
        return JSON.parse(this.text(this.#live.covey_page_answer())) as Answer;
    }

    /** A copy of the list that a call gives, whose items are `size` bytes long. */
    list(name: string, size: number, values: Argument[], takesSize = true): ArrayBuffer {
        const read = (address: number, capacity: number): number => {
            this.call(name, ...values, address, ...(takesSize ? [size] : []), capacity, this.out);
            return this.view.getUint32(this.out, true);
        };
        const count = read(0, 0);
        if (count === 0) return new ArrayBuffer(0);
        const address = this.#allocate(count * size);
        try {
            read(address, count);
            return this.buffer.slice(address, address + count * size);
        } finally {
            this.#live.free(address);
        }
    }

    get #live(): Exports {
        if (!this.#exports) throw new CoveyError('This run has been disposed of.');
        return this.#exports;
    }

    #allocate(bytes: number): number {
        const address = this.#live.malloc(Math.max(bytes, 1));
        if (address === 0) throw new CoveyError('There is not enough memory.');
        return address;
    }
}
