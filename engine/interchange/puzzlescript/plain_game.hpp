#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>

#include "engine/interchange/project_from_folder.hpp"
#include "engine/language/program.hpp"

namespace gridwright::puzzlescript {

/// Levels that share their rules, and use nothing that PuzzleScript lacks.
struct PlainGame {
  const SourceLevel* model = nullptr;  ///< The level that has the rules and the prefabs for all.
  std::shared_ptr<const language::Program> program{};
  std::vector<std::string> objects{};  ///< The prefabs that have a layer, in the order of the layers.
  /// A prefab with no layer that the rules do not know, and that only shows the ground. Empty if no level has one.
  std::string ground{};

  /// What a name means on a line: one of the program's definitions, else one of the objects, else nothing.
  const language::Definition* group_named(const language::Name& name) const;
  const std::string* object_named(const language::Name& name) const;
  /// The objects of either.
  std::set<std::string> members_of(const language::Name& name) const;
  int layer_of(const std::string& prefab) const;

  /// The error, with the file that has its place.
  Error located(Error error, const SourceLevel* level = nullptr) const;
  Error on_line(int line, const std::string& cause, const SourceLevel* level = nullptr) const;

  std::map<std::string, const language::Definition*> groups{};  ///< By name in lower case, as are the next two.
  std::map<std::string, std::set<std::string>> members{};
  std::map<std::string, std::string> prefabs{};  ///< By their own names too.
};

/// Refuses them with the line, the prefab or the cell that prevents it. They must outlive the result.
Result<PlainGame> plain_game(std::span<const SourceLevel> levels, const Catalog& catalog);

}  // namespace gridwright::puzzlescript
