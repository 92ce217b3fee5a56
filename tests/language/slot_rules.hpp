#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/language/syntax.hpp"

/// A slow and obvious model of PuzzleScript, in which a cell has one slot for each layer. It shares the engine's
/// parser, and nothing else.
namespace gridwright::testing::slots {

/// What the names of a text stand for. A definition's members must be objects, and it must have several.
struct Legend {
  explicit Legend(const language::Script& script);

  /// An object stands for itself.
  std::vector<std::string> members(const std::string& name) const;
  /// Nothing for a property that lies on several.
  std::optional<std::size_t> layer(const std::string& name) const;

  std::size_t layer_count = 0;
  std::map<std::string, std::size_t> layers;
  std::map<std::string, std::vector<std::string>> properties;
  std::map<std::string, std::vector<std::string>> aggregates;
};

struct Term {
  std::string modifier;
  std::string name;

  bool operator==(const Term&) const = default;
};

/// An ellipsis is one term with this name.
inline constexpr std::string_view kEllipsis = "...";
using Terms = std::vector<Term>;

struct Variant {
  std::string direction;
  std::vector<std::size_t> lengths;  ///< Of the brackets, whose cells follow each other in the next two.
  std::vector<Terms> left;
  std::vector<Terms> right;  ///< Empty if the rule has only commands.
  language::Commands commands;
  bool is_rigid = false;
};

inline bool is_ellipsis(const Terms& cell) { return cell.size() == 1 && cell[0].name == kEllipsis; }

/// In the order in which they run. Nothing for a rule that PuzzleScript refuses. `random` is not modelled.
std::optional<std::vector<Variant>> variants_of(const language::RuleSyntax& rule, const Legend& legend);

}  // namespace gridwright::testing::slots
