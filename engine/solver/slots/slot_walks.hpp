#pragma once

#include "engine/solver/search_space.hpp"
#include "engine/solver/slots/hot_cells.hpp"

namespace gridwright::slots {

/// What WalkMap is for entities, for bare slots: finds where a lone player can walk with no variant firing. A copy
/// serves another thread.
class SlotWalks {
 public:
  /// A cell on the way, and a bit for each of the space's actions that may do more there than walk or nothing.
  struct Stop {
    std::uint32_t cell = 0;
    int distance = 0;
    std::uint32_t actions = 0;
  };
  /// The player reaches a stop sooner from another state of the same board, or as soon and that state goes first.
  struct Rival {
    std::uint32_t stop = 0;
    int lateness = 0;  ///< Twice its actions beyond the explored state's, less one if it goes first and else plus one.
  };

  /// Nothing if something reads the turn count, the player is an aggregate, or there is too much to do in reach.
  static std::optional<SlotWalks> of(const SearchSpace& space);

  /// False, if the board has not one player or something may happen wherever that is. It leaves the board as it was.
  bool explore(language::SlotBoard& board);

  // Of the last exploration.
  /// Nearest first, from the player's own cell.
  std::span<const Stop> stops() const { return stops_; }
  std::uint32_t slot_at(std::uint32_t cell) const { return cell << rules_->layer_bits | layer_; }
  language::Occupant player() const { return player_; }
  /// Takes the actions from the stops that are better left to rivals.
  void leave_to(std::span<const Rival> rivals);
  void append_way(std::uint32_t cell, std::vector<Action>& actions) const;

  std::uint64_t bytes() const { return numbers_.size() * (sizeof(Stop) + 2 * sizeof(Steps)); }

 private:
  static constexpr std::uint32_t kNoStop = ~0U;
  using Steps = std::array<std::uint32_t, 4>;

  SlotWalks(const language::SlotRules& rules, std::vector<Action> actions);
  std::optional<std::uint32_t> find_player(const language::SlotBoard& board);
  void go_on_from(std::uint32_t number, const HotCells& hot, const language::SlotBoard& board);

  const language::SlotRules* rules_;
  std::vector<Action> actions_;
  std::vector<Steps> neighbours_;             ///< By cell, or kNoStop.
  std::vector<std::optional<HotCells>> hot_;  ///< By the player's occupant.

  language::Occupant player_ = language::kVacant;
  std::uint32_t layer_ = 0;
  std::vector<Stop> stops_;
  std::vector<Steps> steps_;            ///< By stop: those that its plain steps lead to, or kNoStop.
  std::vector<std::uint32_t> numbers_;  ///< By cell: its stop, or kNoStop.
  std::vector<int> lateness_;
  std::vector<std::uint32_t> queue_;
};

}  // namespace gridwright::slots
