#include <algorithm>

#include "app/common/image_copies.hpp"
#include "app/editor/model/decorating.hpp"
#include "app/editor/model/game_file.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "app/editor/workspace/sheet_editor.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/tileset_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/filesystem.hpp"

// The part of the sheet editor that adds, renames and removes sheets.
namespace gridwright::editor {
namespace {

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

/// Cells are square, so a tile that is not stands out of its cell and is not squashed into it.
Size usual_cell(Size tile) {
  const int side = std::min(tile.width, tile.height);
  return tile.width == tile.height ? Size{} : Size{side, side};
}

/// How many pixels are drawn on both sides of a line between rows of this height, on average.
double pixels_cut_by_rows(const Image& image, int height) {
  int lines = 0;
  int cut = 0;
  for (int y = height; y < image.size.height; y += height, ++lines) {
    for (int x = 0; x < image.size.width; ++x)
      cut += image.at({x, y - 1}).alpha > 0 && image.at({x, y}).alpha > 0 ? 1 : 0;
  }
  return lines > 0 ? static_cast<double>(cut) / lines : 0;
}

/// Whether square tiles would cut through the pictures, and rows of this height would not.
bool has_tall_pictures(const Image& image, int side, int height) {
  return height < image.size.height && image.size.height % height == 0 &&
         3 * pixels_cut_by_rows(image, height) < pixels_cut_by_rows(image, side);
}

/// As wide as the cells of the map's other sheets if that fits, else a usual size. A small image may be one picture.
Size likely_tile_size(const Image& image, const TextureMap& map) {
  std::vector<int> sides;
  sides.reserve(map.sheets.size() + 2);
  for (const Sheet& sheet : map.sheets) {
    if (!sheet.path.empty()) sides.push_back(sheet.cell.area() > 0 ? sheet.cell.width : sheet.tile.width);
  }
  sides.insert(sides.end(), {16, 24});
  for (const int side : sides) {
    if (image.size.width % side != 0) continue;
    if (has_tall_pictures(image, side, side * 3 / 2)) return {side, side * 3 / 2};
    for (const int height : {side, side * 3 / 2}) {
      if (image.size.height % height == 0) return {side, height};
    }
  }
  return image.size.width > 64 && image.size.height > 32 ? Size{16, 16} : image.size;
}

/// Says how many columns it has, so that its tiles keep their numbers when its image is made wider.
void fix_columns(const TextureMap& map, Sheet& sheet) {
  sheet.columns = 0;
  sheet.columns = SpriteBank(image_files()).grid_of(map, sheet).width;
}

Result<TextureMap> image_as_sheet(const std::string& path, const TextureMap& beside) {
  const Result<Image> image = load_image(path);
  if (!image) return image.error();
  Sheet sheet{replace_invalid_utf8(fs::path(path).stem().string()), path, likely_tile_size(*image, beside)};
  sheet.cell = usual_cell(sheet.tile);
  TextureMap map;
  fix_columns(map, sheet);
  map.sheets.push_back(std::move(sheet));
  return map;
}

void renumber_sheet(TextureMap& map, Sheet& sheet, int columns) {
  const auto renumber = [&](int& tile) { tile = renumbered(tile, sheet.columns, columns); };
  std::map<int, SheetTile> tiles;
  for (auto& [number, tile] : sheet.tiles) {
    for (Frame& frame : tile.frames) renumber(frame.tile);
    tiles[renumbered(number, sheet.columns, columns)] = std::move(tile);
  }
  sheet.tiles = std::move(tiles);
  for (TextureEntry& entry : map.entries) {
    if (entry.sheet != sheet.name) continue;
    std::ranges::for_each(entry.tiles, renumber);
    if (!entry.terrain) continue;
    for (Terrain::Match& match : entry.terrain->matches) renumber(match.tile);
  }
  sheet.columns = columns;
}

}  // namespace

std::string SheetEditor::fresh_sheet_name(const std::string& wanted) const {
  const std::vector<SheetPlace> all = sheets_at_hand(*workspace_);
  return fresh_name(trim(wanted).empty() ? "sheet" : wanted,
                    [&](const std::string& name) { return std::ranges::count(all, name, &SheetPlace::name) > 0; });
}

void SheetEditor::add_file(const std::string& path) {
  std::error_code error;
  const std::string full = fs::absolute(path, error).lexically_normal();
  Result<TextureMap> added = extension_of(path) == ".png" ? image_as_sheet(full, map()) : load_tileset(full);
  if (!added) return refuse(added.error().text());
  if (added->sheets.empty()) return refuse(Error{path, "", "it has no tiles"}.text());
  each_image_path(*added, [&](std::string& image) { image = added->path_on_disk(image); });
  place.home = home_of_new_sheets_;
  last_folder = fs::path(full).parent_path();
  add_sheets(*std::move(added));
}

void SheetEditor::add_sheets(TextureMap added) {
  Sheet& fresh = added.sheets.front();
  fresh.name = fresh_sheet_name(fresh.name);
  std::vector<std::string> terrains;
  const auto add = [&](TextureMap& art) {
    art.sheets.push_back(fresh);
    for (TextureEntry entry : added.entries) {
      entry.sheet = fresh.name;
      entry.appearance = fresh_name(entry.appearance, [&](const std::string& name) {
        return std::ranges::count(art.entries, name, &TextureEntry::appearance) > 0;
      });
      terrains.push_back(entry.appearance);
      art.entries.push_back(std::move(entry));
    }
  };
  if (!change({"Add sheet", add})) return follow_art();
  place.name = fresh.name;
  tile = 0;
  if (look.appearance.empty() || mode == Mode::colour) mode = Mode::select;
  news = terrains.empty() ? "Check that the grid fits the tiles."
                          : "Its terrains are listed: " + join(terrains, ", ") + ".";
}

void SheetEditor::copy_sheet() {
  if (sheet() == nullptr) return;
  TextureMap copy;
  copy.sheets.push_back(*sheet());
  // Its tiles will have other numbers. But they are all that a collection has.
  if (!sheet()->path.empty()) copy.sheets.front().tiles.clear();
  if (sheet()->cell.area() == 0) copy.sheets.front().cell = sheet()->tile;
  add_sheets(std::move(copy));
}

void SheetEditor::rename_sheet(const std::string& name) {
  if (sheet() == nullptr || name == place.name) return;
  if (trim(name).empty()) return refuse("A sheet needs a name.");
  if (fresh_sheet_name(name) != name) return refuse("There is already a sheet named \"" + name + "\".");
  const auto rename = [&](TextureMap& art) {
    std::ranges::find(art.sheets, place.name, &Sheet::name)->name = name;
    for (TextureEntry& each : art.entries) {
      if (each.sheet == place.name) each.sheet = name;
    }
  };
  if (change({.label = "Rename sheet", .change = rename, .moved = {place.name, name}})) place.name = name;
}

void SheetEditor::remove_sheet() {
  if (sheet() == nullptr) return;
  const auto remove = [&](TextureMap& art) {
    std::erase_if(art.sheets, [&](const Sheet& each) { return each.name == place.name; });
    std::erase_if(art.entries, [&](const TextureEntry& each) { return each.sheet == place.name; });
  };
  change({.label = "Remove sheet", .change = remove, .moved = {place.name}});
  follow_art();
}

void SheetEditor::change_sheet(const std::function<void(Sheet&)>& edit, std::uint64_t gesture) {
  if (sheet() == nullptr) return;
  change({"Change sheet", [&](TextureMap& art) { edit(*std::ranges::find(art.sheets, place.name, &Sheet::name)); },
          gesture});
  // The brush has a copy of it.
  for (Sheet& carried : workspace_->toolbox.change_options().tiles.sheets) {
    if (carried.name == place.name) carried = portable(map(), *sheet());
  }
}

void SheetEditor::cut_sheet(const Sheet& cut, std::uint64_t gesture) {
  const auto apply = [&](Sheet& changed) {
    const bool cell_follows =
        cut.tile != changed.tile && cut.cell == changed.cell && cut.cell == usual_cell(changed.tile);
    const bool is_recut = cut.tile != changed.tile || cut.margin != changed.margin || cut.spacing != changed.spacing;
    changed.tile = cut.tile;
    changed.margin = cut.margin;
    changed.spacing = cut.spacing;
    changed.cell = cell_follows ? usual_cell(cut.tile) : cut.cell;
    if (is_recut) fix_columns(map(), changed);
  };
  change_sheet(apply, gesture);
}

void SheetEditor::widen_sheet(int columns) {
  if (sheet() == nullptr || sheet()->columns == 0 || columns <= sheet()->columns) return;
  const auto widen = [&](TextureMap& art) {
    renumber_sheet(art, *std::ranges::find(art.sheets, place.name, &Sheet::name), columns);
  };
  const int before = sheet()->columns;
  if (change({.label = "Widen sheet", .change = widen, .moved = {place.name, place.name, before, columns}}))
    tile = renumbered(tile, before, columns);
}

std::shared_ptr<SheetEditor> make_sheet_editor(Workspace& workspace, std::optional<ArtHome> home_of_new_sheets) {
  const Level& level = workspace.tab()->document.level();
  ArtHome home = home_of_new_sheets.value_or(level.art.get() != nullptr ? ArtHome::level : ArtHome::shared);
  if (level.membership) home = ArtHome::shared;
  return std::make_shared<SheetEditor>(workspace, home);
}

SheetEditor& open_sheet_editor(Workspace& workspace, std::optional<ArtHome> home_of_new_sheets) {
  const std::shared_ptr<SheetEditor> sheets = make_sheet_editor(workspace, home_of_new_sheets);
  workspace.ask(sheets);
  return *sheets;
}

SheetEditor* shown_sheet_editor(const Workspace& workspace) {
  if (workspace.dialogs.empty() || workspace.tab() == nullptr) return nullptr;
  const auto* sheets = std::get_if<std::shared_ptr<SheetEditor>>(&workspace.dialogs.front());
  return sheets != nullptr ? sheets->get() : nullptr;
}

const std::vector<std::string>& sheet_extensions() {
  static const std::vector<std::string> extensions{".png", ".tsx", ".tsj"};
  return extensions;
}

bool drop_sheet(Workspace& workspace, const std::string& path) {
  if (std::ranges::count(sheet_extensions(), extension_of(path)) == 0) return false;
  if (game_in_front(workspace) != nullptr) {
    workspace.notify(not_in_a_game("art but the sprites in its text"));
    return true;
  }
  if (workspace.tab() == nullptr) {
    OpenProject* project = workspace.project();
    if (project == nullptr) {
      workspace.add_tab(starter_level());
    } else if (const auto& levels = project->document->project().levels; levels.empty()) {
      workspace.notify("Add a level first, to see the art in.");
    } else {
      open_project_level(workspace, *project, std::string(levels.front().file));
    }
  }
  if (workspace.is_playing()) workspace.notify("Stop playing to add art.");
  if (!workspace.is_editing()) return true;
  SheetEditor* shown = shown_sheet_editor(workspace);
  const std::optional<ArtHome> home =
      workspace.toolbox.options().paints_tiles ? std::optional(ArtHome::level) : std::nullopt;
  (shown != nullptr ? *shown : open_sheet_editor(workspace, home)).add_file(path);
  return true;
}

void ask_for_sheet(Workspace& workspace, const std::shared_ptr<SheetEditor>& sheets) {
  std::vector<std::string> extensions = sheet_extensions();
  extensions.emplace_back(".json");
  workspace.ask(FileRequest{"Choose an image or a Tiled tileset", FileRequest::Kind::open_file, extensions,
                            sheets->last_folder.empty() ? working_folder(workspace) : sheets->last_folder, "",
                            [sheets](const std::string& path) { sheets->add_file(path); }});
  workspace.ask(sheets);
}

}  // namespace gridwright::editor
