// Vertex animation textures, played by the shipped shader in three.js.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { Quaternion, Vector3 } from 'three';
import { build, covey, openSite, pixelsOf, root, sceneText, temporaryFolder } from './support.js';

const folder = temporaryFolder();
const shader = language => fs.readFileSync(`${build}/share/covey/covey_vat.${language}`, 'utf8');
const wander = { goals: [{ id: 'roam', type: 'wander' }] };
let site, page;

before(async () => {
    fs.symlinkSync(`${root}/app/web/node_modules/three`, `${folder}/three`);
    fs.writeFileSync(`${folder}/covey_vat.glsl`, shader('glsl'));
    fs.writeFileSync(`${folder}/example.js`, fs.readFileSync(`${root}/docs/vertex-animation.md`, 'utf8').match(/```js\n(.*?)```/s)[1]);
    const imports = { three: './three/build/three.module.js', 'three/addons/': './three/examples/jsm/' };
    fs.writeFileSync(`${folder}/index.html`, `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>`);
    site = await openSite(folder);
    page = await site.visit('');
});
after(() => site.close());

/** Exports a scene, and returns its path. */
function bake(name, entities, settings, ...options) {
    const scene = `${folder}/${name}.covey.json`;
    fs.writeFileSync(scene, sceneText(entities, settings));
    covey('export', scene, '-o', `${folder}/${name}.exr`, ...options);
    return scene;
}

/** By time, the rows of a table. */
function tableOf(scene, ...options) {
    covey('export', scene, '-o', `${folder}/table.csv`, ...options);
    const [names, ...lines] = fs.readFileSync(`${folder}/table.csv`, 'utf8').trim().split('\n').map(line => line.split(','));
    const table = new Map();
    for (const row of lines.map(cells => Object.fromEntries(cells.map((cell, at) => [names[at], Number(cell)]))))
        table.set(row.time, [...table.get(row.time) ?? [], row]);
    return table;
}

/** What the shader makes of the first part's first primitive: its `rest` vertices, and at each time the `index` and `vertices` of each instance in use. */
async function played(name, times) {
    // As text, the result crosses from the page far faster.
    return JSON.parse(await page.evaluate(async ([name, times, glsl]) => {
        const THREE = await import('three');
        const { EXRLoader } = await import('three/addons/loaders/EXRLoader.js');
        const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
        const description = await (await fetch(`${name}.json`)).json();
        const vat = await new EXRLoader().setDataType(THREE.FloatType).loadAsync(description.texture);
        vat.minFilter = vat.magFilter = THREE.NearestFilter;
        const { position, uv1 } = (await new GLTFLoader().loadAsync(description.mesh)).scene.getObjectByProperty('isMesh', true).geometry.attributes;
        const [width, height] = [position.count, description.parts[0].instances];
        const geometry = new THREE.InstancedBufferGeometry().setAttribute('position', position).setAttribute('secondUv', uv1);
        geometry.instanceCount = height;
        // Each vertex of each instance writes its result into a pixel of its own.
        const material = new THREE.RawShaderMaterial({
            glslVersion: THREE.GLSL3, uniforms: { vat: { value: vat }, seconds: { value: 0 } }, blending: THREE.NoBlending,
            vertexShader: `precision highp sampler2D; uniform sampler2D vat; uniform float seconds; in vec2 secondUv; flat out vec4 result;\n${glsl}
                void main() {
                    CoveyVertex vertex = coveyVertex(vat, 0, gl_InstanceID, secondUv, seconds);
                    result = vec4(vertex.position, vertex.index);
                    gl_Position = vec4((vec2(gl_VertexID, gl_InstanceID) + 0.5) / vec2(${width}, ${height}) * 2.0 - 1.0, 0.0, 1.0);
                    gl_PointSize = 1.0;
                }`,
            fragmentShader: 'precision highp float; flat in vec4 result; out vec4 color; void main() { color = result; }',
        });
        const points = Object.assign(new THREE.Points(geometry, material), { frustumCulled: false });
        const renderer = window.renderer ??= new THREE.WebGLRenderer({ preserveDrawingBuffer: true, antialias: true });
        const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType, depthBuffer: false });
        const listOf = (length, itemAt) => Array.from({ length }, (_, at) => itemAt(at));
        const moments = times.map(time => {
            material.uniforms.seconds.value = time - description.start;
            renderer.setRenderTarget(target);
            renderer.render(points, new THREE.Camera());
            const pixels = new Float32Array(4 * width * height);
            renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
            return listOf(height, row => ({
                index: pixels[4 * row * width + 3],
                vertices: listOf(width, column => [...pixels.subarray(4 * (row * width + column)).subarray(0, 3)]),
            })).filter(({ index }) => index >= 0).sort((one, other) => one.index - other.index);
        });
        renderer.setRenderTarget(null);
        return JSON.stringify({ description, moments, rest: listOf(width, at => [position.getX(at), position.getY(at), position.getZ(at)]) });
    }, [name, times, shader('glsl')]));
}

