// What the tests share. They need a build of the programs, in build or in COVEY_BUILD, and `packaging/dev web`.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const build = path.resolve(root, process.env.COVEY_BUILD ?? 'build');
export const sampleNames = fs.readdirSync(`${root}/resources/scenes`).map(file => file.replace('.covey.json', ''));
export const samplePath = name => `${root}/resources/scenes/${name}.covey.json`;
export const sceneText = (entities, settings = {}) => JSON.stringify({ format: 'covey-scene', version: 1, settings, entities });

export function covey(...words) {
    return execFileSync(`${build}/bin/covey`, words.map(String), { encoding: 'utf8' });
}

export function hashOfCommand(scene, ticks, ...options) {
    return JSON.parse(covey('simulate', scene, '--ticks', ticks, ...options)).hash;
}

const folders = [];
process.on('exit', () => folders.forEach(folder => fs.rmSync(folder, { recursive: true })));

/** It has an awkward name, and is removed when the process ends. */
export function temporaryFolder(prefix = 'covey é#') {
    folders.push(fs.mkdtempSync(path.join(os.tmpdir(), prefix)));
    return folders.at(-1);
}

/** Serves a folder as the plainest host would, to a Chromium that notes each error, and each request to elsewhere. */
export async function openSite(folder) {
    const server = http.createServer((request, response) => {
        const name = decodeURIComponent(new URL(request.url, 'http://site').pathname).replace(/\/$/, '/index.html');
        const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(name)] ?? 'application/octet-stream';
        fs.readFile(path.join(folder, name), (error, bytes) => response.writeHead(error ? 404 : 200, { 'Content-Type': type }).end(bytes));
    });
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    const address = `http://127.0.0.1:${server.address().port}/`;
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
        args: ['--enable-unsafe-swiftshader', '--js-flags=--expose-gc'],
    });
    return {
        /** `prepare` runs in the page before its own scripts. The page's `complaints` are what has gone wrong. */
        async visit(place, { prepare, ...options } = {}) {
            const page = await browser.newPage({ viewport: { width: 480, height: 270 }, ...options });
            page.setDefaultTimeout(90_000);
            page.complaints = [];
            page.on('pageerror', error => page.complaints.push(error.message));
            page.on('console', line => /error|warning/.test(line.type()) && !/GPU stall/.test(line.text()) && page.complaints.push(line.text()));
            page.on('request', request => request.url().startsWith(address) || /^(data|blob):/.test(request.url()) || page.complaints.push(request.url()));
            if (prepare) await page.addInitScript(prepare);
            await page.goto(address + place);
            return page;
        },
        async close() {
            await browser.close();
            server.close();
        },
    };
}

/** Until the page's element has loaded or failed. From then on the page knows it as `scene`. */
export function settled(page) {
    return page.waitForFunction(() => (window.scene = document.querySelector('covey-scene')).hash || window.scene.error, null, { polling: 50 });
}

/** A PNG's pixels, as RGB bytes at this size. */
export function pixelsOf(png, width, height) {
    const options = ['-v', 'error', '-i', '-', '-s', `${width}x${height}`, '-sws_flags', 'area', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-'];
    return execFileSync('ffmpeg', options, { input: png });
}
