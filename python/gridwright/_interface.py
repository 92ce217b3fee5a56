"""The functions and structs of engine/c/gridwright.h, which says what each does."""

import ctypes
import functools
import operator
from collections.abc import Callable, Mapping
from ctypes import c_char_p, c_float, c_int32, c_uint32, c_void_p
from typing import Any, TypeVar, get_args

from gridwright._errors import ErrorCode, GridwrightError
from gridwright._locate import find_library

INTERFACE_VERSION = 1
TICK = -1

# The type of each function's result, then those of its arguments.
Signatures = Mapping[str, tuple[Any, ...]]

_SIGNATURES: Signatures = {
    "gridwright_interface_version": (c_int32,),
    "gridwright_error": (c_char_p,),
    "gridwright_error_code": (c_int32,),
    "gridwright_game_open": (c_int32, c_char_p, c_char_p, c_int32),
    "gridwright_game_next_file": (c_char_p, c_int32),
    "gridwright_game_add_file": (c_int32, c_int32, c_char_p, c_int32),
    "gridwright_game_close": (c_int32, c_int32),
    "gridwright_game_text": (c_char_p, c_int32, c_int32),
    "gridwright_level_count": (c_int32, c_int32),
    "gridwright_level": (c_int32, c_int32, c_int32, c_void_p),
    "gridwright_level_text": (c_char_p, c_int32, c_int32, c_int32),
    "gridwright_play_open": (c_int32, c_int32, c_int32),
    "gridwright_play_close": (c_int32, c_int32),
    "gridwright_action_count": (c_int32, c_int32),
    "gridwright_action_text": (c_char_p, c_int32, c_int32, c_int32),
    "gridwright_action_is_useful": (c_int32, c_int32, c_int32),
    "gridwright_step": (c_int32, c_int32, c_int32),
    "gridwright_undo": (c_int32, c_int32),
    "gridwright_restart": (c_int32, c_int32),
    "gridwright_is_ticking": (c_int32, c_int32),
    "gridwright_save": (c_char_p, c_int32),
    "gridwright_restore": (c_int32, c_int32, c_char_p),
    "gridwright_view": (c_int32, c_int32, c_void_p),
    "gridwright_play_text": (c_char_p, c_int32, c_int32),
    "gridwright_entities": (c_int32, c_int32, c_void_p, c_int32),
    "gridwright_entity_text": (c_char_p, c_int32, c_int32, c_int32),
    "gridwright_field": (c_char_p, c_int32, c_int32, c_char_p, c_char_p),
    "gridwright_events": (c_int32, c_int32, c_void_p, c_int32),
    "gridwright_event_text": (c_char_p, c_int32, c_int32),
    "gridwright_advance": (c_int32, c_int32, c_float),
    "gridwright_draw": (c_int32, c_int32, c_int32, c_int32, c_int32, c_int32),
    "gridwright_draw_items": (c_int32, c_int32, c_void_p, c_int32),
    "gridwright_draw_points": (c_int32, c_int32, c_void_p, c_int32),
    "gridwright_sprite": (c_int32, c_int32, c_int32, c_void_p),
    "gridwright_sprite_pixels": (c_int32, c_int32, c_int32, c_void_p, c_int32),
}


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class CLevel(ctypes.Structure):
    _fields_ = (
        *_fields(c_int32, "width height minimum three_stars two_stars turn_limit"),
        *_fields(c_uint32, "seed background"),
        ("tick_seconds", c_float),
    )


class CView(ctypes.Structure):
    _fields_ = _fields(c_int32, "status actions_used turn score stars can_undo x y width height")


class CEntity(ctypes.Structure):
    _fields_ = _fields(c_int32, "entity x y")


class CEvent(ctypes.Structure):
    _fields_ = _fields(c_int32, "kind entity other from_x from_y x y")


class CItem(ctypes.Structure):
    _fields_ = (
        *_fields(c_int32, "shape sprite"),
        *_fields(c_float, "a b c d x y"),
        *_fields(c_int32, "first_point point_count"),
        ("line_width", c_float),
        ("colour", c_uint32),
        ("entity", c_int32),
    )


class CPoint(ctypes.Structure):
    _fields_ = _fields(c_float, "x y")


class CSprite(ctypes.Structure):
    _fields_ = _fields(c_int32, "width height is_smooth")


Struct = TypeVar("Struct", bound=ctypes.Structure)


def declare(loaded: ctypes.CDLL, signatures: Signatures) -> None:
    for name, (result, *arguments) in signatures.items():
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = arguments


@functools.cache
def library() -> ctypes.CDLL:
    path = find_library()
    try:
        loaded = ctypes.CDLL(str(path))
    except OSError as error:
        raise GridwrightError(f"cannot load {path}: {error}") from error
    if not all(hasattr(loaded, name) for name in _SIGNATURES) or (
        loaded.gridwright_interface_version() < INTERFACE_VERSION
    ):
        raise GridwrightError(f"{path} is from another version of Gridwright than this package")
    declare(loaded, _SIGNATURES)
    return loaded


def _error() -> GridwrightError:
    code = dict(enumerate(get_args(ErrorCode), 1)).get(-library().gridwright_error_code(), "failed")
    return GridwrightError(library().gridwright_error().decode(errors="replace"), code)


def number(result: int) -> int:
    if result >= 0:
        return result
    raise _error()


def text(result: bytes | None) -> str:
    if result is None:
        raise _error()
    return result.decode(errors="replace")


def lines(result: bytes | None) -> tuple[str, ...]:
    joined = text(result)
    return tuple(joined.split("\n")) if joined else ()


def struct(kind: type[Struct], function: Callable[..., int], *arguments: int) -> Struct:
    out = kind()
    number(function(*arguments, ctypes.byref(out)))
    return out


def structs(kind: type[Struct], function: Callable[..., int], play: int) -> list[Struct]:
    out = (kind * number(function(play, None, 0)))()
    number(function(play, out, len(out)))
    return list(out)


def int32(value: int) -> int:
    """Refuses a number that ctypes would silently wrap."""
    value = operator.index(value)
    if not -(1 << 31) <= value < 1 << 31:
        raise GridwrightError(f"{value} does not fit in 32 bits", "bad_argument")
    return value


def optional(value: int) -> int | None:
    return None if value == -1 else value
