#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/playtest/matching.hpp"
#include "engine/playtest/report.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::playtest {

/// An input a second, and then one more second. Beside u, d, l, r, w and p (pick_up), z undoes, R restarts, t ticks,
/// and ( and ) pause and resume.
inline Attempt attempt_of(std::string_view keys, const std::string& player = "a") {
  static const std::map<char, std::string> names{{'u', "up"},    {'d', "down"},    {'l', "left"},   {'r', "right"},
                                                 {'w', "wait"},  {'p', "pick_up"}, {'z', ":undo"},  {'R', ":restart"},
                                                 {'t', ":tick"}, {'(', ":pause"},  {')', ":resume"}};
  Attempt attempt{.file = "test.json", .id = std::string(keys), .player_id = player};
  for (const char key : keys) attempt.inputs.push_back({attempt.duration += 1000, names.at(key)});
  attempt.duration += 1000;
  return attempt;
}

inline std::vector<SharedAttempt> shared(const std::vector<Attempt>& attempts) {
  std::vector<SharedAttempt> list;
  list.reserve(attempts.size());
  for (const Attempt& attempt : attempts) list.push_back(std::make_shared<const Attempt>(attempt));
  return list;
}

inline LevelReport report_of(const Level& level, const std::vector<Attempt>& attempts,
                             const ReportOptions& options = {}) {
  return testing::must(report_level(level, shared(attempts), options));
}

}  // namespace gridwright::playtest
