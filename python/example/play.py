"""Plays an exported pack in a terminal.

usage: python3 play.py FOLDER
"""

import re
import sys

from gridwright import Game, GridwrightError, Play

KEYS = {"w": "up", "a": "left", "s": "down", "d": "right"}
SYMBOLS = {"human": "@", "player": "@", "wall": "#", "floor": ".", "grass": ".", "background": "."}


def say(*parts: str, sep: str = " ") -> None:
    """A game's text must not steer the terminal."""
    print(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", sep.join(parts)))


def show(play: Play) -> None:
    play.advance(60)
    view = play.view()
    entities = {each.entity: each for each in play.entities()}
    # The draw list goes from back to front, so a cell is left with what is on top.
    drawn = [entities[item.entity] for item in play.draw() if item.entity in entities]
    cells = {(each.x, each.y): SYMBOLS.get(each.kind, each.kind[:1] or "?") for each in drawn}
    left, top, width, height = view.screen
    for y in range(top, top + height):
        say(" ".join(cells.get((x, y), " ") for x in range(left, left + width)))
    say(f"Actions: {view.actions_used}", *(f"{each.name}: {each.value}" for each in play.readout()), sep="   ")
    for message in play.messages():
        say(message)
    if view.status == "lost":
        print("Lost. Undo or restart.")


def play_to_a_win(play: Play) -> None:
    names = [action.name for action in play.actions]
    print(f"Type any of w a s d, {', '.join(names)}, undo, restart or quit.")
    show(play)
    while play.view().status != "won":
        line = sys.stdin.readline()
        for word in line.split() if line else ["quit"]:
            if word == "quit":
                sys.exit()
            elif word == "undo":
                play.undo()
            elif word == "restart":
                play.restart()
            elif KEYS.get(word, word) in names:
                play.step(KEYS.get(word, word))
            else:
                print(f'There is no action "{word}".')
        show(play)


def main(folder: str) -> None:
    with Game.open(folder) as game:
        for index in range(game.level_count):
            level = game.level(index)
            say("", level.name, *filter(None, (level.message, level.goal)), sep="\n")
            with game.play(index) as play:
                play_to_a_win(play)
                print(f"Won in {play.view().actions_used} actions.", "*" * play.view().stars)
        say(*game.ending, sep="\n")


if __name__ == "__main__":
    try:
        main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
    except (GridwrightError, OSError) as error:
        sys.exit(str(error))
