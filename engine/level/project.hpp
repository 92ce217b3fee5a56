#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// What a game's levels can share.
struct Definitions {
  Value components = Value::object();
  std::vector<Prefab> prefabs{};
  std::vector<std::string> rules{};

  bool operator==(const Definitions&) const = default;
};

/// A level of a project. Neighbours with the same `chapter` make one.
struct ListedLevel {
  std::string file;       ///< From the project's folder, with "/" and no "./".
  std::string chapter{};  ///< Empty for a level in none.

  bool operator==(const ListedLevel&) const = default;
};

/// A game: what gridwright.json says, with its rules and its texture map read in. Paths are from `folder`.
struct Project {
  std::string name{};
  Definitions definitions{};
  std::string rules_file{};  ///< Empty if the rules are in the project's own file.
  std::string textures{};    ///< Empty for the bundled art.
  std::vector<ListedLevel> levels{};
  std::vector<std::string> hidden_prefabs{};  ///< The built-in ones that the palette leaves out.
  Value unread = Value::object();             ///< Keys that this version does not know, kept so that saving loses none.

  std::string folder{};  ///< Where it was loaded from, as a full path.
  SharedArt art{};       ///< Null without `textures`, or with `art_error`.
  /// Why the texture map could not be read. That stops only what draws.
  std::optional<Error> art_error{};
};

/// A level as its file has it, with the project's definitions put under its own. `link` is how the file names the
/// project. The result plays with no more help, and remembers which parts are whose.
Level joined(Level own, std::shared_ptr<const Project> project, std::string link);
/// The reverse: without what is the project's, and in no project.
Level own_part(Level level);
/// The level under another version of its project.
Level rejoined(Level level, std::shared_ptr<const Project> project);
/// With all the definitions as its own, and in no project: what an export, a saved play or a copy carries.
Level standalone(Level level);
/// The project's definitions, with whatever has been done to them in this level, which must be in a project.
Definitions shared_part(const Level& level);

bool is_shared_prefab(const Level& level, const std::string& name);
bool is_shared_component(const Level& level, const std::string& name);
/// How many of the level's rules, from the first, are its project's.
std::size_t shared_lines(const Level& level);

/// Where a problem of a level in a project was written: pointers and line numbers count from the start of that file.
struct PlacedProblem {
  std::string file;  ///< Empty for the level's own.
  Problem problem;
};
PlacedProblem place_problem(const Level& level, Problem problem);

/// The engine numbers a level's rules on from its project's. This rewords each "line N" of one of its messages by the
/// file that has the line.
std::string with_written_lines(const Level& level, std::string_view message);

inline constexpr std::string_view kProjectFileName = "gridwright.json";

}  // namespace gridwright
