"""One level as an agent plays it: a play of gridwright.h, with what python/native/training.cpp adds."""

import ctypes
import functools
import json
import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from ctypes import c_char_p, c_int32, c_int64, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from gridwright._errors import GridwrightError, GridwrightWarning
from gridwright._interface import TICK, CLevel, Signatures, declare, library, struct, text
from gridwright._interface import number as checked
from gridwright._locate import find_library
from gridwright._play import actions_of

LevelSource = str | os.PathLike[str] | Mapping[str, Any]

_TRAINING_VERSION = 1
_SIGNATURES: Signatures = {
    "gridwright_training_open": (c_int32, c_void_p, c_char_p, c_char_p, c_int64, c_char_p, c_void_p, c_void_p),
    "gridwright_training_close": (None, c_void_p),
    "gridwright_training_describe": (c_char_p, c_void_p),
    "gridwright_training_planes": (ctypes.POINTER(ctypes.c_uint8), c_void_p),
    "gridwright_training_reset": (c_int32, c_void_p, c_uint32),
    "gridwright_training_observe": (c_int32, c_void_p, c_int32),
    "gridwright_training_mask": (c_int32, c_void_p, c_void_p),
    "gridwright_training_picture": (c_int32, c_void_p, c_char_p, c_char_p, c_int32, c_void_p),
}


class Report(ctypes.Structure):
    _fields_ = (
        ("reward", ctypes.c_double),
        ("score", c_int64),
        ("status", c_int32),
        ("stars", c_int32),
        ("actions_used", c_int32),
        ("rejected", c_int32),
    )


@functools.cache
def _training_library() -> ctypes.CDLL:
    c = library()
    if not hasattr(c, "gridwright_training_version"):
        raise GridwrightError(f"{find_library()} is only the runtime, and the environment needs libgridwright_env.so")
    if c.gridwright_training_version() != _TRAINING_VERSION:
        raise GridwrightError(f"{find_library()} is from another version of Gridwright than this package")
    declare(c, _SIGNATURES)
    return c


class Session:
    """For one thread at a time. The engine keeps `report` up to date, and is freed with this object.

    `level` may be another session, for another level of the file that it has read.
    """

    _training: int | None = None

    def __init__(self, level: "LevelSource | Session", number: int, channels: Sequence[str]) -> None:
        self._c = c = _training_library()
        self.report = Report()
        source: tuple[int | None, bytes | None, bytes | None]
        if isinstance(level, Session):
            source = (level._training, None, None)
        elif isinstance(level, Mapping):
            source = (None, None, json.dumps(dict(level)).encode())
        else:
            source = (None, os.fsencode(level), None)
        names, report, opened = json.dumps(list(channels)).encode(), ctypes.byref(self.report), c_void_p()
        game = checked(c.gridwright_training_open(*source, operator.index(number), names, report, ctypes.byref(opened)))
        self._training = opened.value
        facts = json.loads(text(c.gridwright_training_describe(self._training)))
        if not isinstance(level, Session):
            for warning in facts["warnings"]:
                warnings.warn(warning, GridwrightWarning, stacklevel=3)
        self.rule_channels: tuple[str, ...] = tuple(facts["channels"])

        about = struct(CLevel, c.gridwright_level, game, 0)
        self.size: tuple[int, int] = (about.height, about.width)
        self.own_seed: int = about.seed
        self.reset(self.own_seed)
        self.actions = tuple(action.name for action in actions_of(self._play))
        self._inputs = list(range(len(self.actions)))
        # An agent has no clock, so it must be able to wait for one.
        if about.tick_seconds and "wait" not in self.actions:
            self.actions += ("wait",)
            self._inputs.append(TICK)

        self._mask = np.zeros(len(self.actions), np.int8)
        self._mask_address = self._mask.ctypes.data
        self._grid: NDArray[np.uint8] = np.zeros((*self.size, 0), np.uint8)
        if channels:
            planes = c.gridwright_training_planes(self._training)
            self._grid = np.ctypeslib.as_array(planes, (*self.size, len(channels)))

    def __del__(self) -> None:
        if self._training:
            self._c.gridwright_training_close(self._training)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an environment cannot be copied or pickled; make another from its state()")

    def reset(self, seed: int) -> None:
        self._play = checked(self._c.gridwright_training_reset(self._training, seed))

    def step(self, action: int) -> None:
        has_changed = checked(self._c.gridwright_step(self._play, self._inputs[action]))
        checked(self._c.gridwright_training_observe(self._training, has_changed))

    def mask(self) -> NDArray[np.int8]:
        checked(self._c.gridwright_training_mask(self._training, self._mask_address))
        return self._mask.copy()

    def grid(self) -> NDArray[np.uint8]:
        return self._grid.copy()

    def picture(self, textures: tuple[Path | None, Path | None], cell_size: int) -> NDArray[np.uint8]:
        """`textures` are the map that the user chose, and the bundled one."""
        chosen, usual = (None if path is None else os.fsencode(path) for path in textures)
        pixels = np.empty((self.size[0] * cell_size, self.size[1] * cell_size, 3), np.uint8)
        checked(self._c.gridwright_training_picture(self._training, chosen, usual, cell_size, pixels.ctypes.data))
        return pixels

    def state(self) -> dict[str, Any]:
        return dict(json.loads(text(self._c.gridwright_play_text(self._play, 2))))

    def transcript(self) -> dict[str, Any]:
        return dict(json.loads(text(self._c.gridwright_play_text(self._play, 3))))
