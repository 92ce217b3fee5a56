#include "app/editor/workspace/tab.hpp"

namespace gridwright::editor {

Tab::Tab(Level level, const Catalog& catalog, const SearchSettings& settings)
    : document(std::move(level), catalog),
      saved_revision(document.own_revision()),
      findings(std::make_shared<Findings>(document, settings)) {}

const Solution* Tab::solved() const {
  const Proof* proof = findings->proof();
  return proof != nullptr && proof->solution.verdict == Verdict::solved ? &proof->solution : nullptr;
}

const Solution* Tab::solvable() const {
  const Proof* proof = findings->proof();
  return proof != nullptr && proof->solution.is_solvable() ? &proof->solution : nullptr;
}

std::optional<StarThresholds> Tab::thresholds() const {
  if (document.level().stars || solvable() == nullptr) return document.level().stars;
  return suggest_stars(std::ssize(solvable()->best_win()));
}

}  // namespace gridwright::editor
