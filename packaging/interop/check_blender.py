"""In Blender, imports STEM.glb, holds it against STEM.csv and renders STEM.png. The bake has 24 frames a second.

blender --background --python check_blender.py -- STEM
"""

import importlib
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from agent_table import Comparison, Vector, sampled_moments

bpy: Any = importlib.import_module("bpy")
# Blender 3.4's glTF add-on uses a name that Debian's NumPy has dropped.
setattr(importlib.import_module("numpy"), "bool", bool)

FPS = 24


def from_blender(vector: Any) -> Vector:
    return (vector[0], vector[2], -vector[1])


def vertices_of(thing: Any) -> list[Vector]:
    """A member that has a skeleton has its meshes below it."""
    parts = [part.evaluated_get(bpy.context.evaluated_depsgraph_get()) for part in (thing, *thing.children_recursive) if part.type == "MESH"]
    return [from_blender(vertex.co) for part in parts for vertex in part.data.vertices]


def compare(stem: str) -> str:
    members = {(thing["entity"], thing["index"]): thing for thing in bpy.data.objects if "index" in thing}
    comparison = Comparison()
    shapes: dict[str, set[tuple[Vector, ...]]] = {}
    for time, rows in sampled_moments(stem + ".csv").items():
        bpy.context.scene.frame_set(round(time * FPS))
        for row in rows:
            thing = members[row.entity, row.index]
            place = thing.matrix_world
            assert place.to_scale().length > 0, f"{thing.name} is alive at {time} s, and scaled to nothing"
            comparison.add(row, from_blender(place.translation), from_blender(-place.col[1]), from_blender(place.col[2]))
            if row.clip:
                shapes.setdefault(row.entity, set()).add(tuple(vertices_of(thing)))
        living = {(row.entity, row.index) for row in rows}
        for key, thing in members.items():
            if key not in living and any(key[0] == entity for entity, _ in living):
                assert thing.matrix_world.to_scale().length == 0, f"{thing.name} is seen at {time} s, and not alive"
    for entity, seen in shapes.items():
        assert len(seen) > 1, f"{entity} is frozen"
    return f"{comparison.verdict()}; {sum(map(len, shapes.values()))} poses"


def render(path: str) -> None:
    scene = bpy.context.scene
    scene.camera = next(thing for thing in bpy.data.objects if thing.type == "CAMERA")
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.1, 0.13, 0.22)
    scene.view_settings.view_transform = "Standard"
    # Cycles needs no display.
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 8
    scene.cycles.use_denoising = False
    scene.render.resolution_x, scene.render.resolution_y = 960, 540
    scene.render.filepath = path
    scene.frame_set(4 * FPS)
    bpy.ops.render.render(write_still=True)


def main() -> None:
    stem = sys.argv[-1]
    for thing in list(bpy.data.objects):
        bpy.data.objects.remove(thing)
    bpy.context.scene.render.fps = FPS
    bpy.ops.import_scene.gltf(filepath=stem + ".glb")
    print(f"{Path(stem).name}: in Blender, {compare(stem)}")
    render(stem + ".png")


main()
