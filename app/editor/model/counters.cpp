#include "app/editor/model/counters.hpp"

#include <fmt/core.h>

namespace gridwright::editor {

std::vector<ShownCounter> counters_of(const PlaySession& play) {
  const State& state = play.state();
  const std::optional<int> limit = state.setup().turn_limit;
  std::vector<ShownCounter> counters{
      {"Turn", limit ? fmt::format("{} of {}", state.turn(), *limit) : std::to_string(state.turn())}};
  for (ShownCounter& counter : counters_in_use(state, play.uses())) counters.push_back(std::move(counter));
  return counters;
}

}  // namespace gridwright::editor
