// node tests/pictures.js FOLDER [SAMPLE...] draws samples in the browser and in the player, leaves the
// pictures in FOLDER, and fails if they differ.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

import { build, covey, hashOfCommand, openSite, pixelsOf, root, sampleNames, samplePath, settled, temporaryFolder } from './support.js';

/** Of 255. Two different moments of a sample differ by more than this. */
export const allowedDifference = 2;

/** Gives the browser's picture and the player's, their mean difference, and the page's hash and complaints. */
export async function comparePictures(scene, tick, [width, height]) {
    const folder = temporaryFolder();
    covey('pack', scene, '--web', '-o', folder);
    const site = await openSite(folder);
    try {
        const page = await site.visit('', { viewport: { width, height }, reducedMotion: 'reduce' });
        await settled(page);
        const hash = await page.evaluate(async tick => {
            scene.toggleAttribute('hide-controls');
            scene.setAttribute('quality', 'high');
            await scene.seek(tick);
            return scene.hash;
        }, tick);
        const browser = await page.screenshot();
        const options = ['--tick', `${tick}`, '--size', `${width}x${height}`,  '--screenshot', `${folder}/player.png`];
        execFileSync(`${root}/packaging/on-display`, [`${build}/bin/covey-player`, scene, ...options], { stdio: 'pipe' });
        const player = fs.readFileSync(`${folder}/player.png`);
        // The two smooth their edges differently, so they are compared at a quarter of the size.
        const [one, other] = [browser, player].map(png => pixelsOf(png, width / 4, height / 4));
        const difference = one.reduce((sum, value, at) => sum + Math.abs(value - other[at]), 0) / one.length;
        return { browser, player, difference, hash, complaints: page.complaints };
    } finally {
        await site.close();
    }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    const [folder, ...names] = process.argv.slice(2);
    fs.mkdirSync(folder, { recursive: true });
    for (const name of names.length > 0 ? names : sampleNames) {
        const found = await comparePictures(samplePath(name), 240, [640, 360]);
        for (const from of ['browser', 'player']) fs.writeFileSync(`${folder}/${name}-${from}.png`, found[from]);
        if (found.hash !== hashOfCommand(samplePath(name), 240)) found.complaints.push('the hashes differ');
        if (found.difference > allowedDifference) found.complaints.push('the pictures differ');
        console.log(name.padEnd(15), found.difference.toFixed(2), ...found.complaints);
        if (found.complaints.length > 0) process.exitCode = 1;
    }
}
