#include "app/editor/jobs/findings.hpp"

#include <algorithm>

#include "app/editor/tools/toolbox.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostResults = 256;

bool is_same_game(const Level& one, const Level& other) { return without_labels(one) == without_labels(other); }

/// Both are unknown. A lower bound that meets a win proves it.
void keep_the_better(Proof& proof, const Proof& earlier) {
  Solution& solution = proof.solution;
  const std::vector<Action>& found = earlier.solution.best_found;
  const bool is_better = solution.is_solvable() && (found.empty() || solution.best_found.size() < found.size());
  if (proof.is_provisional) {
    std::vector<Action> win = std::move(solution.best_found);
    solution = earlier.solution;
    solution.best_found = std::move(win);
    proof.is_provisional = is_better || earlier.is_provisional;
  }
  solution.lower_bound = std::max(solution.lower_bound, earlier.solution.lower_bound);
  if (!is_better && !found.empty()) {
    solution.best_found = found;
    proof.trail = earlier.trail;
    proof.actions = earlier.actions;
  }
  if (!solution.is_solvable() || solution.lower_bound < std::ssize(solution.best_found)) return;
  solution = {.verdict = Verdict::solved,
              .actions = solution.best_found,
              .states = solution.states,
              .seconds = solution.seconds};
  proof.is_provisional = false;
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
  if (game != game_ && results_.contains(game_)) {
    if (const Solution* solution = known(); solution != nullptr && solution->is_solvable())
      last_win_ = solution->best_win();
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
  if (earlier != results_.end() && earlier->second && result && result->solution.verdict == Verdict::unknown) {
    if (earlier->second->solution.verdict != Verdict::unknown) return;
    keep_the_better(*result, *earlier->second);
  }
  if (results_.size() >= kMostResults) results_.erase(results_.begin());
  results_.insert_or_assign(game, std::move(result));
}

bool Findings::is_game(const Level& level) const { return is_same_game(level, level_); }

bool Findings::is_searched() const {
  const auto found = results_.find(game_);
  return found != results_.end() && !(found->second && found->second->is_provisional);
}

const Solution* Findings::known() const {
  const auto found = results_.find(game_);
  return found != results_.end() && found->second ? &found->second->solution : nullptr;
}

std::vector<std::vector<Action>> Findings::likely_wins() const {
  std::vector<std::vector<Action>> wins;
  if (level_.solution) wins.push_back(*level_.solution);
  const Solution* solution = known();
  const std::vector<Action>& last = solution != nullptr && solution->is_solvable() ? solution->best_win() : last_win_;
  if (!last.empty() && last != level_.solution) wins.push_back(last);
  return wins;
}

bool Findings::is_hidden() const { return settings_->hide_verdicts && (revealed_ == 0 || !is_of_canvas(revealed_)); }

const Result<Proof>* Findings::result() const {
  return !is_hidden() && is_of_canvas(game_) && results_.contains(game_) ? &results_.at(game_) : nullptr;
}

const Proof* Findings::proof() const {
  const Result<Proof>* found = result();
  return found != nullptr && *found && !stroke_ ? &**found : nullptr;
}

const Result<Proof>* Findings::outdated() const { return !is_hidden() && outdated_ ? &*outdated_ : nullptr; }

}  // namespace gridwright::editor
