"""The Python binding. run.sh gives it the exported campaign and this folder."""

import copy
import sys
import unittest
from pathlib import Path

import gridwright
from gridwright import Action, Game, GridwrightError, Point, Rectangle, TurnEvent

CAMPAIGN, TESTS = map(Path, sys.argv[1:])


def sample():
    return Game.open(lambda name: (TESTS / name).read_bytes(), "sample/pack.json")


def find(items, **wanted):
    return next(each for each in items if all(getattr(each, key) == value for key, value in wanted.items()))


class BindingTest(unittest.TestCase):
    def fails(self, code, words, call, *arguments):
        with self.assertRaisesRegex(GridwrightError, words) as caught:
            call(*arguments)
        self.assertEqual(caught.exception.code, code)

    def test_each_of_the_campaigns_solutions_wins(self):
        with Game.open(CAMPAIGN) as game:
            self.assertGreaterEqual(game.level_count, 30)
            for index in range(game.level_count):
                solution = game.level(index).solution
                with self.subTest(index), game.play(index) as play:
                    self.assertTrue(all(map(play.step, solution)))
                    view = play.view()
                    self.assertEqual((view.status, view.stars, view.actions_used), ("won", 3, len(solution)))

    def test_a_piece_glides_and_its_sprite_has_pixels(self):
        game = Game.open(CAMPAIGN)
        play = game.play(0)
        self.assertEqual((game.level(0).three_stars, game.level(0).two_stars), (22, 30))
        hero = find(play.entities(), id="hero").entity
        start = find(play.draw(), entity=hero).transform[4]
        play.step("right")
        self.assertEqual(play.advance(0.03), "stepping")
        self.assertTrue(start < find(play.draw(), entity=hero).transform[4] < start + 1)
        self.assertNotEqual(play.advance(60), "stepping")
        self.assertAlmostEqual(find(play.draw(), entity=hero).transform[4], start + 1, 3)
        sprite = game.sprite(find(play.draw(), entity=hero).sprite)
        self.assertEqual(len(sprite.pixels), 4 * sprite.width * sprite.height)
        self.assertTrue(any(sprite.pixels))
        self.assertLess(len(play.draw(Rectangle(0, 0, 1, 1))), len(play.draw()))

    def test_tells_of_the_game_and_its_level(self):
        game = sample()
        level = game.level(0)
        self.assertEqual((game.name, game.author, game.ending), ("Ёж 🦔", "Café", ("Конец", "終")))
        self.assertEqual((level.name, level.message, level.chapter), ("Нора", "Go → east.", "Début"))  # noqa: RUF001
        self.assertEqual((level.width, level.height, level.turn_limit, level.seed), (5, 2, 50, 4_000_000_000))
        self.assertEqual((level.minimum, level.solution, level.tick_seconds), (None, (), 0.5))
        self.assertIn("exit", level.goal)
        self.assertIn(level.fingerprint, game.play(0).transcript())

    def test_tells_of_a_play(self):
        play = sample().play(0)
        self.assertEqual(play.actions[7], Action("sing", "Q"))
        self.assertEqual((play.is_useful("left"), play.is_useful("right"), play.undo()), (False, True, False))
        hero, key = find(play.entities(), id="ёж", x=1, y=1).entity, find(play.entities(), kind="key").entity
        self.assertIn("key", play.components(key))
        self.assertEqual(play.field(key, "key", "key_id"), "clé")
        points = find(play.draw(), shape="triangles").points
        self.assertTrue(points and len(points) % 3 == 0)
        play.step("right")
        self.assertIn(TurnEvent("moved", hero, None, Point(1, 1), Point(2, 1), "human"), play.events())
        play.step("pick_up")
        self.assertEqual(find(play.events(), kind="picked_up").other, key)
        self.assertIn("key", find(play.readout(), name="Carrying").value)
        play.step("sing")
        self.assertEqual(play.messages(), ["Ля ♪"])
        self.assertTrue(play.is_ticking() and play.tick())
        self.assertEqual((play.view().turn, play.view().can_undo, play.view().screen), (4, True, (0, 0, 5, 2)))

    def test_restarts_undoes_and_restores(self):
        game = sample()
        play, other = game.play(0), game.play(0)
        play.step("right")
        saved, state = play.save(), play.state()
        self.assertEqual((play.restart(), play.state()), (True, other.state()))
        self.assertEqual((play.undo(), play.state()), (True, state))
        other.restore(saved)
        self.assertEqual(other.state(), state)

    def test_says_what_is_wrong(self):
        with sample() as game:
            play = game.play(0)
            self.fails("bad_argument", "no level 1", game.level, 1)
            self.fails("bad_argument", "32 bits", game.play, 1 << 32)
            self.fails("bad_argument", "jump", play.step, "jump")
            self.fails("bad_argument", "clé", play.field, 0, "clé", "x")
            self.fails("bad_file", "the saved play", play.restore, "{")
            self.assertRaises(TypeError, copy.copy, play)
        self.fails("bad_handle", "no open play", play.undo)
        self.fails("bad_handle", "no open play", play.save)
        self.fails("bad_file", "ёж.json", Game.open, lambda _: b"{", "ёж.json")
        self.assertRaises(FileNotFoundError, Game.open, TESTS)
        self.assertRaisesRegex(ModuleNotFoundError, "gymnasium", getattr, gridwright, "GridwrightEnv")

    def test_closes_what_is_dropped(self):
        game = sample()
        c, game_handle, play_handle = game._c, game._handle, game.play(0)._handle
        self.assertEqual((c.gridwright_undo(play_handle), c.gridwright_level_count(game_handle)), (-1, 1))
        del game
        self.assertEqual(c.gridwright_level_count(game_handle), -1)


unittest.main(argv=sys.argv[:1])
