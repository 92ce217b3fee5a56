"""The Gymnasium environment."""

import operator
import os
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from gridwright._channels import DEFAULT_CHANNELS
from gridwright._locate import find_art
from gridwright._play import STATUSES
from gridwright._session import LevelSource, Session

ACTIONS = ("up", "down", "left", "right", "use_key", "pick_up", "wait")
USUAL_MAX_STEPS = 10_000

Observation = NDArray[np.uint8]

_SEEDS = 1 << 32
_LARGEST_PICTURE_SIDE = 8192


class GridwrightEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A level. A win earns its stars, or 1 in a level with no thresholds; all else earns 0.

    `actions` names its actions by number: the seven ACTIONS, then any of its own. A PuzzleScript game has the
    four directions, "action" unless it says noaction, and "wait" if it runs on a clock.

    `level` is the path of a project or of a file in any format that Gridwright reads, or a level's JSON as a mapping,
    such as `state()` returns. `number` picks one of a file's or a project's levels, counting from 1.

    Without `channels`, a grid has the DEFAULT_CHANNELS, then the pieces and fields of the level's own rules.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        level: LevelSource,
        *,
        number: int = 1,
        observation: Literal["grid", "rgb"] = "grid",
        channels: Sequence[str] | None = None,
        mask_in_info: bool = True,
        max_steps: int | None = USUAL_MAX_STEPS,
        cell_size: int = 16,
        textures: str | os.PathLike[str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if observation not in ("grid", "rgb"):
            raise ValueError(f'observation must be "grid" or "rgb", not {observation!r}')
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'render_mode must be "rgb_array" or None, not {render_mode!r}')
        if channels is not None and (isinstance(channels, str) or not channels):
            raise ValueError("channels must be a list of at least one name")
        if (max_steps is not None and max_steps < 1) or cell_size < 1:
            raise ValueError("max_steps and cell_size must be at least 1")
        self.render_mode = render_mode
        self.channels = tuple(channels or DEFAULT_CHANNELS) if observation == "grid" else ()
        self._session = Session(level, number, self.channels)
        if self.channels and channels is None and self._session.rule_channels:
            self.channels += tuple(name for name in self._session.rule_channels if name not in DEFAULT_CHANNELS)
            self._session = Session(self._session, number, self.channels)
        self.actions = self._session.actions
        self._mask_in_info = mask_in_info
        self.max_steps = max_steps
        self._cell_size = cell_size
        self._steps = 0
        self._is_seeded = False

        height, width = self._session.size
        if observation == "rgb" or render_mode:
            if max(height, width) * cell_size > _LARGEST_PICTURE_SIDE:
                raise ValueError(f"a picture would be over {_LARGEST_PICTURE_SIDE} pixels a side; lower cell_size")
            self._textures = find_art(textures)
        shape = (height, width, len(self.channels)) if self.channels else (height * cell_size, width * cell_size, 3)
        self.observation_space = gymnasium.spaces.Box(0, 255, shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode. The options `level` and `number` change to another level or state of the same size.

        `number` alone picks another level of the latest file. `seed` replaces the level's own, and later resets draw
        theirs from it.
        """
        session = self._session_for(options) if options else self._session
        super().reset(seed=seed)
        self._session = session
        if seed is None:
            seed = int(self.np_random.integers(_SEEDS)) if self._is_seeded else session.own_seed
        else:
            self._is_seeded = True
        session.reset(seed % _SEEDS)
        self._steps = 0
        return self._observe(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the game rejects, as it does any after a win or a loss, only counts towards `max_steps`."""
        number = operator.index(action)
        if not 0 <= number < len(self.actions):
            raise ValueError(f"an action is a number from 0 to {len(self.actions) - 1}, not {number}")
        self._session.step(number)
        self._steps += 1
        report = self._session.report
        terminated = report.status != 0
        truncated = not terminated and self.max_steps is not None and self._steps >= self.max_steps
        return self._observe(), report.reward, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._session.picture(self._textures, self._cell_size) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """`info["action_mask"]` as flags: the legal actions, less those that are cancelled or act like waiting."""
        return self._session.mask().astype(np.bool_)

    def state(self) -> dict[str, Any]:
        """The game as it stands, as a level that plays on from here."""
        return self._session.state()

    def transcript(self) -> dict[str, Any]:
        """The episode so far. Saved as JSON, it is what `gridwright replay` checks."""
        return self._session.transcript()

    def _session_for(self, options: dict[str, Any]) -> Session:
        for name in options:
            if name not in ("level", "number"):
                raise ValueError(f'unknown option {name!r}: the options are "level" and "number"')
        session = Session(options.get("level", self._session), options.get("number", 1), self.channels)
        if session.size != self._session.size:
            raise ValueError(
                f"the level has {session.size} rows and columns, and this environment {self._session.size}"
            )
        if session.actions != self.actions:
            raise ValueError(f"the level has the actions {session.actions}, and this environment {self.actions}")
        return session

    def _observe(self) -> Observation:
        return self._session.grid() if self.channels else self._session.picture(self._textures, self._cell_size)

    def _info(self) -> dict[str, Any]:
        report = self._session.report
        info = {
            "status": STATUSES[report.status],
            "score": report.score,
            "stars": report.stars,
            "actions_used": report.actions_used,
            "rejected": report.rejected != 0,
        }
        if self._mask_in_info:
            info["action_mask"] = self._session.mask()
        return info
