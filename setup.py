"""Builds libcovey into the Python package. With COVEY_LIBRARY set, it takes the library at that path instead."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py
from wheel.bdist_wheel import bdist_wheel

# Setuptools would otherwise work in "build", which is CMake's.
WORK = Path(os.environ.get("COVEY_WHEEL_BUILD", "build-wheel"))


def built_library() -> Path:
    folder = (WORK / "cmake").resolve()
    options = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_UNITY_BUILD": "ON",
        "CMAKE_LIBRARY_OUTPUT_DIRECTORY_RELEASE": folder / "out",
        "CMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE": folder / "out",
        "COVEY_BUILD_PROGRAMS": "OFF",
        "COVEY_BUILD_TESTS": "OFF",
    }
    subprocess.run(["cmake", "-B", str(folder), *(f"-D{name}={value}" for name, value in options.items())], check=True)
    subprocess.run(["cmake", "--build", str(folder), "--config", "Release", "-j", str(os.cpu_count())], check=True)
    return next(file for file in (folder / "out").iterdir() if file.suffix in (".so", ".dylib", ".dll"))


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        package = Path(self.build_lib, "covey")
        library = Path(os.environ.get("COVEY_LIBRARY") or built_library())
        shutil.copy(library, package / f"libcovey{library.suffix}")
        shutil.copy("core/api/include/covey.h", package)


class BinaryDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    """The library is called through ctypes, so it depends on the platform alone."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


WORK.mkdir(exist_ok=True)
setup(
    version=re.findall(r"project\(Covey VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    distclass=BinaryDistribution,
    cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": str(WORK)}, "egg_info": {"egg_base": str(WORK)}},
)
