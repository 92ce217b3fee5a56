#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/editor/core/editor.hpp"

namespace gridwright::editor {

/// One run of typing in a field. Each key is an edit at once, made to the level as it was before the run: so the run is
/// one undo step, and a half-typed id or range leaves no harm behind.
class Typing {
 public:
  explicit Typing(Editor& editor) : editor_(&editor) {}

  /// Fields that edit have this in their ids. It changes when the tab, the selection or the level is changed from
  /// elsewhere, so a field lets go of the cursor rather than write its text to something else.
  int scope() const { return scope_; }
  /// What has been typed in this field, if the run is its own.
  const std::string* text_in(ImGuiID field) const { return run_ && run_->field == field ? &run_->text : nullptr; }
  /// Takes a field's new text. `value` is what it stood for until now. Returns whether an edit is to be made of it.
  bool type(ImGuiID field, const std::string& text, const std::string& value);

  /// What a half-typed text causes is not worth telling, so notices wait for the run's end. Each key drops the last's.
  void notify(std::string text);
  void release_notices();

  /// Call before and after the changes that controls have asked for.
  void before_changes();
  void after_changes();

 private:
  struct Run {
    ImGuiID field = 0;
    std::string original{};
    std::string text{};
    std::uint64_t step = 0;  ///< The revision that its edit made, if it made one.
  };
  /// The tab and its play, and then the revisions of the level and the selection.
  using Target = std::tuple<std::uint64_t, const PlaySession*, std::uint64_t, std::uint64_t>;

  Target target() const;
  void end_run();

  Editor* editor_;
  std::optional<Run> run_;
  bool has_new_text_ = false;
  std::vector<std::string> notices_;
  Target target_;
  int scope_ = 0;
};

}  // namespace gridwright::editor
