// The npm package, packed and installed in an empty folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { build as bundle } from 'esbuild';

import { covey, hashOfCommand, openSite, pixelsOf, root, sampleNames, samplePath, sceneText, temporaryFolder } from './support.js';

const web = `${root}/app/web`;
const game = `${root}/core/api/example/game.covey.json`;
// npm takes a # in a path for part of a URL.
const folder = temporaryFolder('covey ');
const installed = `${folder}/node_modules/covey-web`;
const examples = [...fs.readFileSync(`${root}/docs/web.md`, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(match => match[1]);
let CoveyRun;

before(async () => {
    fs.writeFileSync(`${folder}/package.json`, '{"type": "module"}');
    const npm = (...words) => execFileSync('npm', [...words, '--offline', '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
    npm('install', `./${npm('pack', web)}`);
    for (const name of ['three', '@types']) fs.symlinkSync(`${web}/node_modules/${name}`, `${folder}/node_modules/${name}`);
    fs.copyFileSync(`${installed}/dist/covey.wasm`, `${folder}/covey.wasm`);
    fs.writeFileSync(`${folder}/index.html`, '<link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="object.js"></script>');
    ({ CoveyRun } = await import(pathToFileURL(`${installed}/dist/run.js`)));
});

test('every sample has the hash of the command', async () => {
    assert.ok(sampleNames.length > 10);
    for (const name of sampleNames) {
        const run = await CoveyRun.load(samplePath(name));
        run.step(30);
        assert.equal(run.hash, hashOfCommand(samplePath(name), 30), name);
        run.dispose();
    }
});

test('it has the version of the command, and is at most 700 kB with Brotli', () => {
    assert.ok(covey('--version').includes(JSON.parse(fs.readFileSync(`${installed}/package.json`)).version));
    const { length } = brotliCompressSync(fs.readFileSync(`${installed}/dist/covey.wasm`));
    assert.ok(length <= 700_000, `${length} bytes`);
});

test("the manual's bare arrays run without three.js", () => {
    fs.writeFileSync(`${folder}/arrays.js`, examples.find(example => example.includes('covey-web/run')));
    const scene = samplePath('first-flock');
    const printed = execFileSync(process.execPath, ['arrays.js', scene], { cwd: folder, encoding: 'utf8' });
    assert.equal(printed, `300 900\n${hashOfCommand(scene, 120, '--set', 'birds.agent.maxSpeed=4.5')}\n`);
});

test('a game reads, hits, saves and loads', async () => {
    const [run, other] = await Promise.all([CoveyRun.load(game), CoveyRun.load(game)]);
    run.moveEntity('player', [0, 0.35, 9]);
    run.step(30);
    const [nearest] = run.findWithin([0, 0, 9], 50, 'raiders');
    run.send('hit', nearest.entity, nearest.index, 40);
    run.step();
    assert.ok(run.events().some(({ detail, index }) => detail === 'reel' && index === nearest.index));
    const raiders = run.members('raiders');
    assert.deepEqual([...run.values('raiders', 'health')], raiders.state.map(state => (state === 'reel' ? 60 : 100)));
    assert.equal(run.castRay([-3, 1, 0], [3, 1, 0], '').entity, 'crate');
    assert.ok(run.findPath('raiders', [-3, 0, 0], [3, 0, 0]).reaches);

    const position = run.draws().findIndex(({ entity }) => entity === 'raiders');
    const draw = run.draws()[position];
    const mesh = run.mesh(draw.mesh);
    assert.ok(Math.abs(draw.matrix[16 * 3 + 12] - raiders.position[3 * 3]) < 0.05);
    assert.equal(mesh.clips[draw.clip[nearest.index]].name, 'look');
    assert.equal(mesh.triangles.reduce((most, corner) => Math.max(most, corner)) + 1, mesh.count);

    const materials = run.materials(position);
    assert.deepEqual(materials.filter(({ isTinted }) => isTinted).map(({ name }) => name), ['Coat']);
    assert.equal(3 * (materials.at(-1).firstTriangle + materials.at(-1).triangles), mesh.triangles.length);

    const roof = run.addMesh([-9, 7, -9, 0, 7, 9, 9, 7, -9], Uint16Array.of(0, 1, 2));
    run.setEntity('roof', { components: { obstacle: { shape: 'mesh', mesh: roof } } });
    assert.equal(run.castRay([0, 9, 0], [0, 0, 0]).entity, 'roof');

    other.loadGame(run.saveGame());
    for (const one of [run, other]) one.step(60);
    assert.equal(other.hash, run.hash);
    assert.throws(() => run.members('raidres'), /raiders/);
    assert.throws(() => run.despawn('raiders', undefined), /index/);
    run.dispose();
    assert.throws(() => run.step(), /disposed/);
});

test("the manual's three.js object passes its types, and draws", async () => {
    fs.writeFileSync(`${folder}/object.ts`, examples.find(example => example.includes('CoveyObject')));
    const types = ['--noEmit', '--strict', '--skipLibCheck', '--target', 'es2022', '--module', 'nodenext', '--types', 'three', 'object.ts'];
    execFileSync(process.execPath, [`${web}/node_modules/typescript/bin/tsc`, ...types], { cwd: folder, stdio: 'inherit' });
    await bundle({ entryPoints: [`${folder}/object.ts`], outfile: `${folder}/object.js`, bundle: true, format: 'esm' });
    const ball = { id: 'a', components: { agent: { radius: 2 }, appearance: { shape: 'sphere', color: '#ff0000' } } };
    fs.writeFileSync(`${folder}/reef.covey.json`, sceneText([ball]));

    const site = await openSite(folder);
    try {
        const page = await site.visit('');
        const redAndBlack = async () => {
            const pixels = pixelsOf(await page.screenshot(), 48, 27);
            const middle = 3 * (13 * 48 + 24);
            return pixels[middle] > 100 && pixels[middle + 1] < 60 && pixels[0] + pixels[1] + pixels[2] === 0;
        };
        for (let tries = 0; !(await redAndBlack()); ++tries) assert.ok(tries < 100 && page.complaints.length === 0, page.complaints.join());
    } finally {
        await site.close();
    }
});

test("the three.js object keeps its colors through a page's own passes, and refuses a logarithmic depth buffer", async () => {
    const contents = `
        import { CoveyObject } from 'covey-web';
        import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
        import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
        import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
        import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';

        const object = await CoveyObject.load('tan.covey.json');
        const [scene, camera] = [new Scene().add(object), new PerspectiveCamera().translateZ(9)];
        window.middleWith = (hasPasses, options) => {
            const renderer = new WebGLRenderer(options);
            const composer = new EffectComposer(renderer);
            composer.addPass(new RenderPass(scene, camera));
            if (hasPasses) composer.addPass(new OutputPass());
            object.update(renderer, camera, 0);
            composer.render();
            const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
            gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
            return [...pixel];
        };`;
    await bundle({ stdin: { contents, resolveDir: folder }, outfile: `${folder}/object.js`, bundle: true, format: 'esm' });
    const ball = { id: 'a', components: { agent: { radius: 2 }, appearance: { shape: 'sphere', color: '#a06030' } } };
    fs.writeFileSync(`${folder}/tan.covey.json`, sceneText([ball]));
    const site = await openSite(folder);
    try {
        const page = await site.visit('');
        await page.waitForFunction(() => window.middleWith);
        const [direct, passed] = await page.evaluate(() => [false, true].map(hasPasses => window.middleWith(hasPasses)));
        assert.ok(direct[0] > direct[2] + 30, `${direct}`);
        assert.ok(direct.every((value, at) => Math.abs(value - passed[at]) <= 1), `${direct} and ${passed}`);
        await assert.rejects(page.evaluate(() => window.middleWith(false, { logarithmicDepthBuffer: true })), /logarithmic/);
    } finally {
        await site.close();
    }
});
