import bpy
import numpy as np
from covey_blender import watcher
from covey_blender.versions import prepare_gltf
from support import FLOCK, ROOT, BlenderTest, covey, entity, object_of, vertices_drawn_by

WALKER = {"transform": {"position": [0, 0.3, 0]}, "agent": {"radius": 0.3, "plane": "xz", "velocity": [0, 0, 1.4]}}
PERSON = ROOT / "resources/models/person.glb"


def import_gltf(path):
    prepare_gltf()
    bpy.ops.import_scene.gltf(filepath=str(path))


class Models(BlenderTest):
    def drawn_at(self, frame, key="a.members"):
        bpy.context.scene.frame_set(frame)
        return vertices_drawn_by(object_of(key))

    def test_a_still_model_takes_the_size_of_coveys_and_outlasts_a_reload(self):
        scene = self.scene_file(entity("a", {"agent": {"radius": 2, "velocity": [1, 0, 0]}, "appearance": {"shape": "sphere"}}))
        self.open(scene, "--ticks", 60)
        bpy.ops.mesh.primitive_cube_add(location=(9, 9, 9), scale=(0.1, 0.5, 0.1))
        flock = object_of("a.members")
        flock.covey.model = bpy.context.object
        # Its length, along Blender's Y, lies along the way that it goes.
        np.testing.assert_allclose([self.drawn_at(60).min(axis=0), self.drawn_at(60).max(axis=0)], [(-1, -0.4, -0.4), (3, 0.4, 0.4)], atol=1e-3)
        flock.covey.fits_model = False
        self.export(scene, "--ticks", 60, "--set", "a.agent.radius=3")
        watcher.on_timer()
        np.testing.assert_allclose(np.ptp(self.drawn_at(60), axis=0), (1, 0.2, 0.2), atol=1e-4)
        flock.covey.model = None
        np.testing.assert_allclose(np.ptp(self.drawn_at(60), axis=0), (6, 6, 6), atol=0.05)
        self.assertEqual(len(bpy.data.collections), 2, "the shot and Covey's poses")

    def test_a_rigged_model_plays_the_action_of_each_clip_with_its_feet_on_the_ground(self):
        self.open(self.scene_file(entity("a", {**WALKER, "appearance": {"shape": "walker"}})), "--ticks", 120, "--fps", 24)
        height = self.drawn_at(30)[:, 1].max()
        import_gltf(PERSON)
        rig = next(thing for thing in bpy.data.objects if thing.type == "ARMATURE")
        played = rig.animation_data.action
        flock = object_of("a.members")
        for thing in (rig, *rig.children_recursive):
            thing.hide_render = thing.hide_viewport = True
        flock.covey.model = rig
        self.assertEqual(rig.animation_data.action, played)
        for clip in flock.covey.clips:
            self.assertIn(clip.name.lower(), clip.action.name.lower())
        strides = []
        for frame in range(24, 48, 2):
            drawn = self.drawn_at(frame)
            self.assertAlmostEqual(drawn[:, 1].min(), 0, delta=0.06)
            self.assertAlmostEqual(drawn[:, 1].max(), height, delta=0.06)
            strides.append(np.ptp(drawn[:, 2]))
        self.assertGreater(max(strides) - min(strides), 0.25)

    def test_a_duplicate_has_its_own_model(self):
        self.open(self.scene_file(entity("a", FLOCK)), "--ticks", 1)
        flock = object_of("a.members")
        before = vertices_drawn_by(flock)
        copy = flock.copy()
        bpy.context.scene.collection.objects.link(copy)
        bpy.ops.mesh.primitive_cube_add()
        copy.covey.model = bpy.context.object
        self.assertEqual((len(vertices_drawn_by(flock)), len(vertices_drawn_by(copy))), (len(before), 12 * 8))

    def test_the_instances_of_a_template_share_their_poses(self):
        self.open(self.scene_file(entity("bird", FLOCK, template=True), entity("a", {}, basedOn="bird"), entity("b", {}, basedOn="bird")), "--ticks", 1)
        self.assertEqual(object_of("a.members").covey.poses, object_of("b.members").covey.poses)

    def test_a_skeleton_from_gltf_moves_as_the_caches_poses_do(self):
        scene = self.scene_file(entity("a", {**WALKER, "appearance": {"model": str(PERSON)}}, name="Ann"))
        self.open(scene, "--ticks", 120, "--fps", 24)
        covey("export", scene, "-o", self.folder / "a.glb", "--ticks", 120, "--fps", 24, "--only", "a")
        import_gltf(self.folder / "a.glb")
        body = [thing for thing in bpy.data.objects["Ann.0"].children_recursive if thing.type == "MESH"]
        self.assertTrue(body[0].find_armature())
        for frame in (30, 37, 44):
            posed = self.drawn_at(frame)
            skinned = np.concatenate([vertices_drawn_by(thing) for thing in body])
            # A cache's pose may be half of a step between two poses off.
            np.testing.assert_allclose([skinned.min(axis=0), skinned.max(axis=0)], [posed.min(axis=0), posed.max(axis=0)], atol=0.03)