const toCovey = {
    gltf: ([x, y, z]) => new Vector3(x, y, z),
    unity: ([x, y, z]) => new Vector3(-x, y, z),
    unreal: ([x, y, z]) => new Vector3(x, z, y).divideScalar(100),
};

for (const axes of Object.keys(toCovey))
    test(`each vertex of members that are born, wrap and die is within 1 mm of the CSV, in the axes of ${axes}`, async () => {
        const options = ['--from', 30, '--ticks', 300, '--fps', 24];
        const scene = bake(axes, [{ id: 'darts', components: {
            transform: { position: [200, 30, -100] }, agent: { radius: 1, maxSpeed: 9 }, appearance: { shape: 'dart' }, behavior: wander,
            spawner: { count: 60, rate: 12 }, stateMachine: {
                states: [{ id: 'young' }, { id: 'old', onEnter: [{ type: 'despawn' }] }],
                transitions: [{ from: 'young', to: 'old', when: [{ type: 'timeInState', seconds: 1.5 }] }],
            },
            bounds: { center: [200, 30, -100], size: [8, 8, 8], mode: 'wrap' },
        } }], {}, ...options, '--axes', axes);
        const table = tableOf(scene, ...options);
        const { description, moments, rest } = await played(axes, [...table.keys()]);
        assert.equal(description.parts[0].instances, Math.max(...[...table.values()].map(rows => rows.length)));
        assert.ok(description.parts[0].instances < 25);
        [...table.values()].forEach((rows, moment) => {
            assert.deepEqual(moments[moment].map(({ index }) => index), rows.map(({ index }) => index));
            rows.forEach((row, member) => moments[moment][member].vertices.forEach((vertex, at) => {
                const expected = new Vector3(...rest[at]).applyQuaternion(new Quaternion(row.qx, row.qy, row.qz, row.qw)).add(row);
                assert.ok(toCovey[axes](vertex).distanceTo(expected) < 1e-3, `${row.index} at ${row.time} s`);
                const { min, max } = description.parts[0];
                assert.ok(vertex.every((number, axis) => number >= min[axis] - 0.1 && number <= max[axis] + 0.1));
            }));
        });
    });

test('a cloth is within 1 mm of the CSV, between frames too', async () => {
    const scene = bake('flag', [{ id: 'flag', components: { transform: { position: [0, 5, 0] }, cloth: { columns: 40, rows: 30 } } }], {}, '--ticks', 40);
    const table = tableOf(scene, '--ticks', 40, '--fps', 25, '--table', 'cloth');
    const { moments } = await played('flag', [...table.keys()]);
    assert.notDeepEqual(moments[0], moments.at(-1));
    [...table.values()].forEach((rows, moment) =>
        rows.forEach(row => assert.ok(new Vector3(...moments[moment][0].vertices[row.index]).distanceTo(row) < 1e-3, `${row.index} at ${row.time} s`)));
});

test('the instances of a template share their poses', () => {
    const entities = count => [
        { id: 'bird', template: true, components: { agent: { velocity: [0, 0, 1] }, appearance: { shape: 'bird' } } },
        ...Array.from({ length: count }, (_, at) => ({ id: `b${at}`, basedOn: 'bird' })),
    ];
    const [one, six] = [1, 6].map(count => {
        bake(`shared${count}`, entities(count), {}, '--ticks', 5);
        return JSON.parse(fs.readFileSync(`${folder}/shared${count}.json`, 'utf8'));
    });
    assert.equal(six.parts.length, 6);
    assert.ok(six.width * six.height < 2 * one.width * one.height);
});

