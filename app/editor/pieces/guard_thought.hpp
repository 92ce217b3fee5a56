#pragma once

#include "engine/debug/timeline.hpp"
#include "engine/pieces/guards/guard_planning.hpp"

namespace gridwright {

/// How a guard went through its behaviour tree in one turn.
struct GuardThought {
  enum class Outcome { untried, yes, no };
  struct Line {
    std::string text;  ///< Such as "if sees_target", or "else wait".
    std::string_view help;
    Behaviour::Kind kind = Behaviour::Kind::leaf;
    int depth = 0;
    /// A condition's answer, whether a leaf acts, or whether anything under a selector does.
    Outcome outcome = Outcome::untried;
  };

  std::vector<Line> lines;            ///< Each node is followed by those under it.
  std::optional<std::size_t> chosen;  ///< The leaf that acts.
  /// Just after the guards ran. Without it the guard did not think in this turn, and nothing is tried.
  std::optional<Point> point;
  std::string deed;  ///< Such as "steps left".
};

/// For the cursor's turn, wherever in it the cursor is. No lines if the entity is no guard.
GuardThought guard_thought(const Timeline& timeline, Entity guard);

}  // namespace gridwright
