// Plays the notes and the music that core/audio chooses, with Web Audio. Every note is a sample: `covey pack --web`
// records those of a SoundFont.

import type { Loaded } from './loading.js';

interface Sample {
    file: string;
    /** From its root to the note. */
    semitones: number;
    loop: boolean;
    loopStart: number;
    /** 0 is its end. */
    loopEnd: number;
    release: number;
}

interface Note {
    serial: number;
    samples: Sample[];
    /** For which the key is down; with 0, until it `isReleased`. */
    seconds: number;
    isReleased: boolean;
    /** Left and right. */
    gain: [number, number];
    /** In semitones. */
    bend: number;
}

/** All that sounds at one moment. */
interface Voices {
    /** Changes when time jumps. */
    run: number;
    time: number;
    notes: Note[];
    music: { entity: string; file: string; loops: boolean; gain: number }[];
}

/** The time constant of a change of level, in seconds. */
const glide = 0.01;
/** A release falls by 96 dB, which is this many time constants. */
const constantsInRelease = 11;

/** One recording that sounds, with a level for each side. */
class Voice {
    readonly source: AudioBufferSourceNode;
    readonly envelope: GainNode;
    isReleased = false;
    readonly #sides: GainNode[];

    constructor(buffer: AudioBuffer, output: ChannelMergerNode, gain: number[], isMono: boolean) {
        const { context } = output;
        this.source = new AudioBufferSourceNode(context, { buffer });
        this.envelope = new GainNode(context, { channelCount: isMono ? 1 : 2, channelCountMode: 'explicit' });
        const splitter = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
        this.source.connect(this.envelope).connect(splitter);
        this.#sides = gain.map((level, side) => {
            const node = new GainNode(context, { gain: level });
            splitter.connect(node, isMono ? 0 : side).connect(output, 0, side);
            return node;
        });
        this.source.onended = (): void => this.#sides.forEach(side => side.disconnect());
    }

    setGain(gain: number[]): void {
        this.#sides.forEach((side, at) => side.gain.setTargetAtTime(gain[at], side.context.currentTime, glide));
    }

    release(after: number, seconds: number): void {
        if (this.isReleased) return;
        this.isReleased = true;
        const time = this.source.context.currentTime + after;
        this.envelope.gain.setTargetAtTime(0, time, seconds / constantsInRelease);
        this.source.stop(time + seconds);
    }

    stop(): void {
        this.setGain([0, 0]);
        this.source.stop(this.source.context.currentTime + 10 * glide);
    }
}

export class Sound {
    muted = false;
    #output: ChannelMergerNode | null = null;
    readonly #buffers = new Map<string, AudioBuffer>();
    #voices = new Map<string, Voice>();
    #isListening = false;

    constructor(private readonly loaded: Loaded) {}

    get isOn(): boolean {
        return !this.muted && this.#output?.context.state === 'running';
    }

    /** A browser lets sound begin only in answer to its user, so call this on a click or a key. */
    async enable(): Promise<void> {
        if (this.loaded.sounds.size === 0) return;
        if (this.#output) return (this.#output.context as AudioContext).resume();
        const context = new AudioContext();
        this.#output = new ChannelMergerNode(context, { numberOfInputs: 2 });
        const limiter = new DynamicsCompressorNode(context, { threshold: -2, knee: 0, ratio: 20, attack: 0.002, release: 0.4 });
        this.#output.connect(limiter).connect(context.destination);
        const decode = async ([path, bytes]: [string, Uint8Array<ArrayBuffer>]): Promise<void> => {
            try {
                this.#buffers.set(path, await context.decodeAudioData(bytes.buffer));
            } catch {
                this.loaded.warnings.push(`${path} cannot be decoded.`);
            }
        };
        await Promise.all([context.resume(), ...[...this.loaded.sounds].map(decode)]);
    }

    /** Call after each tick that is played. */
    listen(): void {
        if (!this.isOn) return this.stop();
        this.loaded.wasm.call('page_listen', !this.#isListening);
        this.#isListening = true;
    }

    /** Starts what is new since the last call, and fades out what has gone. */
    play(): void {
        if (!this.#isListening || !this.#output) return;
        const { run, time, notes, music } = this.loaded.wasm.ask<Voices>('describe_voices');
        const output = this.#output;
        const earlier = this.#voices;
        this.#voices = new Map();
        const keep = (key: string, file: string, gain: number[], isMono: boolean, start: (voice: Voice, buffer: AudioBuffer) => void): Voice | undefined => {
            const buffer = this.#buffers.get(file);
            if (!buffer) return undefined;
            const voice = earlier.get(key) ?? new Voice(buffer, output, gain, isMono);
            if (!earlier.delete(key)) start(voice, buffer);
            voice.setGain(gain);
            this.#voices.set(key, voice);
            return voice;
        };

        for (const note of notes)
            note.samples.forEach(({ file, semitones, loop, loopStart, loopEnd, release }, at) => {
                const voice = keep(`${note.serial} ${at}`, file, note.gain, true, ({ source }, buffer) => {
                    Object.assign(source, { loop, loopStart, loopEnd: loopEnd || buffer.duration }).start();
                });
                if (!voice) return;
                voice.source.playbackRate.value = 2 ** ((semitones + note.bend) / 12);
                if (note.isReleased || note.seconds > 0) voice.release(note.isReleased ? 0 : note.seconds, release);
            });
        for (const { entity, file, loops, gain } of music)
            keep(`${run} ${entity} ${file}`, file, [gain, gain], false, ({ source }, { duration }) => {
                source.loop = loops;
                source.start(0, loops ? time % duration : time);
            });
        for (const voice of earlier.values()) voice.stop();
    }

    stop(): void {
        for (const voice of this.#voices.values()) voice.stop();
        this.#voices.clear();
        this.#isListening = false;
    }

    dispose(): void {
        void (this.#output?.context as AudioContext | undefined)?.close();
        this.#output = null;
        this.#buffers.clear();
    }
}
