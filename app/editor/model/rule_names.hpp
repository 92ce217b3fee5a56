#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/language/syntax.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// What the names in a text of rules stand for, whether or not the text compiles. Both arguments must outlive it.
class RuleNames {
 public:
  enum class Kind { unknown, group, prefab, component };
  struct Meaning {
    Kind kind = Kind::unknown;
    std::string name{};  ///< As it is declared.

    bool operator==(const Meaning&) const = default;
  };

  RuleNames(const language::Script& script, const Resolver& resolver);

  /// Of a term: a group, else a prefab, else a component.
  Meaning meaning(const std::string& written) const;
  /// Of a name between braces. Null if there is none.
  const Schema* component(const std::string& written) const;
  /// Null unless the name is a group's.
  const language::Definition* group(const std::string& written) const;
  /// A few prefabs that the name matches, to draw it by.
  std::vector<std::string> examples(const std::string& written) const;

 private:
  void add_examples(const std::string& written, std::vector<std::string>& found, int& budget) const;

  const language::Script* script_;
  const Resolver* resolver_;
  std::multimap<std::string, Meaning> meanings_;  ///< By the name in lower case, groups first.
};

/// In quotes too if it is an action's name, which would be read as a modifier.
std::string spelled_as_term(const std::string& name, const ActionTable& actions);
/// As `language::spelled`, for a place where signs and digits make sums.
std::string spelled_in_braces(const std::string& name);
/// Goes by case only where two differ in it. Null if there is none.
const Field* field_named(const Schema& schema, const std::string& written);

}  // namespace gridwright::editor
