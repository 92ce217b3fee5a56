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
  const Tool& tool_for(const Pointer& start) const;
  void apply(const Document& document);

  ToolOptions options_;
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
