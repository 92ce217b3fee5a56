#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/language/slot_board.hpp"
#include "engine/rules/action.hpp"

// What the solver works out from the rules of a game whose pieces are kept in slots.
namespace gridwright::slots {

/// Numbers the kinds of one layer that a search tells apart. 0 is an empty slot.
using Code = std::uint32_t;
/// A bit for each code.
using Codes = std::uint64_t;
/// By layer.
using KindSet = std::vector<Codes>;

/// Intents are numbered here with the four headings first, in the order of kDirections.
inline constexpr std::uint32_t kHeadings = 4;
inline constexpr std::uint32_t kStill = 4;
inline constexpr std::uint32_t kIntents = 8;
inline constexpr std::uint32_t kAnyIntent = kIntents;
inline constexpr Codes kEmpty = 1;
inline constexpr Codes kAllCodes = ~Codes{0};
inline constexpr std::uint32_t kOffBoard = ~0U;

constexpr Word bit(std::size_t number) { return Word{1} << number; }
constexpr bool has_bit(Word bits, std::size_t number) { return ((bits >> number) & 1U) != 0; }
template <class Visit>
void each_bit(Word bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

/// Counts work rather than time, so that the clock decides no result.
class Effort {
 public:
  explicit Effort(std::int64_t budget) : left_(budget) {}
  /// False once the budget is used up.
  bool spend(std::size_t work) { return (left_ -= static_cast<std::int64_t>(work)) >= 0; }
  bool is_spent() const { return left_ < 0; }
  std::int64_t left() const { return left_; }

 private:
  std::int64_t left_;
};

/// The variants that a search keeps, with sets of kinds as masks.
struct RuleModel {
  struct Test {
    std::uint32_t place = 0;  ///< Of the cell within its bracket.
    std::uint32_t layer = 0;
    Codes codes = kAllCodes;
    std::uint32_t intent = kAnyIntent;
  };
  struct Write {
    Test before;  ///< What is known of the slot, which an earlier bracket may have rewritten.
    std::optional<Code> code{};
    Codes banned = 0;
    std::uint32_t intent = kAnyIntent;

    Code code_after(Code old) const { return code.value_or(has_bit(banned, old) ? 0 : old); }
    Codes codes_after(Codes old) const {
      return code ? bit(*code) : (old & ~banned) | ((old & banned) != 0 ? kEmpty : 0);
    }
  };
  struct Bracket {
    std::uint32_t length = 0;
    std::uint32_t side = 0;
    std::array<int, 2> gaps{};
    std::vector<Test> tests{};
    std::vector<Write> writes{};
  };
  struct Variant {
    std::vector<std::uint32_t> brackets{};
    language::Commands commands{};
    bool is_late = false;
    bool may_overlap = false;  ///< Two of its brackets may write to one slot.
  };
  /// Holds on a cell where one of its tests passes or, if it is absent, none does.
  struct Term {
    std::vector<Test> tests{};
    bool is_absent = false;
  };
  struct Goal {
    language::ConditionSyntax::Quantifier quantifier{};
    std::vector<Term> subject{};
    std::vector<Term> ground{};
  };

  /// For rules laid out in the needed view. Null with chance, with `restart` to checkpoints, or with more kinds, layers
  /// or actions than the masks hold.
  static std::shared_ptr<const RuleModel> of(const language::SlotRules& rules, std::span<const Action> actions);

  const language::Program* program = nullptr;
  std::uint32_t cells = 0;
  std::uint32_t layers = 0;
  std::uint32_t layer_bits = 0;
  std::vector<std::array<std::uint32_t, kHeadings>> neighbours;  ///< Or kOffBoard.
  std::vector<Code> codes;                                       ///< By occupant.
  std::vector<std::vector<language::Occupant>> occupants;        ///< By layer and code.
  KindSet players;
  bool is_player_aggregate = false;
  std::vector<std::uint32_t> inputs;  ///< The intents that actions give.
  bool has_ticks = false;             ///< A round may be played with no action of its own.
  bool restarts = false;
  std::vector<Bracket> brackets;
  std::vector<Variant> variants;
  std::vector<std::uint32_t> group_starts;  ///< Each group's first variant, and the end of the last.
  std::vector<Goal> goals;

  std::uint32_t slot_count() const { return cells << layer_bits; }
  std::uint32_t slot(std::uint32_t cell, std::uint32_t layer) const { return cell << layer_bits | layer; }
  std::uint32_t cell_of(std::uint32_t slot) const { return slot >> layer_bits; }
  std::uint32_t layer_of(std::uint32_t slot) const { return slot & ((1U << layer_bits) - 1); }
  /// The same layer's slot on the next cell, or kOffBoard.
  std::uint32_t beside(std::uint32_t from, std::uint32_t side) const {
    const std::uint32_t cell = neighbours[cell_of(from)][side];
    return cell != kOffBoard ? slot(cell, layer_of(from)) : kOffBoard;
  }
  /// By slot.
  std::vector<Code> codes_on(const language::SlotBoard& board) const;

  template <class Visit>
  void each_write(const Variant& variant, Visit visit) const {
    for (const std::uint32_t bracket : variant.brackets) {
      for (const Write& write : brackets[bracket].writes) visit(write);
    }
  }
  /// Calls `visit(cells)` for each way to lay a bracket on the board in which all tests pass `passes(test, slot)`.
  template <class Passes, class Visit>
  void each_site(const Bracket& bracket, Effort& effort, Passes passes, Visit visit) const {
    std::vector<std::uint32_t> site(bracket.length);
    const auto place_at = [&](const auto& self, std::uint32_t place, std::size_t test, std::uint32_t cell) -> void {
      for (; cell != kOffBoard && effort.spend(1); cell = neighbours[cell][bracket.side]) {
        bool holds = true;
        std::size_t next = test;
        for (; holds && next < bracket.tests.size() && bracket.tests[next].place == place; ++next)
          holds = passes(bracket.tests[next], slot(cell, bracket.tests[next].layer));
        site[place] = cell;
        if (holds && place + 1 == bracket.length) {
          visit(std::span<const std::uint32_t>(site));
        } else if (holds) {
          self(self, place + 1, next, neighbours[cell][bracket.side]);
        }
        if (place == 0 || std::ranges::count(bracket.gaps, static_cast<int>(place)) == 0) return;
      }
    };
    for (std::uint32_t cell = 0; cell < cells; ++cell) place_at(place_at, 0, 0, cell);
  }
};

}  // namespace gridwright::slots
