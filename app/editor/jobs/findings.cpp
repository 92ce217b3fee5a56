#include "app/editor/jobs/findings.hpp"

#include <algorithm>

#include "app/editor/tools/toolbox.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostResults = 256;

bool is_same_game(const Level& one, const Level& other) { return without_labels(one) == without_labels(other); }

void keep_the_better(Proof& proof, const Proof& earlier) {
  Solution& solution = proof.solution;
  const std::vector<Action>& found = earlier.solution.best_found;
  solution.lower_bound = std::max(solution.lower_bound, earlier.solution.lower_bound);
  if (found.empty() || (!solution.best_found.empty() && solution.best_found.size() <= found.size())) return;
  solution.best_found = found;
  proof.trail = earlier.trail;
}

}  // namespace

void Findings::follow(const Toolbox& toolbox, double now) {
  const bool is_stroke = toolbox.is_pressed() && toolbox.preview().level;
  const std::optional<std::uint64_t> stroke = is_stroke ? std::optional(toolbox.preview_revision()) : std::nullopt;
  if (revision_ == document_->revision() && stroke_ == stroke) return;
  revision_ = document_->revision();
  stroke_ = stroke;
  const Level level = document_->playable(is_stroke ? *toolbox.preview().level : document_->level());
  const std::uint64_t game = game_for(level, is_stroke);
  if (game != game_ && is_searched()) {
    outdated_ = results_.at(game_);
    outdated_since_ = now;
  }
  game_ = game;
  level_ = level;
}

std::uint64_t Findings::game_for(const Level& level, bool is_stroke) {
  if (!is_stroke && games_.contains(revision_)) return games_.at(revision_);
  const std::uint64_t game = game_ != 0 && is_same_game(level, level_) ? game_ : unique_number();
  if (!is_stroke) games_[revision_] = game;
  return game;
}

bool Findings::has_had(std::uint64_t game) const {
  return std::any_of(games_.rbegin(), games_.rend(), [game](const auto& each) { return each.second == game; });
}

void Findings::file(std::uint64_t game, Result<Proof> result) {
  const auto earlier = results_.find(game);
  if (earlier != results_.end() && earlier->second && result && result->solution.verdict == Verdict::unknown)
    keep_the_better(*result, *earlier->second);
  if (results_.size() >= kMostResults) results_.erase(results_.begin());
  results_.insert_or_assign(game, std::move(result));
}

bool Findings::is_hidden() const { return settings_->hide_verdicts && (revealed_ == 0 || !is_of_canvas(revealed_)); }

const Result<Proof>* Findings::result() const {
  return !is_hidden() && is_of_canvas(game_) && is_searched() ? &results_.at(game_) : nullptr;
}

const Proof* Findings::proof() const {
  const Result<Proof>* found = result();
  return found != nullptr && *found && !stroke_ ? &**found : nullptr;
}

const Result<Proof>* Findings::outdated() const { return !is_hidden() && outdated_ ? &*outdated_ : nullptr; }

}  // namespace gridwright::editor
