import math

import bpy
import numpy as np
from covey_blender.sampling import put_euler_angles
from mathutils import Euler, Quaternion, Vector
from support import EVERY_LOOK, FLOCK, TO_COVEY, BlenderTest, entity, instances_of, object_of, vector_of, vertices_drawn_by


class Opening(BlenderTest):
    def test_members_are_born_move_and_die_as_in_the_csv(self):
        options = ("--ticks", 240, "--fps", 24)
        self.open(EVERY_LOOK, *options)
        scene = bpy.context.scene
        self.assertEqual((scene.render.fps, scene.frame_start, scene.frame_end, scene.camera.covey.key), (24, 0, 96, "eye.camera"))
        table = self.table(EVERY_LOOK, *options)
        for flock in ("1-birds", "fish", "people"):
            self.assert_members_match(table, flock, every=5)

    def test_a_piece_at_a_fractional_rate_keeps_its_frames(self):
        scene, options = self.scene_file(entity("a", FLOCK)), ("--from", 100, "--ticks", 130, "--fps", 29.97)
        self.open(scene, *options)
        render = bpy.context.scene.render
        self.assertAlmostEqual(render.fps / render.fps_base, 29.97, places=4)
        self.assertEqual(bpy.context.scene.frame_start, 50)
        self.assert_members_match(self.table(scene, *options), "a")

    def test_an_animated_file_keeps_its_rate_and_the_motion_is_interpolated(self):
        empty = bpy.data.objects.new("Mine", None)
        bpy.context.scene.collection.objects.link(empty)
        empty.keyframe_insert("location")
        bpy.context.scene.render.fps = 25
        scene = self.scene_file(entity("a", FLOCK))
        self.open(scene, "--ticks", 60)
        self.assertEqual(bpy.context.scene.render.fps, 25)
        self.assert_members_match(self.table(scene, "--ticks", 60, "--fps", 25), "a")

    def test_wings_beat_and_points_have_their_attributes(self):
        scene = self.scene_file(entity("a", FLOCK, name="Red kites"))
        self.open(scene, "--ticks", 60)
        self.assertEqual([thing.name for thing in bpy.context.scene.objects], ["Red kites"])
        flock = object_of("a.members")
        poses = set()
        for frame in range(30):
            bpy.context.scene.frame_set(frame)
            poses.add(instances_of(flock)[3][1])
        self.assertGreater(len(poses), 10)

        # Python sees a point cloud's attributes once it is a mesh.
        flock.modifiers["Covey Instances"].node_group = tree = bpy.data.node_groups.new("To vertices", "GeometryNodeTree")
        tree.inputs.new("NodeSocketGeometry", "In"), tree.outputs.new("NodeSocketGeometry", "Out")
        nodes = [tree.nodes.new(kind) for kind in ("NodeGroupInput", "GeometryNodePointsToVertices", "NodeGroupOutput")]
        for source, target in zip(nodes, nodes[1:]):
            tree.links.new(source.outputs[0], target.inputs[0])
        attributes = flock.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.attributes
        row = self.table(scene, "--from", 29, "--ticks", 29)[29 / 60]["a"][3]
        self.assertEqual(attributes["id"].data[3].value, 3)
        self.assertLess((TO_COVEY @ attributes["velocity"].data[3].vector - vector_of(row, ["vx", "vy", "vz"])).length, 1e-5)
        np.testing.assert_allclose(attributes["color"].data[3].color, (1, 0.0513, 0, 1), atol=1e-4)
        np.testing.assert_allclose(attributes["scale"].data[3].vector, (1, 1, 1))
        self.assertIn(attributes["clip"].data[3].value, (1, 2))
        self.assertTrue(0 < attributes["phase"].data[3].value < 1)

    def test_euler_angles_are_exact_even_straight_up(self):
        random = np.random.default_rng(1)
        turns = [Quaternion(random.normal(size=4)).normalized() for _ in range(200)]
        turns += [Euler((1, side * math.pi / 2, 2)).to_quaternion() for side in (-1, 1, 0.9999)]
        angles = np.empty((len(turns), 3), np.float32)
        put_euler_angles(np.array([(turn.x, turn.z, -turn.y, turn.w) for turn in turns], np.float32), angles)
        for turn, found in zip(turns, angles):
            np.testing.assert_allclose(Euler(found).to_matrix(), turn.to_matrix(), atol=2e-6)

    def test_a_mesh_that_keys_resize_and_one_that_rides_are_where_covey_draws_them(self):
        growing = {"agent": {"radius": 1, "velocity": [0, 0, 1]}, "appearance": {"shape": "box"},
                   "animation": {"tracks": [{"field": "appearance.scale", "keys": [[0.5, 1, "linear"], [1, 3]]}]}}
        crate = {"transform": {"position": [0, 5, 0]}, "obstacle": {"size": [1, 2, 4]}}
        self.open(self.scene_file(entity("a", growing), entity("crate", crate, parent="a")), "--ticks", 60)
        sizes = []
        for frame in (0, 60):
            bpy.context.scene.frame_set(frame)
            sizes.append(np.ptp(vertices_drawn_by(object_of("a.members")), axis=0))
        np.testing.assert_allclose(sizes[1], 3 * sizes[0], rtol=1e-5)
        corners = vertices_drawn_by(object_of("crate.obstacle"))
        np.testing.assert_allclose([corners.min(axis=0), corners.max(axis=0)], [(-0.5, 4, -1), (0.5, 6, 3)], atol=1e-4)

    def test_cloth_and_particles_are_as_in_their_tables(self):
        options = ("--ticks", 60, "--fps", 24)
        self.open(EVERY_LOOK, *options)
        bpy.context.scene.frame_set(18)
        cloth = self.table(EVERY_LOOK, *options, "--table", "cloth")[0.75]["banner"]
        np.testing.assert_allclose(vertices_drawn_by(object_of("banner.cloth")), [vector_of(row) for row in cloth], atol=1e-5)
        particles = self.table(EVERY_LOOK, *options, "--table", "particles")[0.75]["fish"]
        shown = instances_of(object_of("fish.particles"))
        self.assertEqual(sorted(shown), [int(row["index"]) for row in particles])
        self.assertGreater(len(particles), 3)
        toward_camera = (TO_COVEY @ bpy.context.scene.camera.matrix_world).col[2].xyz
        for row in particles:
            matrix = shown[int(row["index"])][0]
            self.assertLess((matrix.translation - vector_of(row)).cross(toward_camera).length, 1e-4)
            self.assertAlmostEqual(matrix.col[1].xyz.normalized().dot(toward_camera), 1, places=4)

    def test_a_camera_has_its_lens_and_cuts_between_frames(self):
        camera = {"camera": {"fieldOfView": 30, "aperture": 2, "focus": 7, "shutter": 180}, "animation": {"tracks": [
            {"field": "transform.position", "keys": [[0, [0, 1, 9], "linear"], [0.5, [2, 1, 9], "linear"], [0.5, [50, 1, 9]]]},
            {"field": "camera.fieldOfView", "keys": [[0, 30, "linear"], [1, 60]]}]}}
        self.open(self.scene_file(entity("eye", camera), exportWidth=2000, exportHeight=1000), "--ticks", 60, "--fps", 10)
        scene = bpy.context.scene
        self.assertEqual((scene.render.resolution_y, scene.render.use_motion_blur, scene.render.motion_blur_shutter), (960, True, 0.5))
        for frame, subframe, x in ((4, 0, 1.6), (4, 0.25, 1.6), (4, 0.75, 50), (5, 0, 50)):
            scene.frame_set(frame, subframe=subframe)
            self.assertAlmostEqual(scene.camera.matrix_world.translation.x, x, places=4)
        matrix = TO_COVEY @ scene.camera.matrix_world
        self.assertLess((matrix.col[2].xyz - Vector((0, 0, 1))).length + (matrix.translation - Vector((50, 1, 9))).length, 1e-5)
        self.assertAlmostEqual(math.degrees(scene.camera.data.angle_y), 45, places=3)
        self.assertEqual((scene.camera.data.dof.aperture_fstop, scene.camera.data.dof.focus_distance), (2, 7))

    def test_a_loop_repeats(self):
        self.open(self.scene_file(entity("a", FLOCK), loop=True, duration=2), "--fps", 24)
        self.assertEqual(bpy.context.scene.frame_end, 47)
        shown = []
        for frame in (5, 6, 5 + 2 * 48):
            bpy.context.scene.frame_set(frame)
            shown.append(instances_of(object_of("a.members")))
        self.assertNotEqual(shown[0], shown[1])
        self.assertEqual(shown[0], shown[2])

    def test_a_file_that_is_no_cache_or_is_cut_short_changes_nothing(self):
        self.export(self.scene_file(entity("a", FLOCK)), "--ticks", 10)
        whole = self.cache.read_bytes()
        later = whole[:8] + b"\2" + whole[9:]
        for data, message in ((b"{}", "not a Covey cache"), (whole[:len(whole) // 2], "cut short"), (whole[:20], "cut short"), (later, "later Covey")):
            self.cache.write_bytes(data)
            with self.assertRaisesRegex(RuntimeError, message):
                bpy.ops.import_scene.covey(filepath=str(self.cache))
            self.assertEqual((len(bpy.data.objects), len(bpy.data.collections)), (0, 0))
