// node tests/bench.js SCENE prints the median milliseconds of a tick, on one thread, with SSE4 and in WebAssembly. The two
// take turns, so a machine whose speed varies treats them alike.

import { CoveyRun } from '../dist/run.js';
import { covey } from './support.js';

const scene = process.argv[2];
const median = values => values.toSorted((one, other) => one - other)[values.length >> 1];
const [sse4, webAssembly] = [[], []];
for (let round = 0; round < 5; ++round) {
    sse4.push(JSON.parse(covey('simulate', scene, '--ticks', 20, '--threads', 1, '--simd', 'sse4')).msPerTick);
    const run = await CoveyRun.load(scene);
    const times = Array.from({ length: 20 }, () => {
        const start = performance.now();
        run.step();
        return performance.now() - start;
    });
    webAssembly.push(median(times));
    run.dispose();
}
console.log(JSON.stringify({ sse4: median(sse4), webAssembly: median(webAssembly) }));
