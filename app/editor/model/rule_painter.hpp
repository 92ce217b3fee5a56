#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/editor/model/rule_painting.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright::editor {

/// A name that can be painted into a rule.
struct RuleBrush {
  enum class Kind { group, prefab, component };

  std::string name;
  Kind kind = Kind::prefab;
  std::string picture;  ///< The prefab that it is drawn as. Empty if there is none.
  std::string help;
};

/// A rule being painted for one level: the names to paint with, the brush in hand, and what the compiler says.
class RulePainter {
 public:
  struct Review {
    std::string line;
    std::string complaint{};
    bool can_add = true;  ///< A complaint is then only a warning.
  };

  explicit RulePainter(const Document& document);

  /// Groups, the level's own prefabs, the built-in ones, then components. Each name means what it would in a rule.
  const std::vector<RuleBrush>& brushes() const { return brushes_; }
  /// Null for a name that the level lacks.
  const RuleBrush* find_brush(const std::string& name) const;
  /// The actions that are no direction.
  std::vector<std::string> action_names() const;

  /// Uses what is in hand on a cell of the painting. A mark goes on the piece at `place`, or comes off if it has it.
  void paint(PaintedCell& cell, std::size_t place) const;
  static void erase(PaintedCell& cell, std::size_t place);
  /// Held between one cell and RulePainting::kMostCells.
  void set_length(std::size_t cells);

  /// Compiles only if the line has changed.
  const Review& review();
  /// Appends the line to the level's rules, as one undo step.
  void add_to(Document& document);

  RulePainting painting;
  /// A name to add, or else a mark to put on a piece. With neither, it is the eraser.
  PaintedPiece in_hand;

 private:
  std::shared_ptr<const language::Program> program_;  ///< The level's rules so far.
  std::vector<RuleBrush> brushes_;
  Review review_;
};

}  // namespace gridwright::editor
