#pragma once

#include "engine/language/program.hpp"

// Where every piece is plain and has a collision layer, a board is just what is in each layer of each cell: its slots.
namespace gridwright::language {

/// What a slot holds: a kind's number plus one.
using Occupant = std::uint16_t;
inline constexpr Occupant kVacant = 0;

constexpr Occupant occupant_of(int kind) { return static_cast<Occupant>(kind + 1); }
constexpr int kind_of(Occupant occupant) { return occupant - 1; }

/// A program's variants, slot by slot, for the kinds that one level can ever have.
struct SlotOutline {
  struct Layer {
    int number = 0;                     ///< Among the program's.
    std::vector<Occupant> occupants{};  ///< In order, as in a Set.
  };
  /// Some kinds of one layer.
  struct Set {
    std::size_t layer = 0;
    std::vector<Occupant> occupants{};
  };
  /// What one slot must hold, or must not.
  struct Test {
    std::size_t set = 0;
    bool is_absent = false;
    Intent intent = Intent::unstated;
  };
  /// What becomes of one slot.
  struct Write {
    std::size_t layer = 0;
    std::optional<Occupant> occupant{};
    std::optional<std::size_t> banned{};  ///< Without an occupant: the set that goes.
    Intent intent = Intent::unstated;
    bool marks = false;
  };
  struct Pattern {
    std::vector<Test> tests;
    std::vector<Write> writes;  ///< Lowest layer first.
    std::vector<Write> pool;
  };
  struct Entry {
    const Rule* rule = nullptr;
    const Variant* variant = nullptr;
    std::size_t group = 0;
    std::vector<Pattern> patterns{};
  };
  /// A name of a condition or of the player, which may have kinds on several layers.
  struct Term {
    std::vector<std::size_t> sets;
    bool is_absent = false;
  };
  struct Goal {
    ConditionSyntax::Quantifier quantifier{};
    std::vector<Term> subject{};
    std::vector<Term> ground{};
  };

  std::shared_ptr<const Program> program;
  std::vector<Layer> layers;
  std::vector<int> layer_places;  ///< By the program's layer: its place in `layers`, or -1.
  std::vector<Set> sets;
  std::vector<Entry> entries;  ///< In the order in which they run. Those that can never match are left out.
  std::vector<Term> player;
  std::vector<Goal> wins;
  std::vector<Goal> losses;
};

/// For a level that starts with these kinds. Null if its rules go by more than kinds and layers.
std::shared_ptr<const SlotOutline> outline_slots(std::shared_ptr<const Program> program, std::span<const int> kinds);

}  // namespace gridwright::language
