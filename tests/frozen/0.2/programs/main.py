"""A game on the Python binding of Gridwright 0.2. Run in the folder above this one, it prints bindings.txt."""

from pathlib import Path

from gridwright import Game, GridwrightError, Rectangle


def say(*words):
    print(*("none" if w is None else str(w).lower() if isinstance(w, bool) else f"{w:g}" if isinstance(w, float) else w for w in words))


def show(view):
    screen = view.screen
    say("view", view.status, view.actions_used, view.turn, view.score, view.stars, view.can_undo, screen.x, screen.y, screen.width, screen.height)


with Game.open("exported-game") as pond:
    say("game", pond.name, pond.author, "/".join(pond.ending), pond.level_count)
game = Game.open(lambda name: Path(name).read_bytes(), "exported-pack/pack.json")
for level in map(game.level, range(game.level_count)):
    say("level", level.name, f"[{level.message}]", f"[{level.chapter}]", level.goal != "", level.fingerprint, ",".join(level.solution))
    say("numbers", level.width, level.height, level.minimum, level.three_stars, level.two_stars, level.turn_limit, level.seed, level.background, level.tick_seconds)

play = game.play(1)
say("action", play.actions[7].name, play.actions[7].key, play.is_useful("right"), play.is_ticking())
hero = next(each for each in play.entities() if each.id == "hero")
say("entity", hero.kind, hero.x, hero.y, "agent" in play.components(hero.entity), play.field(hero.entity, "health", "health"))
say("step", play.tick(), play.step("swap"), "/".join(play.messages()), play.step("right"))
event = next(each for each in play.events() if each.kind == "moved" and each.entity == hero.entity)
say("event", event.other, event.from_.x, event.from_.y, event.to.x, event.to.y, event.text)
say("motion", play.advance(0.001))
play.advance(60)
item = next(each for each in play.draw() if each.shape == "sprite" and each.entity == hero.entity)
sprite = game.sprite(item.sprite)
say("item", item.transform[0], item.transform[3], item.transform[4], item.transform[5], item.colour, item.line_width, len(item.points))
say("sprite", sprite.width, sprite.height, sprite.is_smooth, len(sprite.pixels), len(play.draw(Rectangle(0, 0, 1, 1))) < len(play.draw()))
say("readout", any(each.name != "" and "5" in each.value for each in play.readout()))
say("texts", "gridwright-level" in play.state(), "gridwright-transcript" in play.transcript())
saved = play.save()
say("back", play.restart(), play.undo())
play.restore(Path("save.json").read_text())
show(play.view())
play.restore(saved)
for _ in range(3):
    play.step("right")
show(play.view())
play.close()
try:
    play.undo()
except GridwrightError as error:
    say("error", error.code == "bad_handle")
game.close()
