#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/model/art_transfer.hpp"
#include "app/editor/model/definitions.hpp"
#include "app/editor/model/fragment.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/project.hpp"

namespace gridwright::editor {
namespace {

Document& document_of(const Editor& editor) { return editor.tab()->document; }
const Layers& layers_of(const Editor& editor) { return editor.toolbox.options().layers; }
bool has_selection(const Editor& editor) { return !document_of(editor).selection().empty(); }

void copy(Editor& editor, const Selection& spots) {
  if (spots.empty()) return;
  Level fragment = standalone(copy_fragment(document_of(editor), spots));
  copy_art(fragment, document_of(editor).level(), editor.catalog);
  editor.host.write_clipboard(write_level(fragment, editor.catalog));
}

void cut(Editor& editor) {
  Document& document = document_of(editor);
  const Selection spots = editable_part(document, document.selection(), layers_of(editor));
  copy(editor, spots);
  document.edit("Cut", [&](Draft& draft) { remove_entities(document, draft, spots); });
}

void paste(Editor& editor) {
  Result<LevelFile> file = parse_levels(editor.host.read_clipboard(), editor.catalog);
  if (!file) return editor.notify("Nothing to paste. " + file.error().in_file("Clipboard").text());
  if (editor.tab() != nullptr) {
    editor.toolbox.change_options().stamp = std::move(file->levels.front());
  } else {
    editor.add_tab(std::move(file->levels.front())).saved_revision = 0;
  }
}

/// Turns what is in hand: the stamp, else the selection, else the brush.
std::function<void(Editor&)> reorienting(Orientation orientation, const char* label) {
  return [=](Editor& editor) {
    ToolOptions& options = editor.toolbox.change_options();
    if (options.stamp) {
      options.stamp = reoriented(*options.stamp, orientation, editor.catalog);
    } else if (!has_selection(editor) || options.paints_tiles) {
      editor.toolbox.turn_brush(document_of(editor), orientation);
    } else if (!reorient_selection(document_of(editor), orientation, label, layers_of(editor))) {
      editor.notify("The selection would not fit on the board that way round.");
    }
  };
}

/// Turns each selected piece on its own cell, else the brush.
void turn_in_place(Editor& editor) {
  Document& document = document_of(editor);
  if (!has_selection(editor) || editor.toolbox.options().paints_tiles)
    return editor.toolbox.turn_brush(document, kClockwise);
  document.edit("Turn", [&](Draft& draft) {
    for (const Spot spot : editable_part(document, document.selection(), layers_of(editor)))
      edit_spec(draft.level, spot, [&](EntitySpec& spec) { reorient(spec, document.resolver(), kClockwise); });
  });
}

void let_go(Editor& editor) {
  const bool had_something = editor.toolbox.is_pressed() || editor.toolbox.options().stamp;
  editor.toolbox.change_options().stamp.reset();
  if (had_something) return;
  document_of(editor).select({});
  editor.tab()->subject = {};
}

void ask_for_prefab_name(Editor& editor) {
  Document& document = document_of(editor);
  const Spot spot = document.selection().front();
  const std::string& base = document.spec(spot).prefab;
  const std::string name = fresh_name(base.empty() ? "piece" : "my_" + base, [&](const std::string& each) {
    return document.resolver().prefab(each) != nullptr;
  });
  editor.ask(Prompt{"Save as prefab", "Name", name, [&editor, &document, spot](const std::string& chosen) {
                      Refusal refusal = save_as_prefab(document, spot, chosen);
                      if (!refusal) editor.notify("\"" + chosen + "\" is now in the palette.");
                      return refusal;
                    }});
}

Command nudge(const char* id, const char* title, const char* key, Offset offset) {
  return {id,
          "Edit/Move selection",
          title,
          {key},
          Scope::editing,
          [offset](Editor& editor) { move_selection(document_of(editor), offset, layers_of(editor)); },
          has_selection,
          {},
          false,
          true};
}

}  // namespace

void add_edit_commands(Commands& commands) {
  constexpr Scope kEditing = Scope::editing;
  commands.insert(
      commands.end(),
      {
          {"edit.undo",
           "Edit",
           "Undo",
           {"Ctrl+Z"},
           Scope::history,
           [](Editor& editor) {
             editor.tab() != nullptr ? document_of(editor).undo() : undo_in_project(editor, *editor.shown_project());
           },
           [](const Editor& editor) {
             return editor.tab() != nullptr ? document_of(editor).can_undo()
                                            : editor.shown_project()->document->can_undo();
           },
           {},
           false,
           true},
          {"edit.redo",
           "Edit",
           "Redo",
           {"Ctrl+Y", "Ctrl+Shift+Z"},
           Scope::history,
           [](Editor& editor) {
             editor.tab() != nullptr ? document_of(editor).redo() : redo_in_project(editor, *editor.shown_project());
           },
           [](const Editor& editor) {
             return editor.tab() != nullptr ? document_of(editor).can_redo()
                                            : editor.shown_project()->document->can_redo();
           },
           {},
           false,
           true},
          {"edit.cut", "Edit", "Cut", {"Ctrl+X"}, kEditing, cut, has_selection, {}, true},
          {"edit.copy",
           "Edit",
           "Copy",
           {"Ctrl+C"},
           kEditing,
           [](Editor& editor) { copy(editor, document_of(editor).selection()); },
           has_selection},
          {"edit.paste",
           "Edit",
           "Paste",
           {"Ctrl+V"},
           Scope::always,
           paste,
           [](const Editor& editor) { return !editor.is_playing(); }},
          {"edit.duplicate",
           "Edit",
           "Duplicate",
           {"Ctrl+D"},
           kEditing,
           [](Editor& editor) { duplicate_selection(document_of(editor), layers_of(editor)); },
           has_selection},
          {"edit.delete",
           "Edit",
           "Delete",
           {"Delete", "Backspace"},
           kEditing,
           [](Editor& editor) { delete_selection(document_of(editor), layers_of(editor)); },
           has_selection},
          {"edit.select_all",
           "Edit",
           "Select all",
           {"Ctrl+A"},
           kEditing,
           [](Editor& editor) {
             document_of(editor).select(
                 select_where(document_of(editor), layers_of(editor), [](const Piece& /*piece*/) { return true; }));
           },
           {},
           {},
           true},
          {"edit.deselect", "Edit", "Select nothing", {"Escape"}, kEditing, let_go},
          {"edit.find",
           "Edit",
           "Find entities",
           {"Ctrl+F"},
           kEditing,
           [](Editor& editor) {
             editor.panels_hidden = false;
             editor.panel_to_show = "Find";
           }},
          {"edit.flip_horizontal",
           "Edit",
           "Flip left to right",
           {"X"},
           kEditing,
           reorienting(kFlipHorizontal, "Flip"),
           {},
           {},
           true},
          {"edit.flip_vertical", "Edit", "Flip top to bottom", {"Y"}, kEditing, reorienting(kFlipVertical, "Flip")},
          {"edit.rotate_clockwise", "Edit", "Rotate clockwise", {"Z"}, kEditing, reorienting(kClockwise, "Rotate")},
          {"edit.rotate_anticlockwise",
           "Edit",
           "Rotate anticlockwise",
           {"Shift+Z"},
           kEditing,
           reorienting(kAnticlockwise, "Rotate")},
          {"edit.turn", "Edit", "Turn in place", {"Q"}, kEditing, turn_in_place},
          nudge("edit.move_up", "Up", "Up", kUp),
          nudge("edit.move_down", "Down", "Down", kDown),
          nudge("edit.move_left", "Left", "Left", kLeft),
          nudge("edit.move_right", "Right", "Right", kRight),
          {"edit.save_as_prefab",
           "Edit",
           "Save as prefab...",
           {},
           kEditing,
           ask_for_prefab_name,
           [](const Editor& editor) { return document_of(editor).selection().size() == 1; },
           {},
           true},
      });
}

}  // namespace gridwright::editor
