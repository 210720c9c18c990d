"""libcovey through ctypes. Its calls, structs and constants are read from covey.h, so that the two cannot differ."""

import ctypes
import re
from pathlib import Path
from typing import Any

import numpy as np

_FOLDER = Path(__file__).parent
_HEADER = re.sub(r"/\*.*?\*/", "", (_FOLDER / "covey.h").read_text(encoding="utf-8"), flags=re.DOTALL)
_LIBRARY = ctypes.CDLL(str(next(_FOLDER.glob("libcovey.*"))))
_NUMBERS: dict[str, Any] = {
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "int32_t": ctypes.c_int32,
    "int64_t": ctypes.c_int64,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
}

CONSTANTS = {name: int(value) for name, value in re.findall(r"\bCOVEY_(\w+) = (\d+)", _HEADER)}
"""The header's constants without their prefix, such as "HIT_MEMBER"."""
STRUCTS: dict[str, "np.dtype[np.void]"] = {}
"""By their names without the prefix. A pointer is an address."""
TEXT_FIELDS: dict[str, list[str]] = {}


class CoveyError(Exception):
    """A call has failed, and has changed nothing. `status` is one of the ERROR_ constants."""

    def __init__(self, message: str, status: int = CONSTANTS["ERROR_ARGUMENT"]) -> None:
        super().__init__(message)
        self.status = status


def _type_of_field(kind: str) -> Any:
    return np.uintp if "*" in kind else _NUMBERS.get(kind) or STRUCTS[kind.removeprefix("covey_")]


def _type_of_parameter(parameter: str) -> Any:
    return ctypes.c_void_p if re.search(r"[*\[]", parameter) else _NUMBERS[parameter.split()[0]]


def _declare() -> None:
    # This passes over covey_host, whose fields are functions.
    for name, body in re.findall(r"typedef struct covey_(\w+) \{([^}(]*)\}", _HEADER):
        fields = re.findall(r"\s*(.+?) (\w+)(?:\[(\d+)\])?;", body)
        layout = [(field, _type_of_field(kind), (int(count),) if count else ()) for kind, field, count in fields]
        STRUCTS[name] = np.dtype(layout, align=True)
        TEXT_FIELDS[name] = [field for kind, field, _ in fields if kind == "const char*"]
    results = {"covey_status": ctypes.c_int32, "const char*": ctypes.c_char_p, "void": None}
    for result, name, parameters in re.findall(r"^COVEY_API (.+?) (covey_\w+)\(([^)]*)\)", _HEADER, re.MULTILINE):
        function = getattr(_LIBRARY, name)
        function.restype = results[result]
        function.argtypes = [_type_of_parameter(one) for one in parameters.split(",") if one != "void"]


_declare()


def _for_ctypes(argument: Any, kind: Any) -> Any:
    if isinstance(argument, str):
        if "\0" in argument:
            raise CoveyError(f"a text cannot have a zero in it: {argument!r}")
        return argument.encode()
    if kind is ctypes.c_void_p and isinstance(argument, int):
        raise TypeError(f"expected a text, but found {argument}")
    # Left to ctypes, an index that is out of range would wrap round to another member's.
    if kind in (ctypes.c_uint32, ctypes.c_int32) and kind(argument).value != argument:
        raise CoveyError(f"{argument} is out of range")
    return argument.ctypes if isinstance(argument, np.ndarray) else argument


def call(name: str, *arguments: Any) -> None:
    """Calls covey_NAME. A str goes as UTF-8, and an array as its address."""
    function = getattr(_LIBRARY, f"covey_{name}")
    if status := function(*map(_for_ctypes, arguments, function.argtypes)):
        raise CoveyError(_LIBRARY.covey_last_error().decode(errors="replace"), status)


def text_at(address: int) -> str:
    return ctypes.string_at(int(address)).decode()


def version() -> str:
    return str(_LIBRARY.covey_version().decode())
