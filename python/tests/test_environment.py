"""The environment, checked by Gymnasium and against the command line."""

import copy
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

from gridwright import ACTIONS, GridwrightEnv, GridwrightError, GridwrightWarning
from gridwright._interface import library
from gridwright._locate import find_library

ROOT = Path(__file__).resolve().parents[2]
LEVELS = ROOT / "levels"
WINDY = LEVELS / "11-gusty-isles.json"
UP, DOWN, LEFT, RIGHT, USE_KEY, PICK_UP, WAIT = range(7)


def board(*rows, **settings):
    pieces = {"@": "agent", "k": "key", "D": "door", "E": "exit", "#": "wall", "^": "lava"}
    legend = {".": ["floor"]} | {symbol: ["floor", prefab] for symbol, prefab in pieces.items()}
    header = {"format": "gridwright-level", "version": 1, "width": len(rows[0]), "height": len(rows)}
    return header | {"objective": "exit", "legend": legend, "map": list(rows)} | settings


def command_line(*arguments):
    program = find_library().parent / "gridwright"
    output = subprocess.run([program, *arguments, "--json"], check=True, capture_output=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def plane(env, observation, name):
    return observation[:, :, env.channels.index(name)].tolist()


class EnvironmentTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_passes_gymnasiums_own_check(self):
        for level in (WINDY, LEVELS / "pieces" / "05-lasers.json", board("@E")):
            for observation in ("grid", "rgb"):
                with self.subTest(level=level, observation=observation), warnings.catch_warnings():
                    warnings.simplefilter("error")
                    check_env(gymnasium.make("Gridwright-v0", level=level, observation=observation).unwrapped)

    def test_every_bundled_level_plays_as_on_the_command_line(self):
        random = np.random.default_rng(1)
        paths = [*LEVELS.glob("[0-9]*.json"), *LEVELS.glob("pieces/[0-9]*.json")]
        self.assertGreater(len(paths), 20)
        for path in paths:
            with self.subTest(level=path.name):
                env = GridwrightEnv(path)
                observation, info = env.reset()
                while info["status"] == "playing" and info["actions_used"] < 25:
                    observation, *_, info = env.step(random.choice(np.flatnonzero(info["action_mask"])))
                last = command_line("run", path, "--actions", ",".join(env.transcript()["actions"]))[-1]
                self.assertEqual((info["status"], info["score"]), (last["status"], last["score"]))
                for name in (name for name in env.channels if name.isidentifier()):
                    counts = np.zeros(observation.shape[:2], int)
                    for entity in last["entities"]:
                        counts[entity["at"][1], entity["at"][0]] += name in entity["components"]
                    self.assertEqual(plane(env, observation, name), counts.tolist(), name)

    def test_a_win_earns_its_stars_and_replay_accepts_its_transcript(self):
        env = GridwrightEnv(WINDY)
        env.reset()
        self.assertEqual((env.actions, env.action_space.n), (ACTIONS, 7))
        steps = [env.step(ACTIONS.index(name)) for name in command_line("solve", WINDY)[0]["actions"]]
        self.assertEqual([step[1:4] for step in steps], [(0, False, False)] * (len(steps) - 1) + [(3, True, False)])
        self.assertEqual(env.step(UP)[1:4], (0, True, False))
        (self.folder / "play.json").write_text(json.dumps(env.transcript()))
        checked = command_line("replay", WINDY, self.folder / "play.json")[0]
        self.assertEqual((checked["ok"], checked["stars"]), (True, 3))

    def test_the_grid_shows_what_is_held_and_the_mask_what_has_an_effect(self):
        env = GridwrightEnv(board("@kDE"))
        first, info = env.reset()
        self.assertEqual(np.flatnonzero(info["action_mask"]).tolist(), [RIGHT, WAIT])
        *_, info = env.step(RIGHT)
        self.assertEqual(np.flatnonzero(info["action_mask"]).tolist(), [LEFT, PICK_UP, WAIT])
        holding, *_ = env.step(PICK_UP)
        self.assertEqual(np.flatnonzero(env.action_masks()).tolist(), [LEFT, USE_KEY, WAIT])
        self.assertEqual(plane(env, first, "key.key_id"), [[0, 1, 0, 0]])
        self.assertEqual(plane(env, holding, "key.key_id"), [[0, 0, 0, 0]])
        self.assertEqual(plane(env, holding, "held:key.key_id"), [[0, 1, 0, 0]])
        self.assertEqual(plane(env, holding, "locked.key_id"), [[0, 0, 1, 0]])
        np.testing.assert_array_equal(env.reset()[0], first)

    def test_the_mask_can_be_left_until_it_is_asked_for(self):
        env = GridwrightEnv(board("@.E"), mask_in_info=False)
        env.reset()
        self.assertNotIn("action_mask", env.step(RIGHT)[4])
        self.assertEqual(np.flatnonzero(env.action_masks()).tolist(), [LEFT, RIGHT, WAIT])

    def test_a_masked_action_does_what_waiting_does(self):
        env = GridwrightEnv(LEVELS / "03-night-watch.json")
        env.reset()
        for action in (DOWN, RIGHT, RIGHT, WAIT):
            env.step(action)
            outcomes = []
            for tried in range(len(ACTIONS)):
                other = GridwrightEnv(env.state())
                other.step(tried)
                outcomes.append(other.state())
            self.assertEqual(
                [outcome != outcomes[WAIT] for outcome in outcomes[:WAIT]], list(env.action_masks()[:WAIT])
            )

    def test_ends_by_loss_and_by_the_step_limit(self):
        env = GridwrightEnv(board("@^E"), max_steps=2)
        env.reset()
        self.assertEqual([env.step(WAIT)[2:4] for _ in range(2)], [(False, False), (False, True)])
        env.reset()
        _, reward, terminated, truncated, info = env.step(RIGHT)
        self.assertEqual((reward, terminated, truncated, info["status"]), (0, True, False, "lost"))

    def test_a_reset_frees_what_the_last_episode_could_undo(self):
        env = GridwrightEnv(board("@.E"))
        env.step(RIGHT)
        play = env._session._play
        self.assertEqual([library().gridwright_undo(play) for _ in range(2)], [1, 0])
        env.reset()
        self.assertEqual(library().gridwright_undo(play), -1)

    def test_starts_from_a_state(self):
        env = GridwrightEnv(board("@kDE"))
        env.reset()
        for action in (RIGHT, PICK_UP):
            observation, *_ = env.step(action)
        state = env.state()
        np.testing.assert_array_equal(GridwrightEnv(state).reset()[0], observation)
        env.reset(options={"level": state})
        self.assertEqual([env.step(action)[1] for action in (USE_KEY, RIGHT, RIGHT)], [0, 0, 1])
        with self.assertRaisesRegex(ValueError, "rows and columns"):
            env.reset(options={"level": board("@E")})

    def test_a_seed_replaces_the_levels_own_and_gives_those_that_follow(self):
        def seeds(first):
            env = GridwrightEnv(board("@E", seed=9))
            return [env.reset(seed=seed) and env.transcript()["seed"] for seed in (first, None, None)]

        self.assertEqual(seeds(None), [9, 9, 9])
        self.assertEqual(seeds(4)[0], 4)
        self.assertEqual(seeds(4), seeds(4))
        self.assertEqual(len(set(seeds(4))), 3)

    def test_a_reset_with_a_seed_plays_as_a_level_with_that_seed(self):
        def path(env, seed=None):
            env.reset(seed=seed)
            return [plane(env, env.step(RIGHT)[0], "agent") for _ in range(8)]

        rows = ["." * 9] * 4 + ["@.......E"] + ["." * 9] * 4
        reused = GridwrightEnv(board(*rows, move="windy"))
        paths = [path(reused, seed) for seed in range(1, 6)]
        self.assertEqual(paths, [path(GridwrightEnv(board(*rows, move="windy", seed=seed))) for seed in range(1, 6)])
        self.assertNotEqual(paths, [paths[0]] * 5)

    def test_a_picture_changes_only_where_the_agent_moved(self):
        env = GridwrightEnv(board("@..E", "####"), observation="rgb", cell_size=8, render_mode="rgb_array")
        before, _ = env.reset()
        after, *_ = env.step(RIGHT)
        changed = (before != after).reshape(2, 8, 4, 8, 3).any(axis=(1, 3, 4))
        self.assertEqual(changed.tolist(), [[True, True, False, False], [False] * 4])
        np.testing.assert_array_equal(env.render(), after)

    def test_takes_a_numbered_level_of_a_sokoban_file(self):
        path = self.folder / "two.xsb"
        path.write_text("#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n")
        env = GridwrightEnv(path, number=2, channels=["pushable"])
        self.assertEqual(plane(env, env.reset()[0], "pushable")[1], [0, 0, 0, 1, 0, 0])
        with self.assertRaisesRegex(GridwrightError, "two.xsb: there is no level 3"):
            GridwrightEnv(path, number=3)

    def test_the_option_number_changes_to_another_level_of_the_latest_file(self):
        first, second = self.folder / "first.xsb", self.folder / "second.xsb"
        first.write_text("6#|#@$-.#|6#\n\n6#|#@-$.#|6#\n\n5#|#@$.#|5#\n")
        second.write_text("6#|#@-$.#|6#\n\n6#|#.$-@#|6#\n")
        env = GridwrightEnv(first, channels=["pushable"])
        first.unlink()

        def box(**options):
            return plane(env, env.reset(options=options)[0], "pushable")[1].index(1)

        self.assertEqual([box(), box(number=2), box(), box(number=np.int64(1))], [2, 3, 3, 2])
        for error, message, options in (
            (GridwrightError, "first.xsb: there is no level 4", {"number": 4}),
            (ValueError, "rows and columns", {"number": 3}),
            (ValueError, "unknown option 'numbr'", {"numbr": 2}),
            (ValueError, "unknown option 'seed'", {"number": 2, "seed": 1}),
            (GridwrightError, "there is no level 2", {"level": board("@E"), "number": 2}),
        ):
            with self.subTest(message), self.assertRaisesRegex(error, message):
                env.reset(options=options)
        self.assertEqual([box(), box(level=second), box(number=2)], [2, 3, 2])

    def test_either_step_limit_holds_above_the_usual_one(self):
        def length(env):
            env.reset()
            return next(step for step in range(1, 20_000) if env.step(WAIT)[3])

        for settings, steps in (
            ({}, 10_000),
            ({"max_episode_steps": 10_005}, 10_005),
            ({"max_steps": 10_005}, 10_005),
            ({"max_episode_steps": 5}, 5),
            ({"max_episode_steps": 5, "max_steps": 7}, 5),
            ({"max_episode_steps": 7, "max_steps": 5}, 5),
        ):
            with self.subTest(settings):
                env = gymnasium.make("Gridwright-v0", level=board("@E"), mask_in_info=False, **settings)
                self.assertEqual(length(env), steps)
                self.assertEqual(length(gymnasium.make(env.spec)), steps)
        many = gymnasium.make_vec("Gridwright-v0", 1, level=board("@E"), mask_in_info=False, max_episode_steps=10_005)
        self.assertEqual(length(many.envs[0]), 10_005)

    def test_warns_once_of_what_an_import_changed(self):
        path = self.folder / "old.sok"
        path.write_bytes(b"Caf\xe9\n\n5#|#@$.#|5#\n\n5#|#.$@#|5#\n")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            GridwrightEnv(path).reset(options={"number": 2})
        self.assertEqual([each.category for each in caught], [GridwrightWarning])
        self.assertIn("old.sok: line 1: not UTF-8", str(caught[0].message))

    def test_says_what_is_wrong(self):
        for message, level, settings in (
            ("missing.json: cannot open", self.folder / "missing.json", {}),
            ("agent", board("..E"), {}),
            ('unknown component "agnt"', board("@E"), {"channels": ["agnt"]}),
            ("portal.pair is not a whole number", board("@E"), {"channels": ["portal.pair"]}),
            ('texture map "none"', board("@E"), {"observation": "rgb", "textures": "none"}),
        ):
            with self.subTest(message), self.assertRaisesRegex(GridwrightError, message):
                GridwrightEnv(level, **settings)
        with self.assertRaisesRegex(ValueError, "from 0 to 6"):
            GridwrightEnv(board("@E")).step(7)
        with self.assertRaisesRegex(TypeError, "cannot be copied"):
            copy.deepcopy(GridwrightEnv(board("@E")))

    def test_finds_an_installed_library_or_says_where_it_looked(self):
        package = self.folder / "lib" / "gridwright" / "python" / "gridwright"
        shutil.copytree(ROOT / "python" / "gridwright", package)
        (self.folder / "share" / "gridwright").mkdir(parents=True)
        (self.folder / "share" / "gridwright" / "assets").symlink_to(ROOT / "assets")
        program = f"import gridwright; gridwright.GridwrightEnv({board('@E')}, observation='rgb').reset()"

        def errors():
            settings = {"PYTHONPATH": str(package.parent), "PATH": os.devnull}
            return subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True, text=True).stderr

        self.assertRegex(errors(), "cannot find libgridwright_env.so in .*GRIDWRIGHT_LIBRARY")
        shutil.copy(find_library(), package)
        self.assertEqual(errors(), "")
