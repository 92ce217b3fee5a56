#pragma once

namespace gridwright::testing {

/// A PuzzleScript game for the editor's tests. Its two levels have the minimums 2 and 1.
inline constexpr const char* kFerryGame = R"(title Ferry

========
OBJECTS
========

Background
blue

Pier
brown
.....
.000.
.0.0.
.000.
.....

Reef
gray

Player
white

Raft
orange

=======
LEGEND
=======

. = Background
# = Reef
P = Player
R = Raft
O = Pier

=======
SOUNDS
=======

================
COLLISIONLAYERS
================

Background
Pier
Player, Reef, Raft

======
RULES
======

[ > Player | Raft ] -> [ > Player | > Raft ]
( More rules. )

==============
WINCONDITIONS
==============

all Raft on Pier

=======
LEVELS
=======

message Cast off.
message Mind the reef.

#PR.O.
#.....

( The short one. )
PRO

message All ashore.
)";

}  // namespace gridwright::testing
