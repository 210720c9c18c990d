"""In Blender, installs the add-on from its zip, and runs tests: blender --background --python run.py -- MODULE[.CASE]"""

import os
import sys
import unittest
from pathlib import Path

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))
bpy.ops.preferences.addon_install(filepath=str(Path(os.environ["COVEY_COMMAND"]).parents[1] / "share/covey/covey_blender.zip"))
bpy.ops.preferences.addon_enable(module="covey_blender")
tests = unittest.defaultTestLoader.loadTestsFromName(sys.argv[-1])
if not unittest.TextTestRunner(verbosity=2).run(tests).wasSuccessful() or not tests.countTestCases():
    raise RuntimeError("the tests failed")
