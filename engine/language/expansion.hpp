#pragma once

#include "engine/language/clauses.hpp"

// From a written rule to its concrete forms, in PuzzleScript's order, which can be seen in play.
namespace gridwright::language {

/// A term while its rule is being expanded.
struct Item {
  enum class Modifier { none, no, random, randomdir, stationary, intent, relative, compound };

  const Term* term = nullptr;
  int meaning = 0;
  Modifier modifier = Modifier::none;
  Intent intent = Intent::none;
  int braces = -1;
  bool was_split = false;
  /// The same piece on the other side, and its cell. Null for one that is made or removed, and until `to_variant`.
  const Item* partner = nullptr;
  std::size_t partner_cell = 0;

  /// Whether it stands for one piece that is there.
  bool is_piece() const { return modifier != Modifier::no && modifier != Modifier::random; }
};

struct FormCell {
  std::size_t bracket = 0;
  bool is_ellipsis = false;
  std::vector<Item> left{};
  std::vector<Item> right{};
};

/// A rule with one direction, and no compound modifier or split group left in it.
struct Form {
  Facing direction = Facing::up;
  std::vector<FormCell> cells{};
};

/// What compiling one text shares.
struct Compilation {
  Program* program;
  Names* names;
  Diagnostics* diagnostics;
  std::size_t variants = 0;  ///< So far, as is the next.
  std::size_t terms = 0;
};

/// Without those that repeat another or can never match. Empty after an error.
std::vector<Form> expand(const RuleSyntax& rule, Compilation& compilation);

/// Says which pieces are kept, moved, removed and made.
Variant to_variant(Form& form, const RuleSyntax& rule, Compilation& compilation);

}  // namespace gridwright::language
