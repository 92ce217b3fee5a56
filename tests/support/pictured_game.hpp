#pragma once

#include <string_view>

namespace gridwright::testing {

/// A PuzzleScript game of two screens, whose objects have the names of built-in pieces. A step makes a box below the
/// player, and the key cannot be seen.
inline constexpr std::string_view kPicturedGame = R"(background_color #000040
flickscreen 2x1

objects
Player
#ff0000
00...
00...
.....
.....
.....

Box
#0000ff
000..
000..
000..
.....
.....

Floor
#00ff00
0000.
0000.
0000.
0000.
0000.

Key
transparent

legend
Background = Floor
. = Floor
p = Player
k = Key

sounds
collisionlayers
Floor
Box
Player
Key

rules
late [ Player ] -> [ Player Box ]

winconditions
no Key

levels
.pk.
)";

}  // namespace gridwright::testing
