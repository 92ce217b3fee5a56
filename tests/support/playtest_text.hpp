#pragma once

#include <string>
#include <string_view>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/playtest/matching.hpp"

namespace gridwright::testing {

/// One player's one attempt at a level, with a second from each of the inputs, which spaces separate, to the next.
inline std::string playtest_text(const Level& level, const std::string& player, std::string_view inputs,
                                 const std::string& game = "Cellar") {
  Value::List timed;
  for (const std::string_view input : split(inputs, ' '))
    timed.push_back(Value::list({(timed.size() + 1) * 1000, std::string(input)}));
  const Value attempt = Value::object({{"id", std::to_string(std::hash<std::string_view>()(inputs))},
                                       {"level", level.name},
                                       {"number", 1},
                                       {"fingerprint", playtest::key_of(level, 1).fingerprint},
                                       {"seed", level.seed},
                                       {"started", "2027-01-01T10:00:00Z"},
                                       {"inputs", Value::list(timed)},
                                       {"duration", timed.size() * 1000}});
  const Value who = Value::object({{"id", std::to_string(std::hash<std::string>()(player))}, {"name", player}});
  return to_json_file(Value::object({{"format", "gridwright-playtest"},
                                     {"version", 1},
                                     {"game", game},
                                     {"player", who},
                                     {"attempts", Value::list({attempt})}}),
                      {});
}

}  // namespace gridwright::testing
