"""The slow checks of the add-on, which `packaging/dev interop` runs."""

import os
import subprocess
import time
from pathlib import Path

import bpy
import numpy as np
from covey_blender.versions import prepare_gltf
from support import ROOT, BlenderTest, covey, pixels_of, render

MURMURATION = ROOT / "resources/scenes/murmuration.covey.json"
PICTURES = Path(os.environ["COVEY_PICTURES"])
FRAMES = ("--ticks", 598, "--fps", 24)


def seconds_of(operator, path):
    start = time.perf_counter()
    operator(filepath=str(path))
    bpy.context.evaluated_depsgraph_get()
    return time.perf_counter() - start


class AtScale(BlenderTest):
    def test_twenty_thousand_birds_open_in_a_tenth_of_the_time_of_three_thousand_as_gltf(self):
        covey("export", MURMURATION, "-o", self.folder / "few.glb", *FRAMES, "--set", "starlings.spawner.count=3000")
        self.export(MURMURATION, *FRAMES)
        own = seconds_of(bpy.ops.import_scene.covey, self.cache)
        scene = bpy.context.scene
        self.assertEqual((scene.frame_end - scene.frame_start + 1, len(scene.objects)), (240, 3))
        table = self.table(MURMURATION, "--ticks", 598, "--fps", 0.4)
        self.assertEqual(len(table[7.5]["starlings"]), 20_000)
        self.assert_members_match(table, "starlings")

        bpy.ops.wm.read_homefile(use_empty=True)
        prepare_gltf()
        gltf = seconds_of(bpy.ops.import_scene.gltf, self.folder / "few.glb")
        print(f"add-on: 20,000 birds open in {own:.2f} s, and 3,000 as glTF in {gltf:.1f} s, which is {gltf / own:.0f} times as long")
        self.assertLess(own, gltf / 10)

    def test_a_rendered_frame_matches_the_players(self):
        for name, dropped in (("murmuration", ["set"]), ("first-flock", ["set"])):
            bpy.ops.wm.read_homefile(use_empty=True)
            scene = ROOT / f"resources/scenes/{name}.covey.json"
            hidden = [word for id in dropped for word in ("--set", f"{id}.appearance=null")]
            subprocess.run([ROOT / "packaging/on-display", Path(os.environ["COVEY_COMMAND"]).with_name("covey-player"), scene, *hidden,
                            "--screenshot", PICTURES / f"{name}-player.exr", "--tick", "300", "--size", "1280x720", "--transparent"], check=True)
            self.open(scene, "--from", 290, "--ticks", 310, "--fps", 30)
            own = render(PICTURES / f"{name}-blender.exr", 150, width=1280, samples=32)[..., 3]
            players = pixels_of(PICTURES / f"{name}-player.exr")[..., 3]
            # A bird may be a pixel or two, and the two filter differently, so the coverage is compared by blocks of 4 by 4.
            own, players = (alpha.reshape(180, 4, 320, 4).mean(axis=(1, 3)) for alpha in (own, players))
            shared = np.minimum(own, players).sum() / np.maximum(own, players).sum()
            print(f"add-on: in {name}, Cycles and the player share {shared:.0%} of what either covers")
            self.assertGreater(shared, 0.8)
