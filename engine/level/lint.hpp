#pragma once

#include <any>
#include <functional>
#include <list>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

class Linter;

/// A check for something that is legal, but seldom what a designer meant. `Catalog::lints` has them all.
struct Lint {
  std::string name;
  const Schema* component = nullptr;  ///< `check` sees only the pieces that have it. Null lets it see all.
  /// Called for each piece on the board, in reading order, and then for each prefab that the level may spawn.
  void (*check)(const Piece&, Linter&) = nullptr;
  /// Called once after that.
  void (*finish)(Linter&) = nullptr;
};

/// What lints know of one level, and how they warn.
class Linter {
 public:
  const Level& level() const { return *level_; }

  /// What the level's own rules take over: who plays, what wins, and whether pieces may vanish.
  bool has_own_player() const;
  bool has_own_goal() const;
  bool has_own_removals() const;

  /// In `check`: whether the piece is only a prefab that may be spawned. It has no cell, and draws no warnings.
  bool is_spawned() const { return path_ == nullptr; }
  Cell cell() const { return spot_.cell; }
  /// Warns of the piece, unless some piece of the level, earlier or later, supplies `cured_by`.
  void warn(std::string message, std::string cured_by = "");
  /// Says whether nothing had supplied it before.
  bool supply(std::string cure) { return cures_.insert(std::move(cure)).second; }
  /// A warning of the piece, for `finish` to `report` if it sees fit.
  Problem warning(std::string message) const { return {Severity::warning, (*path_)(), std::move(message), spot_}; }

  /// For `finish`, as are the next two.
  void report(Problem problem);
  /// Of one of the level's settings, such as "/objective".
  void report(std::string path, std::string message) {
    report({Severity::warning, std::move(path), std::move(message)});
  }
  bool is_supplied(const std::string& cure) const { return cures_.contains(cure); }

  /// How many pieces on the board have the component, up to and including this one.
  template <class T>
  std::size_t count() const {
    return placed_[component_id<T>];
  }
  /// The same, and the prefabs that may be spawned with it.
  template <class T>
  std::size_t count_with_spawned() const {
    return count<T>() + spawned_[component_id<T>];
  }
  /// This level's one `T`, in which a lint keeps what it has seen.
  template <class T>
  T& notes() {
    for (std::any& kept : notes_) {
      if (T* found = std::any_cast<T>(&kept)) return *found;
    }
    return *std::any_cast<T>(&notes_.emplace_back(std::make_any<T>()));
  }

  /// @cond internal
  /// Builds a piece's JSON pointer, which is asked for only when there is something to say.
  using Path = std::function<std::string()>;
  Linter(const Level& level, std::span<const Lint> lints, const language::Program* program)
      : level_(&level), lints_(lints), program_(program) {}
  /// `path` is null for a prefab that may be spawned.
  void see(const Piece& piece, Spot spot, const Path* path);
  Problems finish();
  /// @endcond

 private:
  struct Suspicion {
    Problem problem;
    std::string cured_by;
  };

  const Level* level_;
  std::span<const Lint> lints_;
  const language::Program* program_;
  Spot spot_;
  const Path* path_ = nullptr;
  std::vector<std::size_t> placed_ = std::vector<std::size_t>(component_type_count());
  std::vector<std::size_t> spawned_ = placed_;
  std::vector<Suspicion> suspicions_;
  std::set<std::string> cures_;
  std::list<std::any> notes_;
  Problems reported_;
};

/// @cond internal
/// The `finish` for the settings that concern no piece.
void lint_settings(Linter& linter);
/// @endcond

}  // namespace gridwright
