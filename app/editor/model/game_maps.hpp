#pragma once

#include <optional>
#include <string>

#include "app/editor/model/document.hpp"

/// Keeps the levels of a PuzzleScript game such that its text can hold them.
namespace gridwright::editor {

/// The objects of a game by their prefabs, and the collision layers that they are on.
class CollisionLayers {
 public:
  /// Of the document's working rules. It has no objects unless those are a game's text.
  explicit CollisionLayers(const Document& document);
  explicit CollisionLayers(const language::Program& program);

  bool empty() const { return layers_.empty(); }
  /// From 0. Nothing for what is no object.
  std::optional<int> of(const std::string& prefab) const;
  const std::string& background() const { return background_; }
  bool is_background(const std::string& prefab) const { return !empty() && of(prefab) == of(background_); }
  /// The lowest layer first, with the last object of each, and with a background.
  Stack settled(const Stack& stack) const;

 private:
  std::map<std::string, int> layers_;
  std::string background_;
};

/// What a new cell of the level has: the floor, or a game's background.
Stack bare_cell(const Document& document);

/// Makes an edited level of a game a map again, or says what it has that no map can.
Refusal settle_map(const Document& document, Level& edited);
/// A level from elsewhere as a map of this game, with its board and its message.
Result<Level> as_map(const Level& level, const ProjectContents& contents);

/// If the edit finishes giving objects other names, it gets the rewrites that make every map follow. While the text has
/// new errors above its rules the maps keep their names, and `after` remembers the last text that had none.
void follow_renamed_objects(ProjectEdit& edit, const Project& before, Project& after);

}  // namespace gridwright::editor
