#pragma once

#include <optional>
#include <vector>

#include "engine/rules/collision.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// What one turn did to a piece.
enum class Use {
  none,
  changed,  ///< By something other than the player.
  direct,   ///< The player moved, took or touched it.
};

/// Reads the use of one piece from a turn's writes.
class UseDetector {
 public:
  /// `start` must outlive this.
  UseDetector(const State& start, Entity piece);

  /// Whether the agent or a box is on it before any action.
  bool is_touched_at_start() const;
  /// Call with the state from which turns will be tried.
  void enter(const State& before);
  Use of(const State& after, const Journal& journal) const;

 private:
  bool is_under(Entity other, Cell other_cell, std::optional<Cell> cell, bool blocks) const;

  bool is_toucher(const State& after, const Change& change) const;
  /// Whether rules have done something to the piece that they would not have done had the player waited.
  bool is_steered(const Journal& journal) const;
  std::string rule_writes(const Journal& journal) const;

  const World* start_;
  Entity piece_;
  std::vector<Symbol> player_systems_;
  std::vector<Symbol> rule_systems_;
  std::vector<Entity> first_players_;
  std::string idle_writes_;  ///< The `rule_writes` of waiting.
  bool is_pick_up_ = false;
  /// What it leaves if it is destroyed. To go through that is as to go through an open gate.
  std::optional<Cell> gap_;
  Entity agent_;
  std::optional<Cell> cell_;
  bool blocks_ = false;
  std::optional<Cell> agent_cell_;
};

}  // namespace gridwright
