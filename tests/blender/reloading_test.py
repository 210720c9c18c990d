import shutil

import bpy
from covey_blender import watcher
from support import FLOCK, ROOT, BlenderTest, entity, instances_of, object_of


class Reloading(BlenderTest):
    def takes(self):
        return sorted(path.name for path in self.cache.with_suffix(".blender-cache").iterdir())

    def test_a_new_take_keeps_the_objects_and_what_the_user_made_of_them(self):
        self.open(self.scene_file(entity("a", FLOCK), entity("gone", FLOCK), entity("deleted", FLOCK)), "--ticks", 20)
        flock = object_of("a.members")
        flock.name = "Mine"
        material = flock.covey.poses.objects[0].data.materials[0]
        material.node_tree.nodes["Principled BSDF"].inputs["Metallic"].default_value = 0.75
        bpy.data.objects.remove(object_of("deleted.members"))
        meshes = len(bpy.data.meshes)

        scene = self.scene_file(entity("a", {**FLOCK, "spawner": {"count": 30}}), entity("deleted", FLOCK), entity("new", FLOCK), seed=2)
        self.export(scene, "--ticks", 30)
        watcher.on_timer()
        table = self.table(scene, "--ticks", 30)
        self.assert_members_match(table, "a", every=10)
        self.assert_members_match(table, "new", every=10)
        self.assertEqual({thing.name: len(instances_of(thing)) for thing in bpy.context.scene.objects}, {"Mine": 30, "gone": 0, "new": 12})
        self.assertEqual(flock.covey.poses.objects[0].data.materials[0], material)
        self.assertEqual((len(self.takes()), len(bpy.data.shape_keys)), (1, 0))
        self.assertLess(len(bpy.data.meshes), 2.1 * meshes, "only the empty flock keeps old poses")

    def test_a_new_take_brings_a_new_blend_grid_and_lens(self):
        def scene(blend, columns, rows, lens):
            return self.scene_file(entity("a", {"emitter": {"sprite": "ring", "blend": blend}, "cloth": {"columns": columns, "rows": rows}, "camera": lens}))

        self.open(scene("alpha", 4, 3, {"aperture": 2}), "--ticks", 5)
        material = object_of("a.particles").covey.material
        self.export(scene("additive", 3, 4, {}), "--ticks", 5)
        watcher.on_timer()
        self.assertNotEqual(object_of("a.particles").covey.material, material)
        self.assertEqual(list(object_of("a.cloth").data.polygons[0].vertices), [0, 3, 4, 1])
        self.assertFalse(object_of("a.camera").data.dof.use_dof)

    def test_another_frame_rate_keeps_the_timing(self):
        scene = self.scene_file(entity("a", FLOCK))
        self.open(scene, "--ticks", 60)
        bpy.context.scene.render.fps = 30
        watcher.on_timer()
        self.assert_members_match(self.table(scene, "--ticks", 60, "--fps", 30), "a", every=7)

    def test_a_bad_cache_leaves_the_last_take_and_says_why(self):
        self.open(self.scene_file(entity("a", FLOCK)), "--ticks", 20)
        self.cache.write_bytes(self.cache.read_bytes()[:500])
        watcher.on_timer()
        self.assertIn("cut short", "".join(watcher.faults.values()))
        self.assertEqual(len(instances_of(object_of("a.members"))), 12)

    def test_a_saved_file_keeps_its_take_and_can_be_moved(self):
        scene = self.scene_file(entity("a", FLOCK))
        self.open(scene, "--ticks", 20)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "shot.blend"))
        self.export(scene, "--ticks", 20, "--set", "settings.seed=5")
        watcher.on_timer()
        self.assertEqual(len(self.takes()), 2)

        moved = self.folder / "else" / "where"
        moved.mkdir(parents=True)
        for path in list(self.folder.glob("shot.b*")) + list(self.folder.glob("shot.covey-cache*")):
            shutil.move(path, moved)
        bpy.ops.wm.open_mainfile(filepath=str(moved / "shot.blend"))
        self.assert_members_match(self.table(scene, "--ticks", 20), "a", every=10)
        watcher.on_timer()
        self.assert_members_match(self.table(scene, "--ticks", 20, "--set", "settings.seed=5"), "a", every=10)

    def test_point_caches_that_were_not_copied_are_made_again(self):
        scene = self.scene_file(entity("a", FLOCK))
        self.open(scene, "--ticks", 20)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "shot.blend"))
        shutil.rmtree(self.cache.with_suffix(".blender-cache"))
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / "shot.blend"))
        self.assert_members_match(self.table(scene, "--ticks", 20), "a", every=10)

    def test_another_cache_can_take_its_place_even_one_with_no_meshes(self):
        self.open(self.scene_file(entity("a", FLOCK)), "--ticks", 20)
        poses = object_of("a.members").covey.poses
        frozen = shutil.copy(ROOT / "tests/fixtures/cache-1/take.covey-cache", self.folder)
        bpy.ops.covey.replace(collection="shot", filepath=frozen)
        self.assertEqual(bpy.data.collections["shot"].covey.path, frozen)
        self.assertFalse(instances_of(object_of("a.members")))
        self.assertTrue(any(instances_of(thing) for thing in bpy.context.scene.objects))
        bpy.ops.covey.replace(collection="shot", filepath=str(shutil.copy(self.cache, self.folder / "alone.covey-cache")))
        self.assertEqual((len(instances_of(object_of("a.members"))), object_of("a.members").covey.poses), (12, poses))

    def test_an_undo_that_takes_one_object_back_to_an_older_take_is_mended(self):
        scene = self.scene_file(entity("a", FLOCK), entity("b", FLOCK))
        self.open(scene, "--ticks", 20)
        for place in (1, 0, 2):
            object_of("a.members").location.x = place
            bpy.ops.ed.undo_push()
        options = ("--ticks", 20, "--set", "a.spawner.count=20", "--set", 'a.appearance.shape="bat"')
        self.export(scene, *options)
        watcher.on_timer()
        watcher.on_timer()
        bpy.ops.ed.undo()
        watcher.on_timer()
        for flock in "ab":
            self.assert_members_match(self.table(scene, *options), flock, every=10)
