import os
import subprocess

import bpy
import numpy as np
from covey_blender.versions import prepare_gltf
from support import EVERY_LOOK, BlenderTest, covey, entity, pixels_of, render

FLAT_CAMERA = entity("eye", {"transform": {"position": [0, 0, 20]}, "camera": {"projection": "orthographic", "height": 9, "shutter": 180}})


class Rendering(BlenderTest):
    def test_cycles_blurs_a_member_along_its_way_while_others_are_born(self):
        # It goes 4 m in a frame, so the shutter sees 2 m of that. A pixel is 0.1 m.
        dart = {"agent": {"velocity": [40, 0, 0], "maxSpeed": 40, "radius": 0.5}, "appearance": {"shape": "bird"},
                "spawner": {"shape": "points", "points": [[-8, 0, 0], [-8, 50, 0], [-8, 60, 0]], "rate": 10}}
        self.open(self.scene_file(entity("a", dart), FLAT_CAMERA), "--ticks", 30, "--fps", 10)
        widths = []
        for is_blurred in (True, False):
            bpy.context.scene.render.use_motion_blur = is_blurred
            widths.append(np.ptp(np.flatnonzero(render(self.folder / "a.exr", 2, samples=64)[..., 3].max(axis=0) > 0)))
        self.assertAlmostEqual(widths[0] - widths[1], 20, delta=4)

    def test_each_member_has_its_color_and_particles_glow(self):
        balls = {"agent": {"radius": 1}, "appearance": {"shape": "sphere", "color": "#ff0000", "emission": 1},
                 "spawner": {"shape": "points", "points": [[-4, 0, 0]], "speed": 0},
                 "animation": {"tracks": [{"field": "appearance.color", "keys": [[0, "#ff0000"], [0.5, "#0000ff"]]}]}}
        glow = {"transform": {"position": [4, 0, 0]}, "emitter": {"rate": 0, "bursts": [{"count": 1}], "speed": 0, "size": 3, "lifetime": 9,
                "sprite": "disc", "blend": "alpha", "sizeOverLife": [[0, 1]], "colorOverLife": [[0, "#00ff0080"]]}}
        self.open(self.scene_file(entity("a", balls), entity("b", glow), FLAT_CAMERA), "--ticks", 30, "--fps", 10)
        np.testing.assert_allclose(render(self.folder / "a.exr", 0)[45, 40], (1, 0, 0, 1), atol=0.02)
        picture = render(self.folder / "a.exr", 5)
        np.testing.assert_allclose(picture[45, 40], (0, 0, 1, 1), atol=0.02)
        # The middle of the disc is 78% opaque.
        np.testing.assert_allclose(picture[43:48, 118:123].mean(axis=(0, 1)), (0, 0.39, 0, 0.39), atol=0.05)
        self.assertAlmostEqual((picture[45, 80:, 1] > 0.2).sum(), 0.9 * 30, delta=3)

    def test_particles_in_one_plane_add_up(self):
        glow = {"emitter": {"rate": 0, "bursts": [{"count": 10}], "speed": 0, "size": 3, "lifetime": 9, "sprite": "disc",
                            "sizeOverLife": [[0, 1]], "colorOverLife": [[0, "#ff0000"]]}}
        self.open(self.scene_file(entity("a", glow), FLAT_CAMERA), "--ticks", 6, "--fps", 10)
        self.assertAlmostEqual(render(self.folder / "a.exr", 1)[45, 80, 0], 10 * 0.78, delta=0.2)

    def test_a_saved_file_renders_with_no_add_on_no_python_and_no_cache(self):
        self.open(EVERY_LOOK, "--ticks", 120, "--fps", 24)
        bpy.context.scene.world = bpy.data.worlds.new("Sky")
        here = render(self.folder / "here.exr", 40)
        self.assertGreater(np.abs(here - render(self.folder / "here.exr", 2)).max(), 0.5)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "shot.blend"))
        self.cache.unlink()
        farm = self.folder / "farm"
        farm.mkdir()
        for path in list(self.folder.glob("shot.b*")):
            path.rename(farm / path.name)
        result = subprocess.run([bpy.app.binary_path, "--background", "--factory-startup", "--disable-autoexec", farm / "shot.blend", "-o", "//there", "-f", "40"],
                                capture_output=True, text=True, env={**os.environ, "BLENDER_USER_SCRIPTS": str(farm)})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        np.testing.assert_allclose(pixels_of(farm / "there0040.exr"), here, atol=0.01)

    def test_gltf_lights_are_right_with_the_default_settings(self):
        # In Covey, a white surface is white under a sun of 1, and half as bright at a lamp's range.
        wall = entity("wall", {"obstacle": {"size": [40, 40, 0.01], "color": "#ffffff", "roughness": 1}})
        for light, brightness in (({"type": "directional"}, 1), ({"type": "point", "range": 8}, 0.5), ({"type": "spot", "range": 8}, 0.5)):
            bpy.ops.wm.read_homefile(use_empty=True)
            lamp = entity("lamp", {"transform": {"position": [0, 0, 8]}, "light": {**light, "color": "#ffffff", "intensity": 1},
                                   "animation": {"tracks": [{"field": "light.color", "keys": [[0, "#ffffff"], [1, "#ff0000"]]}]}})
            covey("export", self.scene_file(wall, lamp, FLAT_CAMERA), "-o", self.folder / "a.glb", "--ticks", 5)
            prepare_gltf()
            bpy.ops.import_scene.gltf(filepath=str(self.folder / "a.glb"))
            bpy.context.scene.camera = next(thing for thing in bpy.data.objects if thing.type == "CAMERA")
            self.assertAlmostEqual(render(self.folder / "a.exr", 0)[43:48, 78:83, 1].mean(), brightness, delta=0.06 * brightness, msg=light)
