// <covey-scene> in Chromium, on sites that `covey pack --web` has written.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, test } from 'node:test';

import { comparePictures } from './pictures.js';
import { covey, hashOfCommand, openSite, root, samplePath, sceneText, settled, temporaryFolder } from './support.js';

const folder = temporaryFolder();
const markup = '<img src=x onerror=alert(1)>';
let site;

/** Packs a scene into a site of this name, and returns the scene's path. */
function pack(name, entities, settings, fileName = name) {
    const scene = `${folder}/${fileName}.covey.json`;
    fs.writeFileSync(scene, sceneText(entities, settings));
    covey('pack', scene, '--web', '-o', `${folder}/${name}`);
    return scene;
}

/** Runs `act` on a page whose scene has loaded. Nothing may go wrong meanwhile. */
async function onPage(place, options, act) {
    const page = await site.visit(place, options);
    try {
        await settled(page);
        await act(page);
        assert.deepEqual(page.complaints, []);
    } finally {
        await page.close();
    }
}

const frames = (page, count = 10) =>
    page.evaluate(async count => {
        while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);

const moths = {
    id: 'moths',
    name: markup,
    components: {
        spawner: { count: 20 },
        agent: { maxSpeed: '$pace' },
        properties: { values: [{ id: 'pace', value: 2, max: 8, exposed: true, help: markup }] },
        behavior: { goals: [{ id: 'g', type: 'wander' }] },
    },
};
const eye = { id: 'eye', components: { transform: { position: [0, 20, 20], rotation: [-45, 0, 0] }, camera: {} } };
let mothsScene;

before(async () => {
    mothsScene = pack('moths', [moths], {}, `${markup} 100%?#`);
    site = await openSite(folder);
});
after(() => site.close());

test('it plays, pauses and seeks, with the hashes of the command', () =>
    onPage('moths/', {}, async page => {
        await page.waitForFunction(() => scene.tick > 20);
        const [tick, hash] = await page.evaluate(() => (scene.pause(), [scene.tick, scene.hash]));
        assert.equal(hash, hashOfCommand(mothsScene, tick));
        for (const sought of [300, 7]) assert.equal(await page.evaluate(to => scene.seek(to).then(() => scene.hash), sought), hashOfCommand(mothsScene, sought));
        await frames(page);
        assert.equal(await page.evaluate(() => scene.tick), 7);
    }));

test("a slider sets its property, and users' text stays text", () =>
    onPage('moths/', { reducedMotion: 'reduce' }, async page => {
        assert.equal(await page.title(), `${markup} 100%?#`);
        assert.equal(await page.locator('.sliders strong').textContent(), markup);
        assert.equal(await page.locator('img').count(), 0);
        await page.getByRole('slider', { name: 'Pace' }).fill('0.5');
        const hash = await page.evaluate(() => scene.seek(60).then(() => scene.hash));
        assert.equal(hash, hashOfCommand(mothsScene, 60, '--set', 'moths.properties.values.pace.value=4'));
    }));

test('it waits to be played where less motion is asked for', () =>
    onPage('moths/', { reducedMotion: 'reduce' }, async page => {
        await frames(page);
        assert.equal(await page.evaluate(() => scene.tick), 0);
        await page.getByRole('button', { name: 'Play' }).click();
        await page.waitForFunction(() => scene.tick > 0);
    }));

test('it rests while it is off screen', () =>
    onPage('moths/', {}, async page => {
        await page.evaluate(() => (scene.style.marginTop = '5000px'));
        await frames(page);
        const tick = await page.evaluate(() => scene.tick);
        await frames(page);
        assert.equal(await page.evaluate(() => scene.tick), tick);
        await page.evaluate(() => scene.scrollIntoView());
        await page.waitForFunction(tick => scene.tick > tick, tick);
    }));

test('it shows its progress, says why it fails, and takes another scene', async () => {
    fs.writeFileSync(`${folder}/moths/bad.json`, sceneText([{ id: 'a', components: { agent: { plane: markup } } }]));
    const page = await site.visit('moths/');
    await settled(page);
    const load = source =>
        page.evaluate(source => {
            scene.src = source;
            const hasBar = scene.shadowRoot.querySelector('progress') !== null;
            return new Promise(resolve => ['ready', 'error'].forEach(type => scene.addEventListener(type, () => resolve([hasBar, type]))));
        }, source);
    const good = await page.evaluate(() => scene.src);
    assert.deepEqual(await load('absent.json'), [true, 'error']);
    assert.match(await page.getByRole('alert').textContent(), /absent.json cannot be loaded: the server answered 404/);
    assert.deepEqual(await load('bad.json'), [true, 'error']);
    assert.match(await page.getByRole('alert').textContent(), /a\.agent\.plane.*<img/);
    assert.deepEqual(await load(good), [true, 'ready']);
    await page.close();
});

test('it lets go of its memory when it is removed', () =>
    onPage('moths/', {}, async page => {
        await page.evaluate(() => {
            window.memory = new WeakRef(scene.run.loaded.wasm.buffer);
            window.gl = scene.shadowRoot.querySelector('canvas').getContext('webgl2');
            scene.remove();
        });
        await frames(page);
        assert.deepEqual(await page.evaluate(() => (gc(), [memory.deref() === undefined, gl.isContextLost()])), [true, true]);
        await page.evaluate(() => document.body.append(scene));
        await page.waitForFunction(() => scene.tick > 0);
    }));

test('the pointer and a finger steer', async () => {
    const hero = mode => ({ id: 'hero', components: { agent: { plane: 'xz' }, controller: { mode } } });
    const isRight = () => scene.run.members('hero').position[0] > 1;
    pack('pointer', [hero('pointer'), eye]);
    await onPage('pointer/', {}, async page => {
        await page.mouse.move(400, 135);
        await page.waitForFunction(isRight);
    });
    pack('keys', [hero('keys'), eye]);
    await onPage('keys/', { hasTouch: true }, async page => {
        const session = await page.context().newCDPSession(page);
        for (const [type, x] of [['touchStart', 250], ['touchMove', 330]])
            await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: 150 }] });
        await page.waitForFunction(isRight);
    });
});

