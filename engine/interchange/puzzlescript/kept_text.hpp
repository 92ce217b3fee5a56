#pragma once

#include <string>
#include <vector>

#include "engine/level/project.hpp"

namespace gridwright::puzzlescript {

/// What a project that was made of a game keeps only for the way back. Its title is the project's name.
struct KeptText {
  std::vector<std::string> prelude{};  ///< The lines that play does not depend on.
  std::vector<std::string> sounds{};   ///< The section's lines.
  std::vector<std::string> closing_messages{};

  static KeptText of(const Project& project);
  /// From the prelude. Empty if it is not there.
  std::string setting(const std::string& name) const;
  void store_in(Project& project) const;
};

struct Game;
/// Those after the last map.
std::vector<std::string> closing_messages(const Game& game);

}  // namespace gridwright::puzzlescript
