#include "engine/level/lint.hpp"

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/validate.hpp"

namespace gridwright {

bool Linter::has_own_player() const { return program_ != nullptr && !program_->player.empty(); }

bool Linter::has_own_goal() const {
  return program_ != nullptr && (program_->has_errors || !program_->wins.empty() || program_->commands.win ||
                                 program_->settings().as_puzzlescript);
}

bool Linter::has_own_removals() const { return program_ != nullptr && !program_->only_moves; }

void Linter::warn(std::string message, std::string cured_by) {
  if (!is_spawned() && suspicions_.size() < kMostProblems)
    suspicions_.push_back({warning(std::move(message)), std::move(cured_by)});
}

void Linter::report(Problem problem) {
  if (reported_.size() < kMostProblems) reported_.push_back(std::move(problem));
}

void Linter::see(const Piece& piece, Spot spot, const Path* path) {
  spot_ = spot;
  path_ = path;
  for (const Piece::Component& component : piece.components) {
    if (component.schema->id < placed_.size()) ++(is_spawned() ? spawned_ : placed_)[component.schema->id];
  }
  // A game's maps are full of pieces that are only a picture, and none of the mechanics' business.
  const bool is_object = program_ != nullptr && program_->script.game != nullptr && piece.components.size() == 1 &&
                         piece.has<Appearance>();
  for (const Lint& lint : is_object ? std::span<const Lint>() : lints_) {
    if (lint.check != nullptr && (lint.component == nullptr || piece.find(*lint.component) != nullptr))
      lint.check(piece, *this);
  }
  path_ = nullptr;
}

Problems Linter::finish() {
  for (const Lint& lint : lints_) {
    if (lint.finish != nullptr) lint.finish(*this);
  }
  for (Suspicion& suspicion : suspicions_) {
    if (!is_supplied(suspicion.cured_by)) report(std::move(suspicion.problem));
  }
  return std::move(reported_);
}

void lint_settings(Linter& linter) {
  const Level& level = linter.level();
  if (level.turn_limit && level.turn >= *level.turn_limit)
    linter.report("/turn_limit", "the level starts at or past its turn limit");
  if (level.minimum && level.solution && std::ssize(*level.solution) < *level.minimum)
    linter.report("/minimum", "the stored solution is shorter than the stored minimum");
  if (level.stars && level.stars->three > level.stars->two)
    linter.report("/stars", "three stars allow more actions than two do");
  std::size_t told = 0;
  for (const auto& [key, value] : level.unread.members()) {
    if (key == "$schema" || ++told > kMostProblems) continue;
    if (key == "solution") {
      if (!level.solution) linter.report("/solution", "the stored solution has an action that the rules do not");
      continue;
    }
    if (key == "set_aside") {
      linter.report("/set_aside", "these parts of the file could not be read, and play no part: " + excerpt(value));
      continue;
    }
    if (key == "art" || key == "decoration") {
      linter.report(pointer_to("", key), "unknown key \"" + key + "\": only a file of version 2 has it");
      continue;
    }
    linter.report(
        pointer_to("", key),
        unknown_name("key", key,
                     {"name", "message", "move", "objective", "judge", "seed", "turn_limit", "stars", "turn", "score",
                      "minimum", "solution", "components", "prefabs", "legend", "map", "entities", "decoration"}));
  }
}

}  // namespace gridwright
