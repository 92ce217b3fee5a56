#pragma once

#include <string>
#include <string_view>

// Small PuzzleScript games, written for these tests.
namespace gridwright::testing {

/// Sprites, comments, messages and three maps, whose minimums are 2, 3 and 5.
inline constexpr std::string_view kPushGame = R"(title Parcel Post
author Gridwright's tests
background_color darkblue

( Push each parcel onto a mat.
  (Comments nest.) )

========
OBJECTS
========

Background
darkgreen green
00000
00100
00000
00001
10000

Mat
yellow
.....
.0.0.
..0..
.0.0.
.....

Wall
brown darkbrown
00100
00100
11111
10000
10000

Player
white #3060e0
..0..
.111.
1.1.1
..1..
.1.1.

Parcel
orange lightbrown
00100
00100
11111
00100
00100

=======
LEGEND
=======

. = Background
# = Wall
P = Player
* = Parcel
O = Mat
@ = Parcel and Mat
Solid = Player or Wall or Parcel

=======
SOUNDS
=======

Parcel move 12345607

================
COLLISIONLAYERS
================

Background
Mat
Solid

======
RULES
======

[ > Player | Parcel ] -> [ > Player | > Parcel ] (one at a time)

==============
WINCONDITIONS
==============

all Mat on Parcel

=======
LEVELS
=======

message Mind the parcels (all of them).

#######
#P*.O.#
#######

(The second has a corner.)
######
#P...#
#..*.#
#..O.#
######

message Last round.
message Two at once!

########
#O*P*.O#
#..@...#
########

message Delivered.
)";

/// `again`, `checkpoint`, `restart` and `flickscreen`. The player slides until a rock is in the way. The flag is a
/// checkpoint, a hole restarts, and the door wins: right, then down.
inline constexpr std::string_view kSlideGame = R"(title Black Ice
flickscreen 5x5
again_interval 0.05

OBJECTS
Background .
lightblue
Rock #
grey
Flag F
green
Hole H
black
Door D
yellow
Player P
red
GoUp
transparent
GoDown
transparent
GoLeft
transparent
GoRight
transparent

LEGEND
Going = GoUp or GoDown or GoLeft or GoRight

SOUNDS

COLLISIONLAYERS
Background
Flag, Hole, Door
Player, Rock
Going

RULES
[ up Player no Going ] -> [ Player GoUp ]
[ down Player no Going ] -> [ Player GoDown ]
[ left Player no Going ] -> [ Player GoLeft ]
[ right Player no Going ] -> [ Player GoRight ]
[ Player GoUp ] -> [ up Player up GoUp ] again
[ Player GoDown ] -> [ down Player down GoDown ] again
[ Player GoLeft ] -> [ left Player left GoLeft ] again
[ Player GoRight ] -> [ right Player right GoRight ] again
[ > Player Going | Rock ] -> [ stationary Player | Rock ]
late [ Player Flag ] -> [ Player ] checkpoint
late [ Player Hole ] -> restart

WINCONDITIONS
some Player on Door

LEVELS
##########
#P......F#
#........#
#H......D#
##########
)";

/// Random rules and a clock: a moth flutters on each tick, and the player wins by standing on it.
inline constexpr std::string_view kMothGame = R"(title Moth
realtime_interval 0.25

OBJECTS
Background .
darkblue
Wall #
darkgrey
Player P
yellow
Moth M
white
0...0
00.00
.000.
00.00
0...0

LEGEND

SOUNDS

COLLISIONLAYERS
Background
Moth
Player, Wall

RULES
random [ stationary Moth | no Wall ] -> [ > Moth | ]

WINCONDITIONS
some Player on Moth

LEVELS
#######
#P....#
#.....#
#....M#
#######
)";

/// A game of plain squares round these rules: Player is P, Wall #, Crate *, and A, B and C share their layer. X and Y
/// have a layer each, and Letter is A or B or C. With no `prelude`, the first rule is on line 32.
inline std::string game_with(std::string_view rules, std::string_view maps, std::string_view conditions = "",
                             std::string_view prelude = "") {
  return std::string(prelude) +
         "\nOBJECTS\nBackground .\nblack\nPlayer P\nwhite\nWall #\ngrey\nCrate *\norange\nA\nred\nB\ngreen\nC\nblue\n"
         "X\npink\nY\npurple\n\nLEGEND\nLetter = A or B or C\n\nSOUNDS\nCOLLISIONLAYERS\nBackground\nX\nY\n"
         "Player, Wall, Crate, Letter\nRULES\n" +
         std::string(rules) + "\nWINCONDITIONS\n" + std::string(conditions) + "\nLEVELS\n" + std::string(maps) + "\n";
}

}  // namespace gridwright::testing
