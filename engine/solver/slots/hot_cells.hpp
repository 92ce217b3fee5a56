#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/language/slot_board.hpp"
#include "engine/rules/action.hpp"

namespace gridwright::slots {

/// Finds, 64 at a time, the cells from which a lone player of one kind may set off a variant or end the game. Until a
/// variant has fired, the player's intent is the only one, so the board without the player says it all.
class HotCells {
 public:
  /// For these actions. The rules must outlive it.
  HotCells(const language::SlotRules& rules, language::Occupant player, std::uint32_t layer,
           std::span<const Action> actions);

  /// False if every step may set something off, on any board.
  bool may_walk() const { return may_walk_; }
  /// Takes a board without the player. False if something may happen wherever the player is.
  bool find(const language::SlotBoard& board);

  /// Whether an early variant may fire when the action with this index is taken on a cell.
  bool is_hot_before(std::size_t action, std::uint32_t cell) const { return has(kFirstAction + action, cell); }
  /// Whether a late one may, or the game may end, once the player stands there.
  bool is_hot_after(std::uint32_t cell) const { return has(kAfter, cell); }

 private:
  static constexpr std::size_t kAfter = 0;
  static constexpr std::size_t kAnyAction = 1;
  static constexpr std::size_t kFirstAction = 2;

  /// The cells for which all its probes pass, and its part of the bracket is on the board.
  struct Scan {
    std::vector<language::PlaneProbe> probes{};
    std::size_t extent = 0;  ///< Where it starts in `extents_`.
  };
  /// A bracket, or a part of one between ellipses.
  struct Run {
    std::optional<Scan> alone{};      ///< Where it matches without the player.
    std::vector<Scan> with_player{};  ///< Where the player would complete it.
  };
  struct Guard {
    std::size_t row = 0;
    std::vector<Run> runs{};
  };

  bool has(std::size_t row, std::uint32_t cell) const {
    return ((rows_[row * rules_->words + cell / 64] >> (cell % 64)) & 1U) != 0;
  }
  std::span<Word> row(std::size_t number) { return std::span(rows_).subspan(number * rules_->words, rules_->words); }
  bool is_players(std::uint32_t word) const;
  bool is_intent(std::uint32_t word) const;
  std::size_t extent_of(Offset way, int before, int after);
  std::optional<Scan> scan_of(std::span<const language::SlotPattern> cells, language::SlotWay way,
                              std::optional<std::size_t> player, std::span<const language::SlotRules::Plane> intent);
  void add_guard(const language::SlotVariant& variant, std::size_t row,
                 std::span<const language::SlotRules::Plane> intent);

  Word cells_of(const Scan& scan, const Word* planes, std::uint32_t word) const;
  bool heat(const Guard& guard, const Word* planes);
  void narrow_to(const language::SlotRules::Goal& goal, const language::SlotBoard& board);

  const language::SlotRules* rules_;
  language::Occupant player_;
  bool may_walk_ = true;
  std::vector<std::uint32_t> intent_words_;  ///< Of all the planes of intents, in order.
  std::vector<std::pair<std::array<int, 4>, std::size_t>> extent_places_;
  std::vector<Word> extents_;
  std::vector<Guard> guards_;
  std::vector<Word> rows_;
  std::vector<Word> found_;
};

}  // namespace gridwright::slots
