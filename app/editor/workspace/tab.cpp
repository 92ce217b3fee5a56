#include "app/editor/workspace/tab.hpp"

#include "app/editor/solving/findings.hpp"

namespace gridwright::editor {

Tab::Tab(Level level, const Catalog& catalog, const Settings& settings)
    : document(std::move(level), catalog),
      saved_revision(document.revision()),
      findings(std::make_unique<Findings>(document, settings)) {}

Tab::~Tab() = default;

const Solution* Tab::solved() const {
  const Proof* proof = findings->proof();
  return proof != nullptr && proof->solution.verdict == Verdict::solved ? &proof->solution : nullptr;
}

}  // namespace gridwright::editor
