#include "engine/analysis/cheats.hpp"

#include <fmt/core.h>

#include "engine/analysis/cheat_search.hpp"
#include "engine/analysis/layout.hpp"
#include "engine/base/text.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright {

std::string Cheat::text() const {
  const std::string piece = id.empty() && line == 0 ? fmt::format("{} at {}", label, cell_text(cell)) : label;
  if (has_no_win) return fmt::format("There is no win, so the mark on {} proves nothing.", piece);
  if (is_used_at_once)
    return fmt::format("Every play uses {} from the start, win or lose, so its mark proves nothing.", piece);
  if (kind == Kind::none) return fmt::format("Every win uses {}.", piece);
  if (kind == Kind::found)
    return fmt::format("A win in {} does not use {}.", counted(std::ssize(actions), "action"), piece);
  return fmt::format("Whether every win uses {} is unknown: stopped by {}.", piece, limit_phrase(limit));
}

Result<std::vector<Cheat>> find_cheats(const Level& level, const SolveOptions& options, Progress* progress,
                                       const Catalog& catalog) {
  const Result<State> start = to_state(level, catalog);
  if (!start) return start.error();
  return search_for_cheats(level, *start, Verdict::unknown, Budget(options, progress), catalog);
}

}  // namespace gridwright
