#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/language/syntax.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// A line of the rules as small boards with words between them.
struct RulePicture {
  struct Term {
    std::string name;
    std::vector<EntitySpec> specs{};  ///< Several are alternatives. None is a name that has no picture.
    bool is_absent = false;
    std::vector<Offset> arrows{};
    std::string intent{};  ///< One that is no direction.
  };
  struct Tile {
    bool is_ellipsis = false;
    std::vector<Term> terms{};
    std::string fields{};  ///< In brief, such as "n+1".
    std::string words{};   ///< Its terms in full, one to a line.
  };
  /// A bracket, a word, or with neither the arrow between a rule's sides.
  struct Part {
    std::vector<Tile> tiles{};  ///< From the left, or from the top.
    bool is_upright = false;
    std::string word{};
  };

  std::vector<Part> parts;
};

/// By line, for every rule, condition, group and layer. A rule is drawn facing right, unless it never does.
std::map<int, RulePicture> rule_pictures(const language::Script& script, const Resolver& resolver);

}  // namespace gridwright::editor
