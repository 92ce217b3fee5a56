#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/editor/ui/command_controls.hpp"
#include "app/editor/ui/list_search.hpp"
#include "app/editor/ui/thumbnails.hpp"
#include "app/editor/workspace/file_picker.hpp"

namespace gridwright::editor {

struct SheetDialogState;

/// What one dialog remembers while it is open, and how it ends.
struct DialogState {
  bool is_new = true;  ///< In its first frame.
  double opened_at = 0;
  bool refocus = false;
  std::optional<FilePicker> picker;
  ListSearch search;
  std::string query;
  std::size_t highlighted = 0;
  std::optional<std::pair<ResizePlan, Selection>> cut;
  Thumbnails thumbnails;
  std::shared_ptr<SheetDialogState> sheets;
  std::map<const Level*, Resolver> resolvers;  ///< For the bundled levels whose pieces it draws.

  bool is_done = false;
  std::function<void()> then;  ///< Runs after the dialog has closed, and may ask another.

  void finish(std::function<void()> next = {}) {
    is_done = true;
    then = std::move(next);
  }
};

/// Shows the first of the editor's dialogs.
class DialogView {
 public:
  void draw(Ui& ui);

 private:
  DialogState state_;
};

bool enter_pressed();
/// The closing row: a button that accepts and one that cancels, as Escape does. Returns whether the first was pressed.
bool accept_or_cancel(Ui& ui, DialogState& state, const std::string& accept, const Tip& help);
/// The same for a dialog with nothing to accept.
void close_button(Ui& ui, DialogState& state);

void draw_file_dialog(Ui& ui, DialogState& state, const FileRequest& request);
void draw_resize_dialog(Ui& ui, DialogState& state, ResizePlan& plan);
void draw_command_palette(Ui& ui, DialogState& state);
void draw_shortcuts(Ui& ui, DialogState& state);
void draw_generate_dialog(Ui& ui, DialogState& state);
void draw_export_dialog(Ui& ui, DialogState& state);
void draw_library_dialog(Ui& ui, DialogState& state);
void draw_preferences(Ui& ui, DialogState& state);

}  // namespace gridwright::editor
