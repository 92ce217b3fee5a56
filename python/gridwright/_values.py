"""What a game and its plays give. Lengths are in cells, from the board's top left corner."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["playing", "won", "lost"]
EventKind = Literal["moved", "created", "removed", "changed", "blocked", "hurt", "teleported", "picked_up", "other"]
Shape = Literal["sprite", "triangles", "line"]
# Whether the picture will change: "stepping" while the latest step is shown, "looping" if only sprites animate.
Motion = Literal["still", "stepping", "looping"]


class Point(NamedTuple):
    x: float
    y: float


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Level:
    name: str
    message: str  # Several have a line each.
    chapter: str
    goal: str  # What wins it and what loses it, in words.
    fingerprint: str  # Changes with the board and the rules.
    solution: tuple[str, ...]  # Names of actions. Empty if the export has none.
    width: int
    height: int
    minimum: int | None
    three_stars: int | None  # The most actions that earn them.
    two_stars: int | None
    turn_limit: int | None
    seed: int
    background: int  # 0xRRGGBBAA, or 0 if the art names none.
    tick_seconds: float  # In a real-time game, the time from one `tick` to the next. Else 0.


@dataclass(frozen=True)
class Sprite:
    width: int
    height: int
    is_smooth: bool  # If not, scale it without filtering.
    pixels: bytes  # Red, green, blue and alpha, by rows from the top.


@dataclass(frozen=True)
class Action:
    name: str
    key: str  # The one that the rules give it, or empty.


@dataclass(frozen=True)
class View:
    status: Status
    actions_used: int
    turn: int
    score: int
    stars: int  # Of a win that can be held against the thresholds. Else 0.
    can_undo: bool
    screen: Rectangle  # The cells that a player should see.


@dataclass(frozen=True)
class Reading:
    name: str
    value: str


@dataclass(frozen=True)
class Entity:
    entity: int  # It keeps this number while it lives.
    x: int  # -1 if it is not on the board, as is `y`.
    y: int
    kind: str  # Its appearance, such as "box".
    id: str  # The designer's, or empty.


@dataclass(frozen=True)
class TurnEvent:
    kind: EventKind
    entity: int
    other: int | None  # What blocked it, hurt it or was picked up.
    from_: Point
    to: Point
    text: str  # The entity's kind; for "changed" the component and field; for "other" a verb.


@dataclass(frozen=True)
class Item:
    shape: Shape
    sprite: int  # For `Game.sprite`, or -1.
    # (a, b, c, d, x, y): a sprite's point (u, v), each from 0 to 1, goes to (a u + c v + x, b u + d v + y).
    transform: tuple[float, float, float, float, float, float]
    points: tuple[Point, ...]  # Three for each triangle, or those that a line goes through.
    line_width: float
    colour: int  # 0xRRGGBBAA. A sprite is multiplied by it.
    entity: int | None
