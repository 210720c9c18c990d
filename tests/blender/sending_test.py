import json

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view
from covey_blender.glb import json_of
from covey_blender.nodes import Builder
from mathutils import Vector
from support import FLOCK, BlenderTest, covey, entity


class Sending(BlenderTest):
    def setUp(self):
        super().setUp()
        self.scene = bpy.context.scene
        self.scene.render.fps, self.scene.frame_end = 25, 50
        self.scene.render.resolution_x, self.scene.render.resolution_y = 2048, 858
        bpy.ops.mesh.primitive_cube_add(location=(3, 4, 1))
        self.rock = bpy.context.object
        bpy.ops.object.light_add(type="SUN")
        bpy.context.object.data.energy = np.pi

    def sent(self, **options):
        bpy.ops.export_scene.covey(filepath=str(self.folder / "set.glb"), **options)
        covey("import", self.folder / "set.glb", "-o", self.folder / "set.covey.json", "--solid", "--force")
        return json.loads((self.folder / "set.covey.json").read_text())

    def test_a_camera_that_tracks_and_zooms_comes_back_with_the_same_picture(self):
        bpy.ops.object.camera_add()
        camera = self.scene.camera = bpy.context.object
        camera.constraints.new("TRACK_TO").target = self.rock
        for frame, place, lens in ((1, (-5, -9, 3), 24), (50, (12, -4, 6), 85)):
            camera.location, camera.data.lens = place, lens
            camera.keyframe_insert("location", frame=frame)
            camera.data.keyframe_insert("lens", frame=frame)
        before = (set(bpy.data.objects), set(bpy.data.actions), bpy.context.selected_objects)
        settings = self.sent()["settings"]
        self.assertEqual((set(bpy.data.objects), set(bpy.data.actions), bpy.context.selected_objects), before)
        self.assertEqual(settings, {"duration": 2, "exportFps": 25, "exportWidth": 2048, "exportHeight": 858})

        self.open(self.folder / "set.covey.json", "--use-settings")
        self.assertEqual(self.scene.camera, camera)
        returned = bpy.data.collections["shot"].objects[0]
        for frame in (1, 20, 35, 50):
            self.scene.frame_set(frame)
            seen = [world_to_camera_view(self.scene, one, Vector((4, 3, 2))) for one in (camera, returned)]
            self.assertLess((seen[0].xy - seen[1].xy).length, 1 / 2048, frame)

    def test_a_focus_pull_comes_back_with_as_much_blur(self):
        bpy.ops.object.camera_add(location=(0, 3, 10))
        camera = self.scene.camera = bpy.context.object
        camera.data.sensor_width, camera.data.lens = 18, 25
        camera.data.dof.use_dof, camera.data.dof.aperture_fstop, camera.data.dof.focus_object = True, 1.4, self.rock
        for frame, height in ((1, 0), (50, 6)):
            self.rock.location = (0, 0, height)
            self.rock.keyframe_insert("location", frame=frame)
        self.sent()

        self.open(self.folder / "set.covey.json", "--use-settings")
        returned = bpy.data.collections["shot"].objects[0].data
        for frame, distance in ((1, 10), (50, 4)):
            self.scene.frame_set(frame)
            self.assertAlmostEqual(returned.dof.focus_distance, distance, delta=0.01)
            # The opening's width in millimeters.
            self.assertAlmostEqual(returned.lens / returned.dof.aperture_fstop, 25 / 1.4, places=2)

    def test_a_locked_door_is_sent_and_opens_on_time_at_a_fractional_rate(self):
        self.scene.render.fps, self.scene.render.fps_base, self.scene.frame_end = 24, 1.001, 1000
        for frame in (1, 1000):
            self.rock.location.x = frame
            self.rock.keyframe_insert("location", frame=frame)
        self.rock.hide_select = True
        door = next(one for one in self.sent()["entities"] if one["name"] == "Cube")
        self.assertAlmostEqual(door["components"]["animation"]["tracks"][0]["keys"][-1][0], 1000 * 1.001 / 24, places=3)
        self.assertEqual((self.rock.hide_select, round(self.scene.render.fps_base, 4)), (True, 1.001))

    def test_what_geometry_nodes_scatter_is_sent(self):
        nodes = Builder.for_modifier("Scatter")
        cone = nodes.output("GeometryNodeMeshCone", {"Depth": 10})
        self.rock.modifiers.new("Scatter", "NODES").node_group = nodes.finish(
            nodes.output("GeometryNodeInstanceOnPoints", {"Points": nodes.output("NodeGroupInput"), "Instance": cone}))
        self.sent()
        highest = max(one["max"][1] for one in json_of((self.folder / "set.glb").read_bytes())["accessors"] if len(one.get("max", [])) == 3)
        self.assertEqual((round(highest), len(self.rock.modifiers)), (11, 1))

    def test_a_sun_keeps_its_strength_and_coveys_own_objects_stay_behind(self):
        self.open(self.scene_file(entity("a", FLOCK, name="Kites")), "--ticks", 5)
        light = next(one["components"]["light"] for one in self.sent()["entities"] if "light" in one["components"])
        self.assertAlmostEqual(light.get("intensity", 1), 1, places=3)
        self.assertNotIn(b"Kites", (self.folder / "set.glb").read_bytes())

    def test_selection_only_leaves_the_rest_out(self):
        self.assertIn("nothing to send", self.failure_with_nothing_selected())
        self.rock.select_set(True)
        self.assertEqual([list(one["components"]) for one in self.sent(use_selection=True)["entities"]], [["obstacle"]])

    def failure_with_nothing_selected(self):
        bpy.ops.object.select_all(action="DESELECT")
        with self.assertRaises(RuntimeError) as raised:
            self.sent(use_selection=True)
        return str(raised.exception)
