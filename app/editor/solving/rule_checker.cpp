#include "app/editor/solving/rule_checker.hpp"

#include <algorithm>

#include "app/editor/solving/proof.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright::editor {
namespace {

/// After this many searches have met their limits, the rest are not worth the machine's time.
constexpr int kMostFailedChecks = 3;

}  // namespace

void RuleChecker::follow(bool is_wanted) {
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  if (const std::uint64_t game = findings ? findings->game() : 0; std::exchange(game_, game) != game) {
    worker_.cancel();
    report_.reset();
    failures_ = 0;
  }
  if (!findings || !is_wanted || is_busy() || failures_ >= kMostFailedChecks || findings->level().rules.empty()) return;
  const Proof* proof = findings->proof();
  if (proof == nullptr || proof->solution.verdict != Verdict::solved) return;
  if (!report_) return start_replay(proof->solution.actions);
  const auto next = std::ranges::find_if(report_->fired, [this](int line) { return !report_->uses.contains(line); });
  if (next != report_->fired.end()) start_search(*next);
}

void RuleChecker::stop() {
  if (is_busy()) failures_ = kMostFailedChecks;
  worker_.cancel();
}

void RuleChecker::start_replay(const std::vector<Action>& solution) {
  auto job = [this, solution, level = context_->shown().findings->level(),
              &catalog = context_->catalog](SearchMonitor& /*monitor*/) {
    return [this, fired = lines_fired(*to_state(level, catalog), solution)] {
      report_ = Report{{fired.begin(), fired.end()}};
    };
  };
  worker_.start(std::move(job), [this] { failures_ = kMostFailedChecks; });
}

void RuleChecker::start_search(int line) {
  auto job = [this, line, level = context_->shown().findings->level(), options = automatic_limits(),
              &catalog = context_->catalog](SearchMonitor& monitor) mutable {
    options.monitor = &monitor;
    return [this, line, use = rule_use(*to_state(level, catalog), line, options)] {
      report_->uses.insert_or_assign(line, use);
      failures_ += use.kind == RuleUse::Kind::unknown ? 1 : 0;
    };
  };
  worker_.start(std::move(job), [this] { failures_ = kMostFailedChecks; });
}

const RuleChecker::Report* RuleChecker::report() const {
  const std::shared_ptr<Findings> findings = context_->shown().findings;
  return report_ && findings && findings->is_of_document(game_) && !findings->is_hidden() ? &*report_ : nullptr;
}

}  // namespace gridwright::editor
