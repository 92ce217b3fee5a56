"""Gridwright's levels as a Gymnasium environment, played by the real engine."""

from gridwright._channels import DEFAULT_CHANNELS
from gridwright._environment import ACTIONS, GridwrightEnv
from gridwright._locate import GridwrightError
from gridwright._native import GridwrightWarning
from gridwright._registration import register

__all__ = ["ACTIONS", "DEFAULT_CHANNELS", "GridwrightEnv", "GridwrightError", "GridwrightWarning"]

register()
