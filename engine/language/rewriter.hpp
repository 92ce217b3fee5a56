#pragma once

#include "engine/language/chance.hpp"
#include "engine/language/matcher.hpp"

namespace gridwright::language {

/// What the parts of one round share.
struct Round {
  Turn* turn = nullptr;
  const Program* program = nullptr;
  PieceIndex* index = nullptr;
  Intents intents;
  Matcher matcher;
  Chance chance;

  World& world() const { return turn->world(); }
  Slot slot_of(Entity piece, Cell cell) const { return Slot::of(piece, index->entry(piece), cell); }
};

/// For a kind that the rules make.
const Blueprint& blueprint_of(const Setup& setup, int kind);
Entity make_piece(Turn& turn, const Blueprint& blueprint, Cell cell);

/// Makes the cells of a match what its rule's right side says, one after another.
class Rewriter {
 public:
  /// For the pieces that the round's matcher has chosen. `mark` is the rigid group's number, or 0. Returns whether
  /// anything changed.
  bool rewrite(Round& round, const Variant& variant, std::span<const Cell> cells, int mark);

 private:
  /// A piece that goes to another cell. Until it is there, it is as if it were on none.
  struct Carried {
    Entity piece;
    int binding = 0;
    Cell from;
  };

  bool is_carried(Entity piece) const { return std::ranges::count(carried_, piece, &Carried::piece) > 0; }
  bool is_here(Entity piece) const;
  Entity one_here(const Put& put, bool is_exact);
  Entity survivor_of(const Put& put);
  void rewrite(const CellPattern& pattern);
  void take(const Take& take);
  void remove_doomed();
  Entity carry(const Put& put);
  Entity make(int kind);
  void put(const Put& put, Entity piece, bool leaves_intent);
  void mark_slots(int mark);

  Round* round_ = nullptr;
  Cell cell_;
  bool may_overlap_ = false;  ///< The variant has several brackets.
  bool has_changed_ = false;
  bool has_written_ = false;
  std::vector<Carried> carried_;
  std::vector<Entity> survivors_;  ///< For each Put of the cell, the piece that it finds there.
  std::vector<Entity> doomed_;
  std::vector<Slot> marked_;
  std::vector<Slot> undrawn_;
};

}  // namespace gridwright::language
