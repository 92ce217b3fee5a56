#pragma once

#include <string>
#include <vector>

#include "engine/play/playthrough.hpp"

// What a play's latest turn did, for animation and sound.
namespace gridwright {

/// Places are indices of the playthrough's journal.
struct LatestTurn {
  std::vector<Note> notes{};
  std::vector<std::size_t> note_places{};
  std::vector<std::size_t> round_starts{};                      ///< Of the rounds that stand.
  std::vector<std::pair<std::size_t, std::size_t>> reverted{};  ///< The writes of the others, in order.
};

/// Empty if there is none, or it was cancelled or taken back.
LatestTurn watch_latest_turn(Playthrough& play);

struct TurnEvent {
  enum class Kind : std::uint8_t { moved, created, removed, changed, blocked, hurt, teleported, picked_up, other };
  static constexpr Cell kNowhere{-1, -1};

  Kind kind = Kind::other;
  Entity entity{};
  Entity other{};
  Cell from = kNowhere;
  Cell to = kNowhere;
  std::string text{};
};

/// In the order in which they happened. The game's own figures are left out.
std::vector<TurnEvent> events_of(const Playthrough& play, const LatestTurn& turn);

/// Its appearance, or with none its prefab.
std::string kind_of(const State& state, Entity entity);

}  // namespace gridwright
