"""What the add-on's tests share. Vectors are given back in Covey's axes."""

import csv
import json
import os
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

ROOT = Path(__file__).resolve().parents[2]
TO_COVEY = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
EVERY_LOOK = ROOT / "tests/scenes/every-look.covey.json"
FLOCK = {"agent": {"maxSpeed": 6, "radius": 0.5}, "spawner": {"count": 12}, "appearance": {"shape": "bird", "color": "#ff4000"},
         "behavior": {"goals": [{"id": "roam", "type": "wander"}]}}


def covey(*words):
    result = subprocess.run([os.environ["COVEY_COMMAND"], *map(str, words)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result


def entity(id, components, **header):
    return {"id": id, **header, "components": components}


def object_of(key):
    return next(thing for thing in bpy.data.objects if thing.covey.key == key)


def instances_of(thing):
    """By id, the matrix and the pose's name."""
    def id_of(instance):
        return [part for part in instance.persistent_id if part != 2**31 - 1][-1]

    return {id_of(one): (TO_COVEY @ one.matrix_world @ TO_COVEY.inverted(), one.object.name)
            for one in bpy.context.evaluated_depsgraph_get().object_instances if one.is_instance and one.parent.original == thing}


def vertices_drawn_by(thing):
    """Of all its instances, or its own."""
    return np.array([TO_COVEY @ one.matrix_world @ vertex.co
                     for one in bpy.context.evaluated_depsgraph_get().object_instances
                     if (one.parent if one.is_instance else one.object).original == thing and one.object.type == "MESH"
                     for vertex in one.object.data.vertices])


def vector_of(row, names="xyz"):
    return Vector([float(row[name]) for name in names])


def rotation_of(row):
    return Quaternion(vector_of(row, ["qw", "qx", "qy", "qz"]))


def render(path, frame, width=160, samples=16):
    """Returns linear, premultiplied RGBA, by rows from the top."""
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = samples, False
    scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
    scene.render.film_transparent = True
    scene.render.image_settings.file_format, scene.render.image_settings.color_mode = "OPEN_EXR", "RGBA"
    scene.render.filepath = str(path)
    scene.frame_set(frame)
    bpy.ops.render.render(write_still=True)
    return pixels_of(path)


def pixels_of(path):
    image = bpy.data.images.load(str(path))
    pixels = np.array(image.pixels).reshape(image.size[1], image.size[0], 4)[::-1]
    bpy.data.images.remove(image)
    return pixels


class BlenderTest(unittest.TestCase):
    """Each test has an empty file, and a folder with an awkward name."""

    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="covey é#")))
        self.cache = self.folder / "shot.covey-cache"

    def scene_file(self, *entities, **settings):
        path = self.folder / "shot.covey.json"
        path.write_text(json.dumps({"format": "covey-scene", "version": 1, "settings": settings, "entities": entities}))
        return path

    def export(self, scene, *options):
        covey("export", scene, "-o", self.cache, *options)

    def open(self, scene, *options, **settings):
        self.export(scene, *options)
        self.assertEqual(bpy.ops.import_scene.covey(filepath=str(self.cache), **settings), {"FINISHED"})

    def table(self, scene, *options):
        """The CSV's rows by time and entity."""
        covey("export", scene, "-o", self.folder / "table.csv", *options)
        rows = defaultdict(lambda: defaultdict(list))
        with open(self.folder / "table.csv", encoding="utf-8") as file:
            for row in csv.DictReader(file):
                rows[float(row["time"])][row["entity"]].append(row)
        return rows

    def assert_members_match(self, table, entity, every=1):
        render = bpy.context.scene.render
        compared = 0
        for time in list(table)[::every]:
            bpy.context.scene.frame_set(round(time * render.fps / render.fps_base))
            shown = instances_of(object_of(entity + ".members"))
            self.assertEqual(sorted(shown), [int(row["index"]) for row in table[time][entity]], time)
            for row in table[time][entity]:
                place, turn, _ = shown[int(row["index"])][0].decompose()
                self.assertLess((place - vector_of(row)).length, 1e-3, row)
                for axis in (Vector((0, 0, 1)), Vector((0, 1, 0))):
                    self.assertLess((turn @ axis - rotation_of(row) @ axis).length, 5e-3, row)
                compared += 1
        self.assertGreater(compared, 0)
