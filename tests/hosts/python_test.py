"""Builds the wheel round the library that is there, installs it in an empty folder, and tries it."""

import gc
import importlib
import os
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import GAME, ROOT, SAMPLES, example_in_manual, hash_of_command, output_of, sample


def scene_of(*entities):
    return {"format": "covey-scene", "version": 1, "entities": list(entities)}


def setUpModule():
    global covey, site
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory(suffix=" é")))
    site = folder / "site"
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    output_of(*pip, "wheel", *offline, "-w", folder, ROOT, env=os.environ | {"COVEY_WHEEL_BUILD": str(folder / "work")})
    output_of(*pip, "install", *offline, "--target", site, *folder.glob("covey-*-py3-none-*.whl"))
    sys.path.insert(0, str(site))
    covey = importlib.import_module("covey")


class Package(unittest.TestCase):
    def test_every_sample_has_the_commands_hash(self):
        self.assertGreater(len(SAMPLES), 10)
        for scene in SAMPLES:
            with self.subTest(scene.name), covey.World(scene) as world:
                world.step(30)
                self.assertEqual(world.hash, hash_of_command(scene, 30))

    def test_the_manuals_example(self):
        scene = sample("first-flock")
        printed = output_of(sys.executable, "-c", example_in_manual("python"), scene, cwd=site)
        expected = hash_of_command(scene, 120, "--set", "birds.agent.maxSpeed=4.5")
        self.assertRegex(printed, rf"^300 birds at [1-4]\.\d m/s\n{expected}\n$")

    def test_its_version_is_the_librarys(self):
        self.assertTrue((site / f"covey-{covey.__version__}.dist-info").is_dir())

    def test_fields_are_views_that_outlast_the_world(self):
        points = [[1, 2, 3], [4, 5, 6]]
        components = {"spawner": {"shape": "points", "points": points}, "agent": {"radius": 0.25}}
        members = covey.World(scene_of({"id": "a", "components": components})).members("a")
        gc.collect()
        self.assertTrue(np.shares_memory(members["position"], members))
        assert_array_equal(members["position"], points)
        assert_array_equal(members["radius"], [0.25, 0.25])

    def test_a_game_reads_hits_saves_and_loads(self):
        world = covey.World(GAME)
        self.assertEqual(list(world.names("raiders")["id"]), ["health", "hunt", "reel", "dead"])
        world.move_entity("player", np.array([0, 0.35, 9]))
        world.step(30)
        nearest = world.find_within((0, 0, 9), 50, "raiders")[0]
        world.send("hit", nearest["entity"], nearest["index"], value=40)
        world.step()
        self.assertIn("reel", world.events()["detail"])
        reeling = world.members("raiders")["state"] == world.handle("reel")
        assert_array_equal(world.values("raiders", "health"), np.where(reeling, 60, 100))
        self.assertEqual(world.get_state("raiders", nearest["index"])[0], "reel")
        self.assertEqual(world.cast_ray((-3, 1, 0), (3, 1, 0), "")["entity"], "crate")
        self.assertIsNone(world.cast_ray((-3, 9, 0), (3, 9, 0)))
        corners, reaches = world.find_path("raiders", (-3, 0, 0), (3, 0, 0))
        self.assertTrue(reaches and len(corners) > 1)

        other = covey.World(GAME)
        other.load_game(bytearray(world.save_game()))
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda one: one.step(60), [world, other]))
        self.assertEqual((other.tick, other.hash), (91, world.hash))

    def test_the_draw_list_has_meshes_materials_and_clips(self):
        world = covey.World(GAME)
        world.step(30)
        draw = list(world.draws()["entity"]).index("raiders")
        mesh = world.draws()["mesh"][draw]
        instances = world.instances(draw)
        assert_allclose(instances["transform"][:, [3, 11]], world.members("raiders")["position"][:, [0, 2]], atol=0.05)
        self.assertEqual(world.clips(mesh)["name"][int(instances["clip"][0])], "run")
        self.assertEqual(world.materials(draw)["triangles"].sum(), len(world.triangles(mesh)))
        self.assertEqual(world.triangles(mesh).max() + 1, len(world.vertices(mesh)))

    def test_arrays_go_in_as_meshes_and_fields(self):
        world = covey.World(scene_of())
        path = world.add_mesh(np.array([[-9, 0, -9], [0, 0, 9], [9, 0, -9]]), [0, 1, 2])
        world.set_entity("floor", {"components": {"obstacle": {"shape": "mesh", "mesh": path}}})
        world.set_field("floor.transform.position", np.array([0, 2, 0]))
        world.step()
        self.assertEqual(world.get_field("floor.transform.position"), [0, 2, 0])
        self.assertAlmostEqual(world.cast_ray((0, 5, 0), (0, -5, 0))["distance"], 3, places=4)

    def test_mistakes_raise(self):
        with self.assertRaisesRegex(covey.CoveyError, "no such file"):
            covey.World("absent.covey.json")
        with covey.World(GAME) as world:
            with self.assertRaisesRegex(covey.CoveyError, "raiders") as raised:
                world.members("raidres")
            self.assertEqual(raised.exception.status, covey.CONSTANTS["ERROR_NOT_FOUND"])
            self.assertRaises(covey.CoveyError, world.despawn, "raiders", 2**32)
            self.assertRaises(covey.CoveyError, world.load_game, b"junk")
            self.assertRaises(covey.CoveyError, world.step, -5)
            self.assertRaises(TypeError, world.members, 7)
            self.assertRaises(ValueError, world.move_entity, "player", (1, 2))
        self.assertRaisesRegex(covey.CoveyError, "closed", world.step)


if __name__ == "__main__":
    unittest.main()
