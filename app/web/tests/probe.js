// node tests/probe.js node|chromium TICKS SCENE SAVE_FILE. packaging/platforms/hashes.py says what a probe does.

import fs from 'node:fs';
import path from 'node:path';

import { covey, openSite, temporaryFolder } from './support.js';

const [host, ticks, scene, saveFile] = process.argv.slice(2);

async function hashes([module, source, ticks, game]) {
    const run = await (await import(module)).CoveyRun.load(source);
    run.step(Number(ticks));
    const first = run.hash;
    run.loadGame(Uint8Array.from(atob(game), letter => letter.charCodeAt(0)));
    run.step(30);
    return [first, run.hash];
}

const game = fs.readFileSync(saveFile, 'base64');
if (host === 'node') {
    console.log(...(await hashes(['../dist/run.js', scene, ticks, game])));
} else {
    // The packed scene has other paths and sounds than the one that was saved, so this is also a load into an edited scene.
    const folder = temporaryFolder();
    covey('pack', scene, '--web', '-o', folder);
    fs.writeFileSync(`${folder}/index.html`, '');
    const site = await openSite(folder);
    try {
        const page = await site.visit('');
        console.log(...(await page.evaluate(hashes, ['/covey.js', path.basename(scene), ticks, game])));
    } finally {
        await site.close();
    }
}
