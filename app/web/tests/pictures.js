// node tests/pictures.js FOLDER [SAMPLE...] draws samples in the browser and in the player, leaves the
// pictures in FOLDER, and fails if they differ.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

import { build, covey, hashOfCommand, openSite, pixelsOf, root, sampleNames, samplePath, settled, temporaryFolder } from './support.js';

/** The mean difference, of 255, between blocks of 4 by 4 pixels, with `other` moved `shift` pixels up. */
function differenceOf(one, other, width, shift = 0) {
    const row = 3 * width;
    const blocks = new Map();
    for (let at = 0; at + shift * row < one.length; ++at) {
        const block = Math.floor(at / row / 4) * row + 3 * Math.floor((at % row) / 12) + (at % 3);
        blocks.set(block, (blocks.get(block) ?? 0) + one[at] - other[at + shift * row]);
    }
    return [...blocks.values()].reduce((sum, total) => sum + Math.abs(total) / 16, 0) / blocks.size;
}

/**
 * Gives the browser's picture and the player's, their mean difference, and the page's hash and complaints. The two
 * smooth their edges differently, so detail adds to the difference. `ofOnePixel` is the measure of that detail: how
 * much the player's picture differs from itself, moved by one pixel.
 */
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
        const options = ['--tick', `${tick}`, '--size', `${width}x${height}`, '--screenshot', `${folder}/player.png`];
        execFileSync(`${root}/packaging/on-display`, [`${build}/bin/covey-player`, scene, ...options], { stdio: 'pipe' });
        const player = fs.readFileSync(`${folder}/player.png`);
        const [one, other] = [browser, player].map(png => pixelsOf(png, width, height));
        const [difference, ofOnePixel] = [differenceOf(one, other, width), differenceOf(other, other, width, 1)];
        return { browser, player, difference, ofOnePixel, hash, complaints: page.complaints };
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
        if (found.difference > found.ofOnePixel) found.complaints.push('the pictures differ');
        console.log(name.padEnd(15), found.difference.toFixed(2), found.ofOnePixel.toFixed(2), ...found.complaints);
        if (found.complaints.length > 0) process.exitCode = 1;
    }
}
