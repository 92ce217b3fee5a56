#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/sheet_view.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/pixel_art.hpp"

namespace gridwright::editor {
namespace {

using RequestKind = FileRequest::Kind;

void change_or_complain(Editor& editor, ArtHome home, const std::function<void(TextureMap&)>& edit) {
  if (editor.tab() == nullptr) return;
  if (const Refusal refusal = change_art(editor, home, {"Change art", edit}))
    editor.ask(Question{"The texture map was not changed", *refusal});
}

void ask_for_image(Editor& editor, RequestKind kind, const std::function<void(const std::string&)>& accept) {
  editor.ask(FileRequest{kind == RequestKind::open_folder ? "Choose a folder of variants" : "Choose an image",
                         kind,
                         {".png"},
                         working_folder(editor),
                         "",
                         accept});
}

void draw_map_choice(Ui& ui) {
  Editor& editor = ui.editor;
  const auto use = [&editor](const std::string& source) {
    if (const Result<Done> used = editor.textures.use(source); !used)
      editor.complain("Cannot use the texture map", used.error());
  };
  same_line_if_fits(ui.px(130));
  ImGui::SetNextItemWidth(ui.px(130));
  if (begin_choice(ui, "map", with_shortcut(ui, "The texture map in use. Go to the next", "view.next_textures"),
                   editor.textures.own_map().name)) {
    for (const std::string& source : editor.textures.sources()) {
      if (list_row(ui, "map:" + source, fs::path(source).filename().string(), as_line(source),
                   source == editor.textures.source()))
        ui.later([=] { use(source); });
    }
    ImGui::EndCombo();
  }
  same_line_if_fits(button_width("Open map..."));
  if (button(ui, "Open map...", "Use a texture map file. Changes here are saved to it."))
    editor.ask(FileRequest{"Open a texture map", RequestKind::open_file, {".json"}, working_folder(editor), "", use});
  same_line_if_fits(button_width("Save map as..."));
  if (button(ui, "Save map as...", "Keep this map beside your game, and go on with that file.")) {
    editor.ask(FileRequest{"Save the texture map",
                           RequestKind::save_file,
                           {".json"},
                           working_folder(editor),
                           std::string(kTextureMapName),
                           [&editor](const std::string& path) {
                             if (const Result<Done> saved = editor.textures.save_as(path); !saved)
                               editor.complain("The texture map was not saved", saved.error());
                           }});
  }
  same_line_if_fits(ImGui::GetFrameHeight());
  command_icon(ui, "view.undo_textures", icon::kUndo);
}

void draw_header(Ui& ui) {
  Editor& editor = ui.editor;
  command_button(ui, "art.sheets", "Sheets and pictures...", true);
  ImGui::SameLine();
  if (button(ui, "Add image...",
             "Draws the piece that the file is named after with it: box.png for a box, door_locked.png for a locked "
             "door.")) {
    // Outside a project, a level's art that has a base of its own hides the map in use.
    const TextureMap& own = art_in(editor, ArtHome::level);
    const ArtHome home = own.base.empty() || ui.document().project() != nullptr ? ArtHome::shared : ArtHome::level;
    ask_for_image(editor, RequestKind::open_file, [&editor, home](const std::string& path) {
      change_or_complain(editor, home,
                         [&](TextureMap& map) { add_image(map, path, editor.tab()->document.resolver()); });
    });
  }
  if (const ProjectDocument* project = ui.document().project()) {
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(cut_to_width("Kept in " + art_owner(editor, ArtHome::shared), ImGui::GetContentRegionAvail().x),
         ui.theme.faint);
    if (project->project().art_error) wrapped(project->project().art_error->text(), ui.theme.bad);
  } else {
    draw_map_choice(ui);
  }
  for (const Error& error : editor.textures.painter().sprites().errors()) wrapped(error.text(), ui.theme.bad);
}

std::string picture_text(const TextureEntry& entry) {
  if (entry.pixels) {
    const Size size = image_of(*entry.pixels).size;
    return fmt::format("{} x {} pixels", size.width, size.height);
  }
  if (entry.terrain) return entry.sheet + ": edges and corners";
  if (entry.tiles.size() == 1) return fmt::format("{}: tile {}", entry.sheet, entry.tiles.front());
  if (!entry.sheet.empty()) return fmt::format("{}: {} variants", entry.sheet, entry.tiles.size());
  const std::string file = fs::path(entry.path).filename().string() + (entry.is_folder ? "/" : "");
  return entry.region ? fmt::format("{} at {}, {}", file, entry.region->corner.x, entry.region->corner.y) : file;
}

std::string picture_help(const TextureMap& map, const TextureEntry& entry) {
  if (entry.pixels) return "Its pixels are written out in the text. Click to choose an image in their place.";
  if (!entry.sheet.empty()) return "Click to see it on its sheet.";
  return as_line(map.full_path(entry)) +
         "\nClick to choose another image. It is read again whenever it changes on disk.";
}

/// One entry of a map. A bundled one is never changed: it is copied, with the designer's image.
struct EntryRow {
  const TextureMap& map;
  std::size_t index = 0;
  ArtHome home = ArtHome::shared;
  bool is_bundled = false;
  std::string name;  ///< What its controls' names begin with.

