"""Prints the seconds that a number of steps take. python_benchmark.cpp runs it, and plays the same actions."""

import sys
import time

from gridwright import ACTIONS, GridwrightEnv

SETTINGS = {"grid": {}, "no_mask": {"mask_in_info": False}, "rgb": {"observation": "rgb"}}


def best_seconds(level, kind, steps, episode_steps):
    env = GridwrightEnv(level, max_steps=episode_steps, **SETTINGS[kind])
    actions = [(step * step // 3 + step) % len(ACTIONS) for step in range(steps)]
    times = []
    for _ in range(5):
        env.reset()
        start = time.perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        times.append(time.perf_counter() - start)
    return min(times)


print(best_seconds(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
