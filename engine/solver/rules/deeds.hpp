#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine/solver/rules/census.hpp"

namespace gridwright {

/// Cells of a variant that lie at fixed offsets from each other: a bracket, or its part between ellipses.
struct Stretch {
  const language::Rule* rule = nullptr;
  const language::Variant* variant = nullptr;
  std::size_t group = 0;
  bool is_late = false;
  bool is_whole = false;  ///< The variant has no other.
  std::span<const language::CellPattern> cells{};
  /// A cell that only the agent can match, and the intent that it must have there.
  std::optional<std::size_t> anchor{};
  language::Intent intent = language::Intent::unstated;

  Offset heading() const { return is_heading(intent) ? kDirections[static_cast<std::size_t>(intent)] : Offset{}; }
  Offset offset(std::size_t from, std::size_t to) const {
    const int steps = static_cast<int>(to) - static_cast<int>(from);
    return {variant->direction.x * steps, variant->direction.y * steps};
  }
};

/// Something that a match may do to a piece in one of its cells.
struct Deed {
  enum class Kind {
    removes,
    makes,
    carries,  ///< To this cell.
    drives,   ///< It gives the intent to take a step.
    halts,    ///< It gives any other intent, or none.
    assigns,
  };

  Kind kind = Kind::removes;
  Sorts sorts = 0;
  std::size_t stretch = 0;
  std::size_t cell = 0;
  const language::Put* put = nullptr;
  /// How far it is carried or driven. Nothing if it is carried from another stretch.
  std::optional<Offset> step{};
  /// False if it happens only where brackets overlap, or by chance.
  bool is_orderly = true;

  bool is_a_move() const { return kind == Kind::drives || kind == Kind::carries; }
};

/// All that a level's rules can do to its pieces. Variants that ask for what the level never has are left out.
struct Deeds {
  /// Nothing if the rules are too many to be worth a look. `has_throws` says that machines may move bodies about.
  static std::optional<Deeds> of(const Census& census, bool has_throws);

  /// The sorts that deeds of a kind may befall.
  Sorts done(Deed::Kind kind) const { return by_kind.at(static_cast<std::size_t>(kind)); }
  Sorts moved() const { return done(Deed::Kind::carries) | done(Deed::Kind::drives) | other_players; }
  const Stretch& stretch_of(const Deed& deed) const { return stretches[deed.stretch]; }

  std::vector<Stretch> stretches;  ///< In the order of the rules.
  std::vector<Deed> all;           ///< In the order of the stretches.
  std::array<Sorts, 6> by_kind{};
  Sorts other_players = 0;  ///< Those that get the action as their intent, beside the agent.
  Sorts intending = 0;      ///< All that can have an intent.
  Sorts sharing_slots = 0;  ///< Two pieces of its collision layer may come to be on one cell.
};

/// The need that binds the piece which a put keeps.
const language::Need& kept_need(const language::CellPattern& cell, const language::Put& put);

}  // namespace gridwright
