"""Gridwright's levels as a Gymnasium environment, played by the real engine."""

import gymnasium

from gridwright._channels import DEFAULT_CHANNELS
from gridwright._environment import ACTIONS, GridwrightEnv
from gridwright._locate import GridwrightError

__all__ = ["ACTIONS", "DEFAULT_CHANNELS", "GridwrightEnv", "GridwrightError"]

gymnasium.register("Gridwright-v0", entry_point="gridwright:GridwrightEnv")
