"""Runs Covey's scenes, with the same result as the editor and the command, and reads them as NumPy arrays."""

from ._library import CONSTANTS, CoveyError, version
from ._world import World

__all__ = ["CONSTANTS", "CoveyError", "World"]
__version__ = version()
