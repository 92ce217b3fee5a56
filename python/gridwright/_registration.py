"""What `gymnasium.make("Gridwright-v0")` builds."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import WrapperSpec
from gymnasium.wrappers import TimeLimit

from gridwright._environment import USUAL_MAX_STEPS


def register() -> None:
    # The limit is Gymnasium's and not the environment's own, so that `max_episode_steps` can raise it.
    gymnasium.register(
        "Gridwright-v0",
        entry_point="gridwright:GridwrightEnv",
        max_episode_steps=USUAL_MAX_STEPS,
        kwargs={"max_steps": None},
        additional_wrappers=(WrapperSpec("honour_max_steps", f"{__name__}:honour_max_steps", {}),),
    )


def honour_max_steps(env: gymnasium.Env[Any, Any]) -> gymnasium.Env[Any, Any]:
    """Takes the usual limit off again where `max_steps` was given, which may be above it."""
    if isinstance(env, TimeLimit) and env.get_wrapper_attr("max_steps") is not None:
        spec = env.spec
        if spec is not None and spec.max_episode_steps == USUAL_MAX_STEPS:
            return env.env
    return env
