"""An exported pack or level."""

import ctypes
import os
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from gridwright._interface import CLevel, CSprite, int32, library, lines, number, optional, struct, text
from gridwright._play import Play
from gridwright._values import Level, Sprite

# Gives one of an export's files by its name, such as "pack.json" or "atlas/atlas.png".
ReadFile = Callable[[str], bytes]


class Game:
    """`Game.open` loads one. With its plays, it is for one thread at a time."""

    _is_open = False

    def __init__(self, handle: int) -> None:
        self._c = c = library()
        self._handle = handle
        self.name = text(c.gridwright_game_text(handle, 0))
        self.author = text(c.gridwright_game_text(handle, 1))
        self.ending = lines(c.gridwright_game_text(handle, 2))
        self.level_count = number(c.gridwright_level_count(handle))
        self._is_open = True

    @classmethod
    def open(cls, read: ReadFile | str | os.PathLike[str], entry: str = "pack.json") -> "Game":
        """Loads an export from a folder, or through a function. `entry` is a pack's index, or one level's file."""

        def bytes_of(name: str) -> bytes:
            return bytes(read(name)) if callable(read) else Path(read, name).read_bytes()

        c = library()
        file = bytes_of(entry)
        handle = number(c.gridwright_game_open(entry.encode(errors="replace"), file, int32(len(file))))
        folder = entry[: entry.rfind("/") + 1]
        try:
            while name := text(c.gridwright_game_next_file(handle)):
                file = bytes_of(folder + name)
                number(c.gridwright_game_add_file(handle, file, int32(len(file))))
            return cls(handle)
        except BaseException:
            c.gridwright_game_close(handle)
            raise

    def level(self, index: int) -> Level:
        """Levels are counted from 0."""
        found = struct(CLevel, self._c.gridwright_level, self._handle, int32(index))
        name, message, chapter, solution, fingerprint, goal = (
            text(self._c.gridwright_level_text(self._handle, index, which)) for which in range(6)
        )
        return Level(
            name=name,
            message=message,
            chapter=chapter,
            goal=goal,
            fingerprint=fingerprint,
            solution=tuple(solution.split(",")) if solution else (),
            width=found.width,
            height=found.height,
            minimum=optional(found.minimum),
            three_stars=optional(found.three_stars),
            two_stars=optional(found.two_stars),
            turn_limit=optional(found.turn_limit),
            seed=found.seed,
            background=found.background,
            tick_seconds=found.tick_seconds,
        )

    def play(self, index: int) -> Play:
        return Play(number(self._c.gridwright_play_open(self._handle, int32(index))), lambda: self._is_open)

    def sprite(self, sprite: int) -> Sprite:
        """A number stands for the same pixels as long as the game is open, so make a texture of each once."""
        found = struct(CSprite, self._c.gridwright_sprite, self._handle, int32(sprite))
        pixels = ctypes.create_string_buffer(4 * found.width * found.height)
        number(self._c.gridwright_sprite_pixels(self._handle, sprite, pixels, len(pixels)))
        return Sprite(found.width, found.height, found.is_smooth != 0, pixels.raw)

    def close(self) -> None:
        """Closes its plays too. A game is also closed when nothing refers to it or to one of them."""
        if self._is_open:
            self._is_open = False
            self._c.gridwright_game_close(self._handle)

    def __del__(self) -> None:
        self.close()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a game cannot be copied or pickled; open it again")
