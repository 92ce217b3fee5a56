#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/core/editor.hpp"
#include "app/editor/platform/key_layout.hpp"
#include "app/editor/platform/texture.hpp"
#include "app/editor/ui/theme.hpp"
#include "app/editor/ui/typing.hpp"
#include "app/editor/workspace/scene.hpp"

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }

namespace gridwright::editor {

class Ui;

/// Draws one field under its component's form, where it has the whole width. Its own row has it as text, to copy.
struct FieldEditor {
  const Field* field = nullptr;
  /// Returns the value after an edit.
  std::optional<Value> (*draw)(Ui&, const Value& value, bool mixed) = nullptr;
};

/// What every part of the window draws with.
class Ui {
 public:
  explicit Ui(Editor& model) : editor(model), typing(model) {}

  Editor& editor;
  Theme theme;
  float scale = 1;
  SpriteAtlas atlas;
  Scene scene;
  Typing typing;
  KeyLayout keys;
  std::vector<FieldEditor> field_editors;

  bool space_held = false;
  ImVec2 wheel;
  std::optional<Cell> hovered_cell;
  /// While set, the next key goes here and nowhere else.
  std::function<void(const std::string& chord)> on_next_chord;
  /// Set by whatever is moving, to have the next frame drawn without waiting for input.
  bool wants_frame = false;

  /// Only while a level is showing.
  Tab& tab() const { return *editor.tab(); }
  Document& document() const { return tab().document; }
  float px(float length) const { return length * scale; }

  /// Changes wait until the part being drawn is done, because they can replace what it is reading.
  void later(std::function<void()> change) { deferred_.push_back(std::move(change)); }
  void run_later(const std::string& command_id);
  /// An edit made by the control just drawn. One drag or one spell of typing is one undo step.
  void edit_later(const std::string& label, std::function<void(Draft&)> change);
  /// The same number for as long as one control stays active.
  std::uint64_t gesture() const { return gesture_; }
  /// Shows a refusal, if there is one.
  void tell(const std::optional<std::string>& refusal);
  void flush();

  /// Names the control just drawn, for the guide to point at and for the report that tests find it by.
  void mark(const std::string& name);
  std::vector<std::string> pointed_at;  ///< The controls that get a ring round them.
  /// Keeps notices off this part of the window, in this frame.
  void keep_clear(ImVec2 first, ImVec2 last) { clear_areas.emplace_back(first, last); }
  std::vector<std::pair<ImVec2, ImVec2>> clear_areas;
  float notice_strip = 0;  ///< The height that notices take above the status bar, while there is no other room.
  bool is_reporting = false;
  Value report;

 private:
  std::vector<std::function<void()>> deferred_;
  std::uint64_t gesture_ = unique_number();
  ImGuiID gesture_control_ = 0;
};

}  // namespace gridwright::editor
