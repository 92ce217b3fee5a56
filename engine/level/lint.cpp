#include "engine/level/lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/piece_lints.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/items/collecting.hpp"
#include "engine/pieces/items/lifetime.hpp"
#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/motion/portals.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright {
namespace {

std::string key_named(Symbol key_id) { return "key " + key_id.text(); }
std::string portal_to(const std::string& id) { return "portal " + id; }

template <class T>
std::string first_link(const Piece& piece) {
  return piece.target(schema_of<T>().fields.front());
}

}  // namespace

void Lint::note_supplies(const Piece& piece) {
  if (const auto key = piece.get<Key>()) cures_.insert(key_named(key->key_id));
  if (piece.has<Portal>() && !first_link<Portal>(piece).empty()) cures_.insert(portal_to(first_link<Portal>(piece)));
  for (const Piece::Holding& holding : piece.held) note_supplies(holding.piece);
}

void Lint::expect(const Piece& piece) {
  note_supplies(piece);
  exits_ += piece.has<Exit>() ? 1U : 0U;
  power_.expect(piece);
  lint_piece(piece, {{},
                     {},
                     [](const std::string& /*message*/, const std::string& /*cured_by*/) {},
                     [this](std::string cure) { return cures_.insert(std::move(cure)).second; }});
}

void Lint::see(const Piece& piece, Spot spot, const Path& path) {
  const auto suspect = [&](std::string message, std::string cured_by = "") {
    if (suspicions_.size() >= kMostProblems) return;
    suspicions_.push_back({{Severity::warning, path(), std::move(message), spot}, std::move(cured_by)});
  };
  note_supplies(piece);
  for (std::string& warning : motion_.see(piece, spot.cell)) suspect(std::move(warning));
  guards_.see(piece, spot, level_->size(), path);
  power_.see(piece, spot, path);
  lint_piece(piece, {spot.cell, level_->size(), std::ref(suspect),
                     [this](std::string cure) { return cures_.insert(std::move(cure)).second; }});
  exits_ += piece.has<Exit>() ? 1U : 0U;
  boxes_ += piece.has<Pushable>() ? 1U : 0U;
  has_box_sinks_ = has_box_sinks_ || piece.has<Pit>() || piece.has<Crumbling>() || piece.has<Bomb>() ||
                   (piece.has<Pushable>() && piece.has<Lifetime>());
  locks_ += piece.has<Locked>() ? 1U : 0U;
  wanted_ += piece.has<Required>() ? 1U : 0U;
  const bool collects = level_->objective.name == "collect" || level_->objective.name == "default";
  if (collects && piece.has<Required>() && !piece.has<Collectible>())
    suspect("this is required, but cannot be picked up: it is not collectible");
  if (collects && !piece.has<Agent>() &&
      std::ranges::any_of(piece.held, [](const Piece::Holding& holding) { return holding.piece.has<Required>(); }))
    suspect("this holds something required, which counts as collected although the agent does not have it");
  if (piece.has<Agent>() && ++agents_ > 1) suspect("a second agent: only the first one acts");
  if (const auto lock = piece.get<Locked>()) {
    suspect(fmt::format("no key has the key_id \"{}\" of this lock", lock->key_id.text()), key_named(lock->key_id));
  }
  if (piece.has<Portal>() && first_link<Portal>(piece).empty()) suspect("this portal has no pair", portal_to(piece.id));
  if (piece.has<Pathfinding>() && first_link<Pathfinding>(piece).empty()) suspect("this chaser has no target");
  if (const auto health = piece.get<Health>(); health && health->health > health->max_health) {
    suspect(fmt::format("health {} is more than max_health {}", health->health, health->max_health));
  }
}

void Lint::report_settings(Problems& problems) const {
  const auto warn = [&](std::string path, std::string message) {
    problems.push_back({Severity::warning, std::move(path), std::move(message)});
  };
  const std::string& objective = level_->objective.name;
  if (exits_ == 0 && (objective == "default" || objective == "exit" || objective == "survive_exit")) {
    warn("/objective", "the objective needs an exit, and the level has none");
  }
  if (objective == "push" && boxes_ > exits_ && (exits_ == 0 || !has_box_sinks_)) {
    warn("/objective", fmt::format("there are more boxes ({}) than exits to push them onto ({})", boxes_, exits_));
  }
  const bool is_empty = (objective == "push" && boxes_ == 0) || (objective == "collect" && wanted_ == 0) ||
                        (objective == "unlock" && locks_ == 0);
  if (is_empty && std::ranges::count(level_->objective.parameters.members(), Value(true), &Value::Member::value) == 0) {
    warn("/objective", fmt::format("the level has nothing to {}, so any action wins", objective));
  }
  for (const char* loss : {"lost_item", "lost_twin"}) {
    if (level_->objective.parameters[loss].flag())
      warn("/objective", fmt::format("{} is set, so the level cannot be won", loss));
  }
  if (level_->turn_limit && level_->turn >= *level_->turn_limit) {
    warn("/turn_limit", "the level starts at or past its turn limit");
  }
  if (level_->minimum && level_->solution && std::ssize(*level_->solution) < *level_->minimum) {
    warn("/minimum", "the stored solution is shorter than the stored minimum");
  }
  if (level_->stars && level_->stars->three > level_->stars->two) {
    warn("/stars", "three stars allow more actions than two do");
  }
  for (const auto& [key, value] : level_->unread.members()) {
    if (key == "$schema" || problems.size() >= kMostProblems) continue;
    if (key == "set_aside") {
      warn("/set_aside", "these parts of the file could not be read, and play no part: " + excerpt(value));
      continue;
    }
    warn(pointer_to("", key),
         unknown_name("key", key,
                      {"name", "message", "move", "objective", "judge", "seed", "turn_limit", "stars", "turn", "score",
                       "minimum", "solution", "components", "prefabs", "legend", "map", "entities"}));
  }
}

void Lint::report(Problems& problems) const {
  report_settings(problems);
  motion_.report(exits_, problems);
  guards_.report(problems);
  power_.report(level_->size(), problems);
  for (const Suspicion& suspicion : suspicions_) {
    if (!cures_.contains(suspicion.cured_by)) problems.push_back(suspicion.problem);
  }
}

}  // namespace gridwright
