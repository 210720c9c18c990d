"""Samples a model of the user's into the poses that members show."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from . import versions
from .looks import new_pose_collection, pose_name

POSES_PER_CLIP = 32
#: Words in the names of clips and actions, by the way of moving. The last is for standing still.
GAITS = [["walk", "trot"], ["run", "gallop", "sprint"], ["fly", "flap", "beat", "glide", "swim", "bend"], ["idle", "stand", "perch"]]


def animated_part_of(model: Any) -> Any:
    """What the model's actions play on: its armature, or else whatever of it has an action."""
    things = [model, *model.children_recursive]
    armatures = [thing for thing in things if thing.type == "ARMATURE"] + [thing.find_armature() for thing in things]
    shape_keys = [thing.data.shape_keys for thing in things if thing.type == "MESH"]
    playing = [one for one in shape_keys + things if one and one.animation_data and one.animation_data.action]
    return next((one for one in armatures + playing if one), None)


def action_for(model: Any, clip: str) -> Any:
    """Of the model's own actions, the one that suits the clip by its name. A model with only one plays that whenever it moves."""
    part = animated_part_of(model)
    animation = part and part.animation_data
    if not animation:
        return None
    own = [strip.action for track in animation.nla_tracks for strip in track.strips if strip.action]
    if animation.action:
        own.insert(0, animation.action)
    name = clip.rpartition("|")[2].lower()
    gait: list[str] = next((words for words in GAITS if any(word in name for word in words)), [])
    is_still = gait == GAITS[-1]
    other_ways = [] if is_still else [word for words in GAITS[:-1] for word in words]
    for word in (name, *gait, *other_ways):
        if named := [action for action in own if word in action.name.lower()]:
            return min(named, key=lambda action: len(action.name))
    return own[0] if len(set(own)) == 1 and not is_still else None


def box_of(things: list[Any]) -> tuple[Any, Any]:
    """The corners of the box round some mesh objects that have no parents."""
    points = []
    for thing in things:
        own = np.empty(3 * len(thing.data.vertices), np.float32)
        thing.data.vertices.foreach_get("co", own)
        matrix = np.array(thing.matrix_basis)
        points.append(own.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])
    joined = np.concatenate(points + [np.empty((0, 3))])
    return (Vector(joined.min(axis=0)), Vector(joined.max(axis=0))) if len(joined) else (Vector(), Vector())


def placement_of(settings: Any, rest: list[Any]) -> Any:
    """Takes the model, about its own origin, to where Covey's mesh is. A walker's feet stay on the ground."""
    if not settings.poses or not settings.poses.objects:
        return Matrix()
    low, high = box_of([min(settings.poses.objects, key=lambda pose: str(pose.name))])
    if not settings.fits_model:
        return Matrix.Translation((0, 0, low.z if settings.stands else 0))
    own_low, own_high = box_of(rest)
    size, own_size = high - low, own_high - own_low
    scale = size.z / max(own_size.z, 1e-9) if settings.stands else max(size) / max(*own_size, 1e-9)
    return Matrix.Translation((low + high) / 2) @ Matrix.Scale(scale, 4) @ Matrix.Translation((own_low + own_high) / -2)


class Sampler:
    """Poses a model in a scene of its own, so that it need not be visible, and nothing else is evaluated."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.part = animated_part_of(model)
        self.scene = bpy.data.scenes.new("Covey poses")
        self.things = [model, *model.children_recursive]
        for thing in self.things:
            self.scene.collection.objects.link(thing)
        # Parts that are hidden from the render are left out, unless the whole model is.
        meshes = [thing for thing in self.things if thing.type == "MESH"]
        self.meshes = [thing for thing in meshes if not thing.hide_render] or meshes
        # Blender does not pose what is disabled in viewports.
        self.disabled = [thing for thing in self.things if thing.hide_viewport]
        for thing in self.disabled:
            thing.hide_viewport = False
        animation = self.part and self.part.animation_data
        self.action = animation.action if animation else None
        self.slot = versions.slot_of(animation)
        self.origin = model.matrix_world.translation.copy()

    def close(self) -> None:
        if self.part:
            versions.play(self.part, self.action, self.slot)
        for thing in self.disabled:
            thing.hide_viewport = True
        bpy.data.scenes.remove(self.scene)

    def sample(self, action: Any, phase: float) -> list[tuple[Any, Any]]:
        """Each of its meshes, with where that is about the model's origin."""
        if self.part:
            versions.play(self.part, action or self.action)
        first, last = (action or self.action).frame_range if action or self.action else (0, 0)
        frame, fraction = divmod(first + (last - first) * phase * bool(action), 1)
        self.scene.frame_set(int(frame), subframe=fraction)
        graph = self.scene.view_layers[0].depsgraph
        posed = [thing.evaluated_get(graph) for thing in self.meshes]
        return [(bpy.data.meshes.new_from_object(thing, preserve_all_data_layers=True, depsgraph=graph),
                 Matrix.Translation(-self.origin) @ thing.matrix_world) for thing in posed]


def poses_of_model(settings: Any, name: str) -> Any:
    """A collection with a child for each pose. `settings` are those of the members' object."""
    wanted = [(None, 0.0)] + [(clip.action, (step + 0.5) / POSES_PER_CLIP if clip.action else 0)
                              for clip in settings.clips for step in range(POSES_PER_CLIP)]
    sampler = Sampler(settings.model)
    try:
        samples = {key: sampler.sample(*key) for key in dict.fromkeys(wanted)}
    finally:
        sampler.close()
    poses = new_pose_collection(name)
    placement = None
    for number, key in enumerate(wanted):
        pose = bpy.data.collections.new(pose_name(number, name))
        poses.children.link(pose)
        for mesh, matrix in samples[key]:
            thing = bpy.data.objects.new(pose.name, mesh)
            thing.matrix_basis = matrix
            pose.objects.link(thing)
        placement = placement or placement_of(settings, list(pose.objects))
        for thing in pose.objects:
            thing.matrix_basis = placement @ thing.matrix_basis
    return poses
