"""The environment on a PuzzleScript game."""

import tempfile
import unittest
from pathlib import Path

from gymnasium.utils.env_checker import check_env

from gridwright import GridwrightEnv

GAME = """
OBJECTS
Background
black

Player
yellow

Lamp
white

LEGEND
. = Background
P = Player
L = Lamp

SOUNDS

COLLISIONLAYERS
Background
Player, Lamp

RULES
[ action Player | Lamp ] -> [ Player | ]

WINCONDITIONS
no Lamp

LEVELS
message Put it out.

PL.

P.L
"""


class PuzzleScriptTest(unittest.TestCase):
    def open(self, prelude="", **options):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "lamp.txt"
            path.write_text(prelude + GAME)
            return GridwrightEnv(path, **options)

    def test_only_the_keys_are_offered(self):
        env = self.open(number=2)
        self.assertEqual(env.actions, ("up", "down", "left", "right", "action"))
        observation, info = env.reset()
        self.assertEqual(observation[0, :, env.channels.index("kind:lamp")].tolist(), [0, 0, 1])
        self.assertEqual(info["action_mask"].tolist(), [0, 0, 0, 1, 0])
        self.assertEqual(env.step(3)[4]["action_mask"].tolist(), [0, 0, 1, 0, 1])
        self.assertEqual(env.step(4)[1:3], (1, True))
        self.assertEqual(env.transcript()["actions"], ["right", "action"])
        check_env(env, skip_render_check=True)

    def test_an_agent_can_wait_for_a_clock(self):
        env = self.open("noaction\nrealtime_interval 1\n")
        self.assertEqual(env.actions, ("up", "down", "left", "right", "wait"))
        env.reset()
        self.assertFalse(env.step(4)[4]["rejected"])
