"""Turns the meshes that a cache carries into poses and materials, by way of Blender's glTF importer."""

import hashlib
import struct
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from . import materials, versions
from .cache_file import CoveyError
from .glb import json_of

#: A material's custom property, which tells how it was when it was imported.
FINGERPRINT = "covey_fingerprint"


@dataclass
class Look:
    #: Of members: a collection with the pose at rest, and then as many for each clip.
    poses: Any = None
    clips: list[str] = field(default_factory=list)
    stands: bool = False
    #: Of cloth and particles.
    material: Any = None
    #: Of particles: a card's width and height beside a particle's size, and the seconds by which it is stretched.
    card_size: tuple[float, float] = (1, 1)
    stretch: float = 0


def new_pose_collection(name: str) -> Any:
    """It is in no scene. Geometry nodes order its children by name, so each of those begins with its number."""
    return bpy.data.collections.new(f"{name} poses")


def pose_name(number: int, name: str) -> str:
    return f"{number:05} {name}"


def discard_poses(poses: Any) -> None:
    """Unless something still uses them."""
    if poses and poses.users == 0:
        things = list(poses.all_objects)
        bpy.data.batch_remove({poses, *poses.children, *things, *(thing.data for thing in things)})


def take_shape_keys(thing: Any) -> list[Any]:
    """Removes them from an imported object's mesh, and returns the vertices of each. The first is at rest."""
    keys = thing.data.shape_keys
    shapes = []
    for source in [key.data for key in keys.key_blocks] if keys else [thing.data.vertices]:
        shapes.append(np.empty((len(source), 3), np.float32))
        source.foreach_get("co", shapes[-1].ravel())
    thing.shape_key_clear()
    return shapes


def posed_look(thing: Any, shapes: list[Any], name: str) -> Look:
    matrix = np.array(thing.matrix_basis, np.float32)
    poses = new_pose_collection(name)
    for number, shape in enumerate(shapes):
        mesh = thing.data.copy()
        mesh.name = pose_name(number, name)
        mesh.vertices.foreach_set("co", (shape @ matrix[:3, :3].T + matrix[:3, 3]).ravel())
        mesh.update()
        poses.objects.link(bpy.data.objects.new(mesh.name, mesh))
    return Look(poses, list(thing.get("clips", [])), bool(thing["stands"]))


def kept_or_new(material: Any, known: dict[str, Any]) -> Any:
    """The material that this one was imported as before, with whatever the user has made of it, if Covey has not changed it."""
    state = [material.name.split(".")[0], material.get("tintsColor"), material.get("tintsEmission"), material.use_backface_culling,
             [(link.from_node.type, link.from_socket.name, link.to_node.type, link.to_socket.name) for link in material.node_tree.links]]
    for node in material.node_tree.nodes:
        state += [np.array(one.default_value).tolist() for one in node.inputs if hasattr(one, "default_value")]
        if (image := getattr(node, "image", None)) and image.packed_file:
            state += [hashlib.sha256(image.packed_file.data).hexdigest(), node.extension, node.interpolation]
    material[FINGERPRINT] = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
    return known.setdefault(material[FINGERPRINT], material)


def stand_in_look(name: str) -> Look:
    """For members whose meshes are missing: a dart of half a meter."""
    mesh = bpy.data.meshes.new(pose_name(0, name))
    mesh.from_pydata([(0, -0.25, 0), (-0.15, 0.25, 0), (0.15, 0.25, 0), (0, 0.25, 0.12)], [], [(0, 1, 2), (0, 3, 1), (0, 2, 3), (1, 3, 2)])
    poses = new_pose_collection(name)
    poses.objects.link(bpy.data.objects.new(mesh.name, mesh))
    return Look(poses)


def sprite_look(thing: Any, name: str) -> Look:
    image = next((node.image for node in thing.data.materials[0].node_tree.nodes if node.type == "TEX_IMAGE"), None)
    columns, rows = thing["sheetColumns"], thing["sheetRows"]
    across, down = image.size if image else (1, 1)
    # The importer has stood the card up along Z.
    width, _, height = (2 * abs(part) for part in thing.data.vertices[0].co)
    return Look(material=materials.sprite_material(name, image, thing["blend"], columns, rows),
                card_size=(width, height * down / across * columns / rows), stretch=thing["stretch"])


def import_glb(glb: bytes) -> None:
    """It leaves the selection as it was."""
    try:
        if "nodes" not in json_of(glb):
            return
    except (ValueError, struct.error) as error:
        raise CoveyError("The .glb beside the cache is damaged; copy it again, or export the cache again") from error
    layer = bpy.context.view_layer
    selected, active = [thing for thing in layer.objects if thing and thing.select_get()], layer.objects.active
    versions.prepare_gltf()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "meshes.glb")
        path.write_bytes(glb)
        try:
            bpy.ops.import_scene.gltf(filepath=str(path))
        except RuntimeError as error:
            raise CoveyError(f"The meshes beside the cache cannot be imported: {str(error).strip().splitlines()[-1]}") from error
    for thing in selected:
        thing.select_set(True)
    layer.objects.active = active


def looks_of(glb: bytes, names: dict[str, str], known_materials: list[Any]) -> dict[str, Look]:
    """For the subjects that have these keys. A known material stays in use where Covey has not changed it."""
    kinds = (bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.images)
    before = [set(kind) for kind in kinds]
    import_glb(glb)
    imported = set(bpy.data.objects) - before[0]
    known = {material[FINGERPRINT]: material for material in known_materials if material and FINGERPRINT in material}
    for material in set(bpy.data.materials) - before[2]:
        if (kept := kept_or_new(material, known)) == material:
            materials.tint(material)
        else:
            material.user_remap(kept)

    shapes = {mesh: take_shape_keys(thing) for mesh, thing in {thing.data: thing for thing in imported}.items()}
    looks: dict[str, Look] = {}
    shared: dict[Any, Look] = {}
    for track, thing in sorted({f"{thing.get('entity')}.{thing.get('kind')}": thing for thing in imported}.items()):
        if (name := names.get(track)) is None:
            continue
        if thing["kind"] == "particles":
            looks[track] = sprite_look(thing, name)
            looks[track].material = kept_or_new(looks[track].material, known)
        elif thing["kind"] == "cloth":
            looks[track] = Look(material=thing.data.materials[0])
        else:
            key = (thing.data, thing.matrix_basis.copy().freeze(), bool(thing["stands"]))
            if key not in shared:
                shared[key] = posed_look(thing, shapes[thing.data], name)
            looks[track] = shared[key]

    bpy.data.batch_remove(imported)
    wanted = {look.material for look in looks.values()}
    for kind, old in zip(kinds[1:], before[1:]):
        bpy.data.batch_remove([block for block in set(kind) - old - wanted if block.users == 0])
    return looks
