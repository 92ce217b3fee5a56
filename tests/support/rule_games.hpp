#pragma once

#include <string>
#include <vector>

#include "tests/support/boards.hpp"

namespace gridwright::testing {

inline constexpr const char* kPushRocks = "[ > agent | rock ] -> [ > agent | > rock ]";
inline constexpr const char* kPullRocks = "[ < agent | rock ] -> [ < agent | < rock ]";

/// `board` with rules and the default objective, and with these prefabs:
///
///     r  rock, which blocks    R  boulder, built on it    w  grass    m  mark    p  pawn    (none)  stubble
inline Level rule_game(const std::vector<std::string>& rows, std::vector<std::string> rules, Symbols more = {}) {
  more.insert({{'r', {EntitySpec::of("rock")}},
               {'R', {EntitySpec::of("boulder")}},
               {'w', {EntitySpec::of("grass")}},
               {'m', {EntitySpec::of("mark")}},
               {'p', {EntitySpec::of("pawn")}}});
  Level level = board(rows, more);
  level.objective = {};
  level.rules = std::move(rules);
  for (const char* name : {"rock", "grass", "mark", "pawn", "stubble"})
    level.prefabs.push_back({name, EntitySpec{}.set("appearance", "name", name)});
  level.prefabs.front().spec.add("blocking");
  level.prefabs.push_back({"boulder", EntitySpec::of("rock")});
  return level;
}

}  // namespace gridwright::testing
