// node build.js WASM RUNTIME writes the npm package's files into dist, and what `covey pack --web` copies into RUNTIME.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const [wasm, runtime] = process.argv.slice(2);
const shaders = '../../core/drawing/shaders';

/** The player's own shaders by name, with their includes in place and no comments. */
function shaderSources() {
    const expanded = file =>
        fs.readFileSync(file, 'utf8').replace(/#include "(.+)"/g, (_, name) => expanded(`${shaders}/include/${name}`));
    const files = fs.readdirSync(shaders, { recursive: true }).filter(file => /\.(vert|frag)$/.test(file));
    return Object.fromEntries(
        files.map(file => [path.basename(file), expanded(`${shaders}/${file}`).replace(/^ +| *\/\/.*/gm, '')]),
    );
}

const common = { bundle: true, format: 'esm', target: 'es2022', define: { SHADERS: JSON.stringify(shaderSources()) } };
fs.rmSync('dist', { recursive: true, force: true });
await build({ ...common, entryPoints: ['src/index.ts', 'src/run.ts'], outdir: 'dist', splitting: true, external: ['three'] });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
await build({ ...common, entryPoints: ['src/index.ts'], outfile: `${runtime}/covey.js`, minify: true, legalComments: 'none' });

const notices = [['Covey', 'LICENSE'], ['three.js', 'node_modules/three/LICENSE']]
    .map(([name, file]) => `${name}\n\n${fs.readFileSync(file, 'utf8')}`)
    .concat(fs.readFileSync('../../core/NOTICES', 'utf8'));
for (const folder of ['dist', runtime]) {
    fs.writeFileSync(`${folder}/covey.wasm`, fs.readFileSync(wasm));
    fs.writeFileSync(`${folder}/covey-licenses.txt`, notices.join('\n\n'));
}