test('a loop has no seam, even if it is no whole number of frames long', async () => {
    bake('loop', [{ id: 'birds', components: { agent: {}, spawner: { count: 10 }, appearance: { shape: 'bird' }, behavior: wander } }],
        { loop: true, duration: 2.35 }, '--fps', 24);
    const { description, moments } = await played('loop', [2.3495, 2.3505, 0.7, 0.7 + 3 * 2.35, 0.8]);
    const apart = (one, other) => Math.max(...one.flatMap(({ vertices }, member) =>
        vertices.map((vertex, at) => new Vector3(...vertex).distanceTo(new Vector3(...other[member].vertices[at])))));
    assert.deepEqual([description.loops, description.frames], [true, 57]);
    assert.ok(apart(moments[0], moments[1]) < 0.01 && apart(moments[2], moments[3]) < 1e-3 && apart(moments[2], moments[4]) > 0.05);
});

test("the manual's example draws birds and a walking model as the player does", async () => {
    const scene = bake('shot', [
        { id: 'birds', components: { transform: { position: [-1.5, 1.5, 0] }, agent: { radius: 0.6, maxSpeed: 0.5 }, behavior: wander,
            spawner: { count: 4, size: [2, 2, 2] }, appearance: { shape: 'bird', color: '#ff0000' } } },
        { id: 'more', components: { transform: { position: [3, 2, 0] }, agent: { radius: 0.6, maxSpeed: 0.5 }, behavior: wander,
            spawner: { count: 3, size: [2, 2, 2] }, appearance: { shape: 'bird' } } },
        { id: 'walker', components: { transform: { position: [0.5, 0.3, 0] }, agent: { radius: 0.3, plane: 'xz', velocity: [0.7, 0, 0] },
            appearance: { model: `${root}/resources/models/person.glb`, scale: 3 } } },
        { id: 'eye', components: { transform: { position: [0, 1, 7] }, camera: { fieldOfView: 40 } } },
    ], {}, '--ticks', 90, '--fps', 30);
    execFileSync(`${root}/packaging/on-display`, [`${build}/bin/covey-player`, scene, '--screenshot', `${folder}/player.png`, '--tick', '70', '--size', '480x270', '--transparent']);
    const address = await page.evaluate(async () => {
        const THREE = await import('three');
        const scene = new THREE.Scene().add(await (await import('./example.js')).loadBake('shot', { value: 70 / 60 }), new THREE.AmbientLight('white', 3));
        const camera = new THREE.PerspectiveCamera(40, 480 / 270);
        camera.position.set(0, 1, 7);
        const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true });
        renderer.setSize(480, 270);
        renderer.render(scene, camera);
        return renderer.domElement.toDataURL();
    });
    const png = Buffer.from(address.split(',')[1], 'base64');
    const alphaOf = input => [...execFileSync('ffmpeg', ['-v', 'error', '-i', '-', '-vf', 'alphaextract', '-f', 'rawvideo', '-pix_fmt', 'gray', '-'], { input })];
    const [own, players] = [png, fs.readFileSync(`${folder}/player.png`)].map(alphaOf);
    const sumOf = pick => own.reduce((sum, alpha, at) => sum + pick(alpha, players[at]), 0);
    assert.ok(sumOf(Math.min) / sumOf(Math.max) > 0.93, `the outlines share ${sumOf(Math.min) / sumOf(Math.max)}`);
    const colors = pixelsOf(png, 480, 270);
    assert.ok(own.filter((alpha, at) => alpha === 255 && colors[3 * at] > 120 && colors[3 * at + 1] < 40).length > 200, 'the birds are red');
    assert.deepEqual(page.complaints, []);
});

test('the HLSL compiles, and is the same as the GLSL but for the names of types and calls', () => {
    fs.writeFileSync(`${folder}/vertex.hlsl`, `${shader('hlsl')}
        Texture2D<float4> vat;
        float4 main(float2 uv : TEXCOORD1, uint instance : SV_InstanceID) : SV_Position {
            CoveyVertex vertex = coveyVertex(vat, 0, instance, uv, 1.0);
            return float4(vertex.position + vertex.normal + vertex.color, 1.0);
        }`);
    execFileSync('glslangValidator', ['-D', '-V', '-S', 'vert', '-e', 'main', '-o', `${folder}/vertex.spv`, `${folder}/vertex.hlsl`]);
    const sharedPartOf = text => text.slice(text.indexOf('coveyRotate'));
    const names = { vec: 'float', 'mix(': 'lerp(', 'fract(': 'frac(', sampler2D: 'Texture2D<float4>' };
    assert.equal(sharedPartOf(shader('hlsl')), sharedPartOf(shader('glsl')).replace(/\b(vec(?=\d)|mix\(|fract\(|sampler2D)/g, name => names[name]));
});
