#pragma once

#include "engine/language/effects.hpp"
#include "engine/language/intents.hpp"
#include "engine/language/sites.hpp"
#include "engine/language/values.hpp"

namespace gridwright::language {

/// Answers the matcher for pieces that are entities: with fields, ids and sizes, and any number on a cell.
class Matcher : public SiteFinder<Matcher, Cell> {
 public:
  /// A term of a pattern, on a cell.
  struct Placed {
    const Need* need = nullptr;
    Cell cell;
  };

  struct Disagreement {
    const FieldClause* test = nullptr;
    Placed term{};
  };

  /// The index is up to date whenever this is asked anything. `turn` may be null.
  void look_at(const State& state, const PieceIndex& index, const Intents& intents, const Turn* turn) {
    state_ = &state;
    program_ = state.setup().program.get();
    index_ = &index;
    intents_ = &intents;
    turn_ = turn;
  }

  Size size() const { return state_->world().size(); }

  /// A quick look, which rules out most variants in most turns.
  bool may_match(const Variant& variant) const {
    const Bracket& bracket = variant.brackets.front();
    return bracket.anchor == Intent::unstated ||
           any_by_intent(bracket, variant.direction, [](Cell /*first*/) { return true; });
  }
  int room(Cell cell, Offset direction) const { return room_from(size(), cell, direction); }
  template <class Visit>
  void each_first(const Bracket& bracket, Offset direction, Visit visit) {
    find_firsts(bracket, direction);
    for (const Cell first : firsts_) visit(first);
  }
  bool still_holds(const Variant& variant) const {
    const Cell* cell = cells().data();
    bool all_hold = true;
    each_cell(variant, [&](const CellPattern& pattern) { all_hold = all_hold && holds(pattern, *cell++); });
    return all_hold;
  }
  bool agrees(const Bracket& bracket, const Site& site, Offset direction) {
    return !bracket.has_variables || has_choice(bracket, site, direction);
  }
  /// For each choice of pieces on the match's cells, as long as it holds. False once `visit()` is.
  template <class Visit>
  bool each_choice(const Variant& variant, Visit& visit) {
    forget_terms();
    const Cell* cell = cells().data();
    each_cell(variant, [&](const CellPattern& pattern) { add_terms(pattern.needs, *cell++); });
    bool is_first = true;
    for (bool has_one = first_choice(); has_one; has_one = next_choice()) {
      const bool is_valid = std::exchange(is_first, false) || (is_choice_valid() && still_holds(variant));
      if (is_valid && !visit()) return false;
    }
    return true;
  }

  /// Leaves out the tests that have variables.
  bool holds(const Need& need, Cell cell) const {
    return need.is_plain() ? index_->has(need.selector, cell) != need.is_absent : holds_in_full(need, cell);
  }
  bool holds(std::span<const Need> needs, Cell cell) const {
    return std::ranges::all_of(needs, [&](const Need& need) { return holds(need, cell); });
  }
  bool holds(const CellPattern& pattern, Cell cell) const { return holds(pattern.needs, cell); }
  Intent intent_of(Entity piece, Cell cell) const { return intents_->of(Slot::of(piece, index_->entry(piece), cell)); }

  // Which pieces the terms stand for: forget the last, add the terms, and go through the choices.
  void forget_terms() { terms_.clear(); }
  void add_terms(std::span<const Need> needs, Cell cell);
  /// Goes to the first choice of pieces whose variables agree, if there is one.
  bool first_choice();
  bool next_choice();
  /// After a change: whether the pieces chosen still fit.
  bool is_choice_valid();
  Entity piece(int binding) const { return pieces_[static_cast<std::size_t>(binding)]; }
  const Variables& variables() const { return variables_; }
  /// Of the last choice that did not agree: the test at fault, and its term.
  Disagreement disagreement() const { return disagreement_; }

 private:
  struct Term : Placed {
    std::size_t first = 0;  ///< Its candidates are those from here up to `last`.
    std::size_t last = 0;
    std::size_t chosen = 0;
  };

  const Braces& braces_of(const Need& need) const { return program_->braces[static_cast<std::size_t>(need.braces)]; }
  bool fits(const Need& need, Entity piece, Cell cell) const;
  bool holds_in_full(const Need& need, Cell cell) const;
  bool goes_first(Entity a, Entity b, Cell cell) const;
  bool advance();
  bool agrees();
  bool agrees(const Term& term);
  template <class Visit>
  bool any_by_intent(const Bracket& bracket, Offset direction, Visit visit) const;
  void find_by_planes(const Bracket& bracket, Offset direction);
  void find_firsts(const Bracket& bracket, Offset direction);
  bool has_choice(const Bracket& bracket, const Site& site, Offset direction);

  const State* state_ = nullptr;
  const Program* program_ = nullptr;
  const PieceIndex* index_ = nullptr;
  const Intents* intents_ = nullptr;
  const Turn* turn_ = nullptr;
  std::vector<Cell> firsts_;
  std::vector<Term> terms_;
  std::vector<Entity> candidates_;
  std::vector<Entity> pieces_;  ///< By binding.
  Variables variables_;
  Disagreement disagreement_;
};

/// Calls `visit(Cell)` with the first cell of each site that the intents and the planes allow, until it returns true.
template <class Visit>
bool Matcher::any_by_intent(const Bracket& bracket, Offset direction, Visit visit) const {
  const World& world = state_->world();
  const auto consider = [&](Cell anchor) {
    const Cell first = anchor + times(direction, -bracket.anchor_steps);
    const PlaneTest* test = bracket.present.data();
    for (const PlaneTest* end = test + bracket.present.size(); test != end; ++test) {
      const Cell cell = first + times(direction, test->steps);
      if (!world.size().contains(cell) || !index_->has(test->selector, cell)) return false;
    }
    return visit(first);
  };
  for (const Intents::Entry& given : intents_->entries()) {
    if (given.intent != bracket.anchor) continue;
    if (!given.slot.piece || !index_->entry(given.slot.piece).is_large()) {
      if (consider(given.slot.cell)) return true;
    } else if (const auto* corner = world.try_get<Position>(given.slot.piece)) {
      const Footprint size = index_->entry(given.slot.piece).size;
      for (int i = 0; i < size.width * size.height; ++i) {
        if (consider(Cell(*corner) + Offset{i % size.width, i / size.width})) return true;
      }
    }
  }
  return false;
}

}  // namespace gridwright::language
