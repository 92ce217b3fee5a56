"""The environment on levels with rules of their own."""

import json
import tempfile
import unittest
from pathlib import Path

from gymnasium.utils.env_checker import check_env

from gridwright import ACTIONS, DEFAULT_CHANNELS, GridwrightEnv, GridwrightError

LEFT, RIGHT, SWAP = 2, 3, 7


def game(row, *rules):
    pieces = {"@": "agent", "E": "exit", "#": "wall", "r": "rock", "w": "grass", "p": "pawn"}
    prefabs = {name: {"components": {"appearance": {"name": name}}} for name in ("rock", "grass", "stubble", "pawn")}
    prefabs["rock"]["components"] |= {"blocking": {}, "tile": {}}
    return {
        "format": "gridwright-level",
        "version": 2,
        "width": len(row),
        "height": 1,
        "components": {"tile": {"fields": [{"name": "value", "type": "int", "default": 1}]}},
        "prefabs": prefabs,
        "rules": list(rules),
        "legend": {".": ["floor"]} | {symbol: ["floor", prefab] for symbol, prefab in pieces.items()},
        "map": [row],
    }


def row_of(env, observation, name):
    return observation[0, :, env.channels.index(name)].tolist()


SWAPPING = game(
    "w@#rE", "action swap", "[ > agent | grass ] -> cancel", "[ swap agent ] [ rock ] -> [ rock ] [ agent ]"
)


class OwnRulesTest(unittest.TestCase):
    def test_a_project_gives_its_levels_in_order_with_its_rules(self):
        shared = {key: SWAPPING[key] for key in ("components", "prefabs", "rules")}
        own = {key: value for key, value in SWAPPING.items() if key not in shared} | {"project": "gridwright.json"}
        project = {"format": "gridwright-project", "version": 1, "levels": ["b.json", "a.json"]} | shared
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "gridwright.json").write_text(json.dumps(project))
            Path(folder, "a.json").write_text(json.dumps(own))
            Path(folder, "b.json").write_text(json.dumps(own | {"map": ["@w#rE"]}))
            for path in (folder, Path(folder, "gridwright.json")):
                env = GridwrightEnv(path)
                self.assertEqual(row_of(env, env.reset()[0], "agent"), [1, 0, 0, 0, 0])
                self.assertEqual(row_of(env, env.reset(options={"number": 2})[0], "agent"), [0, 1, 0, 0, 0])
                self.assertEqual(row_of(env, env.step(SWAP)[0], "agent"), [0, 0, 0, 1, 0])
            with self.assertRaisesRegex(GridwrightError, "no level 3"):
                GridwrightEnv(folder, number=3)
            state = GridwrightEnv(Path(folder, "a.json")).state()
        self.assertEqual(GridwrightEnv(state).actions, env.actions)

    def test_a_named_action_is_in_the_space_the_mask_and_the_transcript(self):
        env = GridwrightEnv(SWAPPING)
        check_env(env, skip_render_check=True)
        self.assertEqual(env.actions, (*ACTIONS, "swap"))
        _, info = env.reset()
        self.assertEqual(info["action_mask"].tolist(), [0, 0, 0, 0, 0, 0, 1, 1])
        env.step(SWAP)
        self.assertEqual(env.step(RIGHT)[1:3], (1.0, True))
        self.assertEqual(env.transcript()["actions"], ["swap", "right"])

    def test_a_cancelled_action_only_counts_towards_the_limit(self):
        env = GridwrightEnv(SWAPPING, max_steps=1)
        before, _ = env.reset()
        after, _, _, truncated, info = env.step(LEFT)
        self.assertEqual(after.tolist(), before.tolist())
        self.assertEqual((truncated, info["rejected"], info["actions_used"]), (True, False, 0))

    def test_observations_show_made_pieces_and_changed_fields(self):
        level = game(
            "@wrE",
            "late [ agent grass ] -> [ agent stubble ]",
            "once [ > agent | rock{tile.value = n} ] -> [ agent | rock{tile.value = n + 1} ]",
        )
        env = GridwrightEnv(level)
        self.assertEqual(env.channels[: len(DEFAULT_CHANNELS)], DEFAULT_CHANNELS)
        observation, _ = env.reset()
        self.assertEqual(row_of(env, observation, "kind:grass"), [0, 1, 0, 0])
        env.step(RIGHT)
        observation = env.step(RIGHT)[0]
        self.assertEqual(row_of(env, observation, "kind:grass"), [0, 0, 0, 0])
        self.assertEqual(row_of(env, observation, "kind:stubble"), [0, 1, 0, 0])
        self.assertEqual(row_of(env, observation, "tile.value"), [0, 0, 2, 0])
        self.assertEqual(env.reset(options={"level": env.state()})[0].tolist(), observation.tolist())

    def test_several_players_need_no_agent(self):
        env = GridwrightEnv(
            game("p.wp.w", "player = pawn", "win all pawn on grass"), channels=["kind:pawn", "kind:grass"]
        )
        env.reset()
        observation = env.step(RIGHT)[0]
        self.assertEqual(row_of(env, observation, "kind:pawn"), [0, 1, 0, 0, 1, 0])
        self.assertEqual(row_of(env, observation, "kind:grass"), [0, 0, 1, 0, 0, 1])
        self.assertTrue(env.step(RIGHT)[2])

    def test_rules_at_the_start_follow_the_seed(self):
        env = GridwrightEnv(game("@wwwwwwE", "run_rules_on_level_start", "random [ grass ] -> [ stubble ]"))
        rows = [row_of(env, env.reset(seed=seed)[0], "kind:stubble") for seed in range(8)]
        self.assertEqual({sum(row) for row in rows}, {1})
        self.assertGreater(len({tuple(row) for row in rows}), 1)

    def test_an_unknown_kind_is_refused(self):
        with self.assertRaisesRegex(GridwrightError, 'the nearest is "rock"'):
            GridwrightEnv(SWAPPING, channels=["kind:rok"])
