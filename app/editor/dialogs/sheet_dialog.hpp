#pragma once

#include <memory>
#include <string>

#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/ui/sheet_view.hpp"

namespace gridwright::editor {

/// What the sheet editor's window remembers.
struct SheetDialogState {
  SheetView view;
  std::string query;
  std::string new_name;
  std::string base = "box";
  bool is_solid = false;  ///< With no base.
  bool asks_to_remove = false;
};

/// What each part of that window draws with.
struct SheetUi {
  Ui& ui;
  const std::shared_ptr<SheetEditor>& sheets;
  SheetDialogState& state;

  void later(std::function<void(SheetEditor&)> change) const {
    ui.later([change = std::move(change), kept = sheets] { change(*kept); });
  }
};

void draw_sheet_dialog(Ui& ui, DialogState& state, const std::shared_ptr<SheetEditor>& sheets);

/// The left column: what there is to give a picture to.
void draw_sheet_pieces(const SheetUi& at);
/// The top of the right one: a new piece, or the chosen piece's looks.
void draw_sheet_looks(const SheetUi& at);
/// The rest of it: a preview, and what the mode has to set.
void draw_sheet_details(const SheetUi& at);
/// Over the sheet: what its tiles are used for, and what a click would do.
void draw_sheet_marks(const SheetUi& at);
/// The parts of a tile that a mask has.
void draw_mask(ImVec2 first, ImVec2 last, Terrain::Kind kind, std::uint8_t mask, ImU32 colour);

}  // namespace gridwright::editor
