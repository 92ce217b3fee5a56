"""One level being played."""

from collections.abc import Callable
from typing import NoReturn, get_args

from gridwright._errors import GridwrightError
from gridwright._interface import (
    TICK,
    CEntity,
    CEvent,
    CItem,
    CPoint,
    CView,
    int32,
    library,
    lines,
    number,
    optional,
    struct,
    structs,
    text,
)
from gridwright._values import (
    Action,
    Entity,
    EventKind,
    Item,
    Motion,
    Point,
    Reading,
    Rectangle,
    Shape,
    Status,
    TurnEvent,
    View,
)

STATUSES: tuple[Status, ...] = get_args(Status)
_EVENT_KINDS: dict[int, EventKind] = dict(enumerate(get_args(EventKind)))
_SHAPES: dict[int, Shape] = dict(enumerate(get_args(Shape)))
_MOTIONS: dict[int, Motion] = dict(enumerate(get_args(Motion)))


def actions_of(play: int) -> tuple[Action, ...]:
    c = library()
    return tuple(
        Action(text(c.gridwright_action_text(play, action, 0)), text(c.gridwright_action_text(play, action, 1)))
        for action in range(number(c.gridwright_action_count(play)))
    )


class Play:
    """`Game.play` starts one. `actions` are those on offer to a player."""

    _is_open = False

    def __init__(self, handle: int, is_game_open: Callable[[], bool]) -> None:
        self._c = library()
        self._handle = handle
        self._is_game_open = is_game_open  # It refers to the game, and so keeps it open.
        self._is_open = True
        self.actions = actions_of(handle)

    def step(self, action: str) -> bool:
        """This and the next three say whether the play changed."""
        return number(self._c.gridwright_step(self._handle, self._index_of(action))) == 1

    def tick(self) -> bool:
        """Time passes in a real-time game."""
        return number(self._c.gridwright_step(self._handle, TICK)) == 1

    def undo(self) -> bool:
        return number(self._c.gridwright_undo(self._handle)) == 1

    def restart(self) -> bool:
        return number(self._c.gridwright_restart(self._handle)) == 1

    def is_ticking(self) -> bool:
        """Whether a real-time game's clock should run."""
        return number(self._c.gridwright_is_ticking(self._handle)) == 1

    def is_useful(self, action: str) -> bool:
        """Whether the action is "wait", or would do something that waiting would not."""
        return number(self._c.gridwright_action_is_useful(self._handle, self._index_of(action))) == 1

    def save(self) -> str:
        return text(self._c.gridwright_save(self._handle))

    def restore(self, saved: str) -> None:
        """Raises, and changes nothing, if it was saved from another level or another version of this one."""
        number(self._c.gridwright_restore(self._handle, saved.encode()))

    def view(self) -> View:
        view = struct(CView, self._c.gridwright_view, self._handle)
        screen = Rectangle(view.x, view.y, view.width, view.height)
        return View(
            STATUSES[view.status], view.actions_used, view.turn, view.score, view.stars, view.can_undo != 0, screen
        )

    def messages(self) -> list[str]:
        """Of the latest step."""
        return list(lines(self._c.gridwright_play_text(self._handle, 0)))

    def readout(self) -> list[Reading]:
        """Health, counters, what is carried and so on."""
        return [Reading(*line.split("\t", 1)) for line in lines(self._c.gridwright_play_text(self._handle, 1))]

    def state(self) -> str:
        """The state, as a level file."""
        return text(self._c.gridwright_play_text(self._handle, 2))

    def transcript(self) -> str:
        """The actions that stand, as a transcript file."""
        return text(self._c.gridwright_play_text(self._handle, 3))

    def entities(self) -> list[Entity]:
        def about(entity: int, which: int) -> str:
            return text(self._c.gridwright_entity_text(self._handle, entity, which))

        return [
            Entity(each.entity, each.x, each.y, about(each.entity, 0), about(each.entity, 1))
            for each in structs(CEntity, self._c.gridwright_entities, self._handle)
        ]

    def components(self, entity: int) -> list[str]:
        return list(lines(self._c.gridwright_entity_text(self._handle, int32(entity), 2)))

    def field(self, entity: int, component: str, field: str) -> str:
        """By the names in level files. Text comes as it is, and any other value as JSON."""
        return text(self._c.gridwright_field(self._handle, int32(entity), component.encode(), field.encode()))

    def events(self) -> list[TurnEvent]:
        """What the latest step did, in order."""
        return [
            TurnEvent(
                kind=_EVENT_KINDS.get(event.kind, "other"),
                entity=event.entity,
                other=optional(event.other),
                from_=Point(event.from_x, event.from_y),
                to=Point(event.x, event.y),
                text=text(self._c.gridwright_event_text(self._handle, index)),
            )
            for index, event in enumerate(structs(CEvent, self._c.gridwright_events, self._handle))
        ]

    def advance(self, seconds: float) -> Motion:
        """Lets time pass for the picture alone. A step's start is shown until this is called."""
        return _MOTIONS.get(number(self._c.gridwright_advance(self._handle, seconds)), "still")

    def draw(self, cells: Rectangle | None = None) -> list[Item]:
        """What to draw of these cells, or else of the view's screen, back to front. Clip it to them."""
        number(self._c.gridwright_draw(self._handle, *map(int32, cells or self.view().screen)))
        points = [Point(each.x, each.y) for each in structs(CPoint, self._c.gridwright_draw_points, self._handle)]
        return [
            Item(
                shape=_SHAPES[item.shape],
                sprite=item.sprite,
                transform=(item.a, item.b, item.c, item.d, item.x, item.y),
                points=tuple(points[item.first_point : item.first_point + item.point_count]),
                line_width=item.line_width,
                colour=item.colour,
                entity=optional(item.entity),
            )
            for item in structs(CItem, self._c.gridwright_draw_items, self._handle)
            if item.shape in _SHAPES  # A later library may have more.
        ]

    def close(self) -> None:
        """A play is also closed when nothing refers to it."""
        # A close that failed in the collector would replace the message of an error on its way to the caller.
        if self._is_open and self._is_game_open():
            self._c.gridwright_play_close(self._handle)
        self._is_open = False

    def __del__(self) -> None:
        self.close()

    def __enter__(self) -> "Play":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a play cannot be copied or pickled; restore its save() in another")

    def _index_of(self, action: str) -> int:
        for index, offered in enumerate(self.actions):
            if offered.name == action:
                return index
        raise GridwrightError(f'the level has no action "{action}"', "bad_argument")