test('a listener that comes first hears the events, and can pause at one; a loaded game has no keys down', async () => {
    const stateMachine = { states: [{ id: 'wait' }, { id: 'go' }], transitions: [{ from: 'wait', to: 'go', when: [{ type: 'timeInState', seconds: 0.5 }] }] };
    pack('events', [{ id: 'hero', components: { agent: { plane: 'xz' }, controller: {}, stateMachine } }, eye]);
    const prepare = () => document.addEventListener('scene-event', ({ target }) => (target.pause(), (window.heardAt = target.tick)), true);
    await onPage('events/', { prepare }, async page => {
        await page.waitForFunction(() => window.heardAt);
        await frames(page);
        assert.equal(await page.evaluate(() => scene.tick - heardAt), 0);

        await page.evaluate(() => scene.play());
        await page.keyboard.down('d');
        await page.waitForFunction(() => scene.run.members('hero').velocity[0] > 1 && (window.game = scene.run.saveGame()));
        await page.keyboard.up('d');
        await page.evaluate(() => scene.run.loadGame(game));
        await page.waitForFunction(() => Math.abs(scene.run.members('hero').velocity[0]) < 0.01);
    });
});

test('a note of a SoundFont sounds at its pitch after a click', async () => {
    pack('flute', [{ id: 'a', components: { agent: {}, sound: { preset: 'Flute TB', notes: [{ type: 'held', note: 69 }] } } }], { duration: 600 });
    const prepare = () => {
        const { connect } = AudioNode.prototype;
        AudioNode.prototype.connect = function (to, ...rest) {
            if (to instanceof AudioDestinationNode) connect.call(this, (window.ear = new AnalyserNode(this.context, { fftSize: 8192 })));
            return connect.call(this, to, ...rest);
        };
    };
    await onPage('flute/', { prepare }, async page => {
        await page.mouse.click(200, 60);
        await page.waitForFunction(() => {
            const levels = new Float32Array(4096);
            window.ear?.getFloatFrequencyData(levels);
            const loudest = Math.max(...levels);
            return window.ear && loudest > -70 && Math.abs((levels.indexOf(loudest) * ear.context.sampleRate) / 8192 - 440) < 8;
        });
    });
});

test('guards can be played: the keys move the intruder, who is chased and caught', async () => {
    covey('pack', samplePath('guards'), '--web', '-o', `${folder}/guards`);
    await onPage('guards/', { viewport: { width: 240, height: 136 } }, async page => {
        await page.evaluate(() => {
            window.entered = new Set();
            scene.addEventListener('scene-event', ({ detail }) => entered.add(detail.detail));
        });
        await page.keyboard.down('a');
        await page.waitForFunction(() => scene.run.members('intruder').position[0] < -6.5);
        await page.keyboard.up('a');
        await page.evaluate(() => {
            const [x, y, z] = scene.run.members('south-guard').position;
            scene.run.moveMember('intruder', 0, [x + 3, y, z]);
        });
        await page.waitForFunction(() => ['run', 'chase', 'caught'].every(state => entered.has(state)));
    });
});

for (const name of ['every-look', 'every-pass'])
    test(`${name} looks as it does in the player`, async () => {
        const { difference, complaints } = await comparePictures(`${root}/tests/scenes/${name}.covey.json`, 60, [480, 272]);
        assert.deepEqual(complaints, []);
        assert.ok(difference < 2, `${difference}`);
    });
