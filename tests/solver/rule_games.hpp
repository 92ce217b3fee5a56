#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// A level with rules of its own, the default objective, the pieces of `add_rule_pieces`, grass and stubble. Beside the
/// symbols of `board`:
///
///     r  rock   R  rock on an exit   z  sleeper   g  grass   t  stubble   m  mark   e  gem   p  pawn
///     a  agent on stubble   A  agent on a mark    G  grass on an exit   >  conveyor   i  ice   o  pit
///     w  crumbling floor   W  the same with grass
Level rule_game(const std::vector<std::string>& rows, std::vector<std::string> rules);

/// A small game of a kind that bounds under rules know, with lines added and changed that may break those. It may be
/// invalid. The same for the same seed.
Level mutated_game(std::uint32_t seed);

}  // namespace gridwright::testing
