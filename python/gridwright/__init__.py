"""Gridwright's engine: `Game` plays an export, and `GridwrightEnv` offers any level as a Gymnasium environment."""

import importlib.util
from typing import TYPE_CHECKING

from gridwright._channels import DEFAULT_CHANNELS
from gridwright._errors import ErrorCode, GridwrightError, GridwrightWarning
from gridwright._game import Game, ReadFile
from gridwright._play import Play
from gridwright._values import (
    Action,
    Entity,
    EventKind,
    Item,
    Level,
    Motion,
    Point,
    Reading,
    Rectangle,
    Shape,
    Sprite,
    Status,
    TurnEvent,
    View,
)

__all__ = [
    "DEFAULT_CHANNELS",
    "Action",
    "Entity",
    "ErrorCode",
    "EventKind",
    "Game",
    "GridwrightError",
    "GridwrightWarning",
    "Item",
    "Level",
    "Motion",
    "Play",
    "Point",
    "ReadFile",
    "Reading",
    "Rectangle",
    "Shape",
    "Sprite",
    "Status",
    "TurnEvent",
    "View",
]

if TYPE_CHECKING or importlib.util.find_spec("gymnasium"):
    from gridwright._environment import ACTIONS, GridwrightEnv
    from gridwright._registration import register

    __all__ += ["ACTIONS", "GridwrightEnv"]
    register()
else:

    def __getattr__(name: str) -> object:
        if name in ("ACTIONS", "GridwrightEnv"):
            raise ModuleNotFoundError(f"gridwright.{name} needs the package gymnasium", name="gymnasium")
        raise AttributeError(f"module 'gridwright' has no attribute {name!r}")
