"""One level in the engine, through python/native/c_interface.cpp."""

import ctypes
import functools
import json
import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from ctypes import c_bool, c_char_p, c_int, c_int64, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from gridwright._locate import GridwrightError, find_library

LevelSource = str | os.PathLike[str] | Mapping[str, Any]

_INTERFACE_VERSION = 5
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "text": (c_char_p, []),
    "open": (c_void_p, [c_char_p, c_int64, c_char_p, c_char_p, c_void_p]),
    "open_sibling": (c_void_p, [c_void_p, c_int64, c_char_p, c_void_p]),
    "close": (None, [c_void_p]),
    "grid": (ctypes.POINTER(ctypes.c_uint8), [c_void_p]),
    "reset": (c_bool, [c_void_p, c_uint32]),
    "step": (c_bool, [c_void_p, c_int]),
    "mask": (c_bool, [c_void_p, c_void_p]),
    "draw": (c_bool, [c_void_p, c_char_p, c_char_p, c_int, c_void_p]),
    "describe": (c_bool, [c_void_p]),
    "state": (c_bool, [c_void_p]),
    "transcript": (c_bool, [c_void_p]),
}


class GridwrightWarning(UserWarning):
    """Something that reading another tool's file dropped, moved or guessed."""


class Report(ctypes.Structure):
    _fields_ = (
        ("reward", ctypes.c_double),
        ("score", c_int64),
        ("status", ctypes.c_int32),
        ("stars", ctypes.c_int32),
        ("actions_used", ctypes.c_int32),
        ("rejected", ctypes.c_int32),
    )


@functools.cache
def _load_library() -> ctypes.CDLL:
    path = find_library()
    try:
        library = ctypes.CDLL(str(path))
        version = library.gridwright_interface_version()
    except (OSError, AttributeError) as error:
        raise GridwrightError(f"cannot load {path}: {error}") from error
    if version != _INTERFACE_VERSION:
        raise GridwrightError(f"{path} is from another version of Gridwright than this package")
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, f"gridwright_{name}")
        function.restype = result
        function.argtypes = arguments
    return library


class Session:
    """For one thread at a time. The engine keeps `report` up to date, and is freed with this object.

    `level` may be another session, for another level of the file that it has read.
    """

    _handle: int | None = None

    def __init__(self, level: "LevelSource | Session", number: int, channels: Sequence[str]) -> None:
        self._library = _load_library()
        self.report = Report()
        number = operator.index(number)
        names, report = json.dumps(list(channels)).encode(), ctypes.addressof(self.report)
        if isinstance(level, Session):
            self._handle = self._library.gridwright_open_sibling(level._handle, number, names, report)
        elif isinstance(level, Mapping):
            self._handle = self._library.gridwright_open(None, number, json.dumps(dict(level)).encode(), names, report)
        else:
            self._handle = self._library.gridwright_open(os.fsencode(level), number, None, names, report)
        if not self._handle:
            self._fail()
        facts = self._ask(self._library.gridwright_describe)
        if not isinstance(level, Session):
            for warning in facts["warnings"]:
                warnings.warn(warning, GridwrightWarning, stacklevel=3)
        self.size: tuple[int, int] = (facts["height"], facts["width"])
        self.own_seed: int = facts["seed"]
        self.actions: tuple[str, ...] = tuple(facts["actions"])
        self.rule_channels: tuple[str, ...] = tuple(facts["rule_channels"])
        self._mask = np.zeros(len(self.actions), np.int8)
        self._mask_address = self._mask.ctypes.data
        self._grid: NDArray[np.uint8] = np.zeros((*self.size, 0), np.uint8)
        if channels:
            self._grid = np.ctypeslib.as_array(self._library.gridwright_grid(self._handle), (*self.size, len(channels)))

    def __del__(self) -> None:
        if self._handle:
            self._library.gridwright_close(self._handle)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an environment cannot be copied or pickled; make another from its state()")

    def reset(self, seed: int) -> None:
        if not self._library.gridwright_reset(self._handle, seed):
            self._fail()

    def step(self, action: int) -> None:
        if not self._library.gridwright_step(self._handle, action):
            self._fail()

    def mask(self) -> NDArray[np.int8]:
        if not self._library.gridwright_mask(self._handle, self._mask_address):
            self._fail()
        return self._mask.copy()

    def grid(self) -> NDArray[np.uint8]:
        return self._grid.copy()

    def picture(self, textures: tuple[Path | None, Path | None], cell_size: int) -> NDArray[np.uint8]:
        """`textures` are the map that the user chose, and the bundled one."""
        chosen, usual = (None if path is None else os.fsencode(path) for path in textures)
        pixels = np.empty((self.size[0] * cell_size, self.size[1] * cell_size, 3), np.uint8)
        if not self._library.gridwright_draw(self._handle, chosen, usual, cell_size, pixels.ctypes.data):
            self._fail()
        return pixels

    def state(self) -> dict[str, Any]:
        return self._ask(self._library.gridwright_state)

    def transcript(self) -> dict[str, Any]:
        return self._ask(self._library.gridwright_transcript)

    def _ask(self, function: Any) -> dict[str, Any]:
        if not function(self._handle):
            self._fail()
        return dict(json.loads(self._library.gridwright_text()))

    def _fail(self) -> NoReturn:
        raise GridwrightError(self._library.gridwright_text().decode(errors="replace"))
