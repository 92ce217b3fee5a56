#pragma once

#include <optional>

#include "app/editor/tools/tool.hpp"

namespace gridwright::editor {

/// The tool in hand. Turns pointer events into gestures, keeps the preview, and commits each gesture as one undo step.
class Toolbox {
 public:
  const ToolOptions& options() const { return options_; }
  /// Drops the gesture in progress, which was begun under the old options.
  ToolOptions& change_options();

  /// The stamp tool while pasting.
  const Tool& tool() const;
  void choose(std::string_view tool_id);
  /// Also goes back to the last tool that paints, if the one in hand does not.
  void choose_brush(EntitySpec brush);
  /// The same for tiles.
  /// The same, but the tool stays.
  void hold_brush(EntitySpec brush);
  void choose_tiles(TileBrush brush);
  /// Whether the tools work on tiles or on pieces. A tool that cannot gives way to the last that painted.
  void paint_tiles(bool tiles);
  /// Call when another level comes to the front. Either may be null. A brush stays the piece that it was.
  void change_level(const Document* from, const Document* to);
  /// Whether the brush is from another level, and this one lacks its definitions or means something else by them.
  bool has_foreign_brush() const { return brush_origin_.has_value(); }
  /// What gives the brush its meaning.
  const Resolver& brush_resolver(const Document& document) const;
  void turn_brush(const Document& document, Orientation orientation);

  /// Moves the pointer, pressed or not.
  void point(const Document& document, const Pointer& pointer, double reach = Gesture{}.reach);
  void press(const Document& document, const Pointer& pointer, Button button, double reach = Gesture{}.reach);
  void release(Document& document);
  /// Forgets the gesture and the preview.
  void cancel();

  bool is_pressed() const { return pressed_; }
  Button button() const { return gesture_ ? gesture_->button : Button::left; }
  const Outcome& preview() const { return outcome_; }
  /// Changes whenever the preview does.
  std::uint64_t preview_revision() const { return preview_revision_; }

 private:
  struct Origin {
    Level definitions;
    Resolver resolver;
  };

  const Tool& tool_for(const Pointer& start) const;
  void apply(const Document& document);
  /// The brush as `level` must write it, after adding to `level` what it needs.
  EntitySpec translate_brush(Level& level, const Resolver& resolver) const;
  Outcome apply_foreign_brush(const Tool& active, const Document& document, const Level* so_far);

  ToolOptions options_;
  bool brush_was_chosen_ = false;  ///< Until then it is any level's wall.
  std::optional<Origin> brush_origin_;
  /// The level with a foreign brush's definitions added, and the revision that it was made from.
  std::optional<std::pair<std::uint64_t, Document>> prepared_;
  std::string tool_id_ = "brush";
  std::string painting_tool_id_ = "brush";
  std::optional<Gesture> gesture_;
  bool pressed_ = false;
  std::pair<std::uint64_t, std::uint64_t> seen_;  ///< The document's revisions, of level and selection.
  Outcome outcome_;
  std::uint64_t preview_revision_ = 0;
  std::vector<Cell> stroke_;
};

}  // namespace gridwright::editor