  const TextureEntry& entry() const { return map.entries[index]; }
};

/// What changes that entry, even after a dialog, unless the map has lost it meanwhile.
auto entry_changer(Editor& editor, const EntryRow& row) {
  return [&editor, index = row.index, home = row.home, is_bundled = row.is_bundled, was = row.entry()](
             const std::function<void(std::vector<TextureEntry>&, std::vector<TextureEntry>::iterator)>& edit) {
    change_or_complain(editor, home, [&](TextureMap& map) {
      std::vector<TextureEntry>& entries = map.entries;
      if (is_bundled) {
        edit(entries, entries.insert(entries.end(), was));
      } else if (index < entries.size() && entries[index] == was) {
        edit(entries, entries.begin() + static_cast<std::ptrdiff_t>(index));
      }
    });
  };
}

void draw_case(Ui& ui, const EntryRow& row) {
  const TextureEntry& entry = row.entry();
  ImGui::TableNextColumn();
  if (row.is_bundled) {
    ImGui::AlignTextToFramePadding();
    text(as_line(entry.appearance), ui.theme.faint);
    ImGui::TableNextColumn();
    return text(as_line(join(entry.with, ", ")), ui.theme.faint);
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  const auto name = confirmed_text(ui, row.name + ".name", "The appearance that this entry draws.", entry.appearance);
  ImGui::TableNextColumn();
  if (entry.facing) {
    ImGui::AlignTextToFramePadding();
    text("facing " + facing_name(*entry.facing), ui.theme.faint);
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  const auto with =
      confirmed_text(ui, "with", "Components or values, such as locked or number.value=3, separated by commas.",
                     join(entry.with, ", "));
  if (!name && !with) return;
  TextureEntry changed = entry;
  changed.appearance = name.value_or(entry.appearance);
  if (with) changed.with.clear();
  const std::string typed = with.value_or("");
  for (const std::string_view condition : split(typed, ',')) {
    if (!trim(condition).empty()) changed.with.emplace_back(trim(condition));
  }
  ui.later([change = entry_changer(ui.editor, row), changed] {
    change([&](auto& /*all*/, auto place) { *place = changed; });
  });
}

void draw_entry(Ui& ui, const EntryRow& row) {
  Editor& editor = ui.editor;
  const TextureEntry& entry = row.entry();
  const auto choose_image = [&](RequestKind kind) {
    ask_for_image(editor, kind, [change = entry_changer(editor, row), kind](const std::string& path) {
      change([&](auto& /*all*/, auto place) {
        *place = {.appearance = place->appearance,
                  .with = place->with,
                  .path = path,
                  .is_folder = kind == RequestKind::open_folder,
                  .facing = place->facing};
      });
    });
  };
  const auto choose_tiles = [&] {
    ui.later([&editor, home = row.home, look = Look::of(entry)] {
      SheetEditor& sheets = open_sheet_editor(editor, home);
      sheets.place.home = home;
      sheets.choose_look(look);
    });
  };
  ImGui::TableNextColumn();
  tile_picture(ui, editor.textures.painter().sprites().sprite(row.map, entry, ui.document().level().seed),
               ImGui::GetFrameHeight());
  draw_case(ui, row);
  ImGui::TableNextColumn();
  if (sized_button(ui, row.name + ".image", picture_text(entry), picture_help(row.map, entry), {-FLT_MIN, 0}))
    entry.sheet.empty() ? choose_image(RequestKind::open_file) : choose_tiles();

  ImGui::TableNextColumn();
  if (icon_button(ui, icon::kTiles, row.name + ".tile", "Draw it with tiles of a sheet")) choose_tiles();
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kFolder, "folder", "Use a folder of variants, from which a level's seed picks"))
    choose_image(RequestKind::open_folder);
  if (row.is_bundled) return;
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kAdd, "copy", "Add a copy of this entry, as for another appearance"))
    ui.later([change = entry_changer(editor, row)] {
      change([](auto& all, auto place) { all.insert(place, TextureEntry(*place)); });
    });
  ImGui::SameLine(0, 0);
  if (icon_button(ui, icon::kTrash, row.name + ".delete", "Delete this entry"))
    ui.later([change = entry_changer(editor, row)] { change([](auto& all, auto place) { all.erase(place); }); });
}

void draw_textures(Ui& ui) {
  draw_header(ui);
  std::vector<EntryRow> rows;
  std::set<std::string_view> drawn;
  for (const ArtHome home : {ArtHome::level, ArtHome::shared}) {
    const TextureMap& map = art_in(ui.editor, home);
    for (std::size_t i = 0; i < map.entries.size(); ++i) {
      rows.push_back({map, i, home, false, ""});
      drawn.insert(map.entries[i].appearance);
    }
  }
  const TextureMap& base = bundled_map(art_in(ui.editor, ArtHome::shared).base);
  for (std::size_t i = 0; i < base.entries.size(); ++i) {
    if (!drawn.contains(base.entries[i].appearance)) rows.push_back({base, i, ArtHome::shared, true, ""});
  }
  if (rows.empty())
    return faint(ui, "This map has no images yet. Add one that is named after a piece, such as wall.png.");
  if (!ImGui::BeginTable("entries", 5, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableSetupColumn("Appearance");
  ImGui::TableSetupColumn("With components");
  ImGui::TableSetupColumn("Image", ImGuiTableColumnFlags_WidthStretch, 1.4F);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, 4 * ImGui::GetFrameHeight());
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      EntryRow& row = rows[static_cast<std::size_t>(i)];
      row.name = "texture" + std::to_string(i);
      ImGui::PushID(i);
      ImGui::TableNextRow();
      draw_entry(ui, row);
      ImGui::PopID();
    }
  }
  ImGui::EndTable();
}

}  // namespace

Panel textures_panel() {
  return {"Textures", Dock::bottom, Scope::editing, "Which image each piece is drawn with.", draw_textures};
}

}  // namespace gridwright::editor
