"""Opens Covey's motion caches in Blender, and sends a set and a camera to Covey.

A cache becomes a collection, here called a shot. Its objects play point caches (PC2) through Blender's own modifiers, so
a saved file renders with no add-on and no Python. This code runs only to make and renew them.
"""

from . import interface, properties, watcher

bl_info = {
    "name": "Covey",
    "description": "Opens Covey's motion caches, and sends a set and a camera to Covey",
    "author": "The Covey project",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "File > Import and Export, and the Covey tab of the 3D Viewport's sidebar",
    "category": "Import-Export",
}


def register() -> None:
    properties.register()
    interface.register()
    watcher.register()


def unregister() -> None:
    watcher.unregister()
    interface.unregister()
    properties.unregister()
