#include "app/editor/workspace/sheet_editor.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/rule_fixes.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/model/terrain_marks.hpp"
#include "engine/base/text.hpp"
#include "engine/level/looks.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostClickedTiles = 256;

std::string appearance_of(const Piece* piece) {
  return piece != nullptr ? piece->get<Appearance>().value_or(Appearance{}).name.text() : "";
}

int first_tile_of(const TextureEntry& entry) {
  if (entry.terrain) return entry.terrain->matches.empty() ? 0 : entry.terrain->matches.front().tile;
  return entry.tiles.empty() ? 0 : entry.tiles.front();
}

}  // namespace

SheetEditor::SheetEditor(Workspace& workspace, ArtHome home_of_new_sheets)
    : place{home_of_new_sheets}, workspace_(&workspace), home_of_new_sheets_(home_of_new_sheets) {
  follow_art();
}

const TextureEntry* SheetEditor::entry_here() const {
  const TextureEntry* found = entry();
  return found != nullptr && !found->sheet.empty() && found->sheet == place.name ? found : nullptr;
}

Terrain SheetEditor::terrain() const {
  const TextureEntry* found = entry_here();
  return found != nullptr && found->terrain ? *found->terrain : Terrain{kind_};
}

void SheetEditor::follow_art() {
  if (sheet() != nullptr) return;
  const std::vector<SheetPlace> all = sheets_at_hand(*workspace_);
  place = all.empty() ? SheetPlace{home_of_new_sheets_} : all.front();
  tile = 0;
}

void SheetEditor::refuse(std::string why) {
  news = std::move(why);
  is_bad_news = true;
}

bool SheetEditor::change(const ArtEdit& edit) {
  const Document& document = workspace_->tab()->document;
  const std::uint64_t revision = document.own_revision();
  const std::optional<TextureMap> before =
      is_undone_with_level(*workspace_, place.home) ? std::nullopt : std::optional(map());
  const Refusal refusal = change_art(*workspace_, place.home, edit);
  const bool changed_map = before && *before != map();
  const bool changed_level = before && revision != document.own_revision();
  if (changed_map || changed_level) {
    if (edit.gesture == 0 || map_steps_.empty() || map_steps_.back().gesture != edit.gesture)
      map_steps_.push_back({edit.gesture});
    map_steps_.back().changed_map |= changed_map;
    if (changed_level) map_steps_.back().level_revision = document.own_revision();
  }
  news = refusal.value_or("");
  is_bad_news = refusal.has_value();
  return !refusal;
}

void SheetEditor::choose_piece(const std::string& name) {
  prefab = name;
  choose_look({with_own_look() ? name : appearance_of(workspace_->tab()->document.resolver().prefab(name))});
  prefab = name;
}

std::optional<Prefab> SheetEditor::with_own_look() const {
  const Document& document = workspace_->tab()->document;
  const Piece* piece = document.resolver().prefab(prefab);
  if (piece == nullptr) return std::nullopt;
  const std::string appearance = appearance_of(piece);
  const Prefab* own = document.level().find_prefab(prefab);
  const bool is_built_in = std::ranges::count(workspace_->catalog.prefabs, prefab, &Prefab::name) > 0;
  const auto has_it = [&](const Prefab& other) {
    return appearance_of(document.resolver().prefab(other.name)) == appearance;
  };
  const bool inherits = own != nullptr && !own->spec.components["appearance"]["name"].is_text();
  const bool borrows =
      !is_built_in && appearance != prefab && (inherits || std::ranges::any_of(workspace_->catalog.prefabs, has_it));
  if (!borrows && !appearance.empty()) return std::nullopt;
  Prefab changed = own != nullptr ? *own : Prefab{prefab, EntitySpec::of(prefab)};
  changed.spec.set("appearance", "name", prefab);
  return changed;
}

void SheetEditor::choose_look(Look chosen) {
  if (chosen.appearance != look.appearance) prefab.clear();
  look = std::move(chosen);
  wanted_mask.reset();
  news.clear();
  const TextureEntry* found = entry();
  if (found != nullptr && !found->sheet.empty()) {
    place.name = found->sheet;
    tile = first_tile_of(*found);
  }
  // The mode is one whose first click does not undo the work that the look has had.
  if (look.appearance.empty()) {
    mode = Mode::select;
  } else if (found != nullptr && found->terrain) {
    mode = Mode::edges;
  } else {
    mode = found != nullptr && found->tiles.size() > 1 ? Mode::variants : Mode::picture;
  }
}

void SheetEditor::set_mode(Mode wanted) {
  mode = wanted;
  wanted_mask.reset();
  news.clear();
}

void SheetEditor::add_piece(const std::string& name, const std::string& base, bool is_solid) {
  const Document& document = workspace_->tab()->document;
  if (const Refusal refusal = check_new_prefab(document, name)) return refuse(*refusal);
  const bool takes_tile = look.appearance.empty();
  if (takes_tile && sheet() == nullptr) return refuse("Add an image first.");
  std::string appearance = look.appearance;
  // Its name may be that of another piece's picture, which must stay as it is.
  if (takes_tile) {
    appearance = fresh_name(name, [&](const std::string& each) {
      return std::ranges::any_of(document.resolver().prefab_names(), [&](const std::string& other) {
        return appearance_of(document.resolver().prefab(other)) == each;
      });
    });
  }
  Prefab made{name, base.empty() ? plain_piece(name, is_solid) : EntitySpec::of(base)};
  made.spec.set("appearance", "name", appearance);
  const auto give_tile = [&](TextureMap& art) {
    if (!takes_tile) return;
    TextureEntry& given = Look{appearance}.on_sheet(art, place.name);
    given.terrain.reset();
    given.tiles = {tile};
  };
  if (!change({.label = "New piece", .change = give_tile, .prefab = made})) return;
  if (!takes_tile) prefab = name;
  workspace_->toolbox.choose_brush(EntitySpec::of(name));
  workspace_->panel_to_show = "Palette";
  news = "\"" + name + "\" is in the palette, and is the brush.";
}

void SheetEditor::give_look_to(const std::string& name) {
  const std::string given = look.appearance;
  choose_piece(name);
  if (look.appearance == given) return;
  const auto give = [&](TextureMap& art) {
    std::erase_if(art.entries, [&](const TextureEntry& each) { return each.appearance == look.appearance; });
    for (TextureEntry& each : art.entries) {
      if (each.appearance == given) each.appearance = look.appearance;
      if (each.terrain) std::ranges::replace(each.terrain->joins, given, look.appearance);
    }
  };
  if (change({"Picture", give, 0, with_own_look()})) choose_piece(name);
}

void SheetEditor::set_kind(Terrain::Kind kind) {
  kind_ = kind;
  wanted_mask.reset();
  if (!terrain().matches.empty()) change_terrain([&](Terrain& changed) { set_terrain_kind(changed, kind); });
}

void SheetEditor::set_pivot(std::optional<Vec2> pivot, std::uint64_t gesture) {
  if (entry_here() == nullptr) return refuse("Give it a picture from this sheet first.");
  const auto set = [&](TextureMap& art) {
    for (TextureEntry& each : art.entries) {
      if (each.appearance == look.appearance && each.sheet == place.name) each.pivot = pivot;
    }
  };
  change({"Pivot", set, gesture});
}

void SheetEditor::change_entry(const std::string& label, const std::function<void(TextureEntry&)>& edit,
                               std::uint64_t gesture) {
  if (look.appearance.empty()) return refuse("Choose a piece first.");
  const auto apply = [&](TextureMap& art) {
    TextureEntry& changed = look.on_sheet(art, place.name);
    edit(changed);
    if (changed.terrain) changed.tiles.clear();
    if (changed.terrain ? changed.terrain->matches.empty() : changed.tiles.empty()) look.remove_from(art);
  };
  change({label, apply, gesture, with_own_look()});
}

void SheetEditor::change_terrain(const std::function<void(Terrain&)>& edit, std::uint64_t gesture) {
  const auto apply = [&](TextureEntry& changed) {
    if (!changed.terrain) changed.terrain = Terrain{kind_};
    edit(*changed.terrain);
    kind_ = changed.terrain->kind;
  };
  change_entry("Edges and corners", apply, gesture);
}

void SheetEditor::change_frames(const std::function<void(std::vector<Frame>&)>& edit, std::uint64_t gesture) {
  change_sheet(
      [&](Sheet& changed) {
        edit(changed.tiles[tile].frames);
        if (changed.tiles[tile] == SheetTile{}) changed.tiles.erase(tile);
      },
      gesture);
}

void SheetEditor::animate_terrain(Size grid) {
  if (sheet() == nullptr || !sheet()->tiles.contains(tile)) return;
  std::map<int, std::vector<Frame>> animations;
  const Terrain chosen = terrain();
  for (const Terrain::Match& match : chosen.matches) {
    std::vector<Frame>& frames = animations[match.tile] = sheet()->tiles.at(tile).frames;
    for (Frame& frame : frames) {
      frame.tile += match.tile - tile;
      if (frame.tile < 0 || frame.tile >= grid.width * grid.height)
        return refuse("The frames of tile " + std::to_string(match.tile) + " would be off the sheet.");
    }
  }
  change_sheet([&](Sheet& changed) {
    for (const auto& [number, frames] : animations) changed.tiles[number].frames = frames;
  });
}

void SheetEditor::click_variant(const SheetClick& at) {
  const TextureEntry* old = entry_here();
  if (at.button == Button::right && (old == nullptr || std::ranges::count(old->tiles, at.tile) == 0)) return;
  change_entry("Variants", [&](TextureEntry& changed) {
    changed.terrain.reset();
    if (at.button == Button::right) {
      changed.tiles.erase(std::ranges::find(changed.tiles, at.tile));
    } else if (changed.tiles.size() < kMostClickedTiles) {
      changed.tiles.push_back(tile = at.tile);
    }
  });
}

void SheetEditor::click_frame(const SheetClick& at) {
  change_frames([&](std::vector<Frame>& frames) {
    if (at.button == Button::right) {
      std::erase_if(frames, [&](Frame frame) { return frame.tile == at.tile; });
      return;
    }
    if (frames.empty() && at.tile != tile) frames.push_back({tile, 200});
    if (frames.size() < kMostClickedTiles)
      frames.push_back({at.tile, frames.empty() ? 200 : frames.back().milliseconds});
  });
}

void SheetEditor::click_edge(const SheetClick& at) {
  const std::uint8_t bit = mask_bit_at(terrain().kind, at.point);
  if (at.button == Button::right && terrain().matches.empty()) return;
  if (at.is_drag && (bit == 0 || at.gesture == spent_gesture_)) return;
  tile = at.tile;
  const std::optional<std::uint8_t> whole = std::exchange(wanted_mask, std::nullopt);
  if (whole) spent_gesture_ = at.gesture;
  const auto mark = [&](Terrain& changed) {
    if (!whole) return mark_terrain(changed, at.tile, bit, at.button == Button::left);
    if (at.button == Button::left) set_terrain_mask(changed, at.tile, *whole);
  };
  change_terrain(mark, at.gesture);
}

void SheetEditor::click_layout(const SheetClick& at) {
  const TerrainLayout& chosen = terrain_layouts()[layout];
  if (Terrain trial; !apply_layout(trial, chosen, at.tile, at.grid)) {
    return refuse("From there it runs off the sheet: it is " + std::to_string(chosen.size.width) + " tiles wide and " +
                  std::to_string(chosen.size.height) + " high.");
  }
  tile = at.tile;
  change_terrain([&](Terrain& changed) { apply_layout(changed, chosen, at.tile, at.grid); });
}

void SheetEditor::click(const SheetClick& at) {
  if (sheet() == nullptr) return;
  if (mode == Mode::edges) return click_edge(at);
  if (mode == Mode::pivot) {
    const Vec2 pivot{std::round(at.point.x * at.pixels.width), std::round(at.point.y * at.pixels.height)};
    if (at.is_drag && at.tile != tile) return;
    tile = at.tile;
    return set_pivot(at.button == Button::left ? std::optional(pivot) : std::nullopt, at.gesture);
  }
  if (at.is_drag) return;
  if (mode == Mode::variants) return click_variant(at);
  // A look with no tile here takes its first frame as its picture.
  if (mode == Mode::frames && (look.appearance.empty() || entry_here() != nullptr)) return click_frame(at);
  if (mode == Mode::layout && at.button == Button::left) return click_layout(at);
  if (mode == Mode::colour) {
    mode = Mode::select;
    const Rgba opaque{at.colour.red, at.colour.green, at.colour.blue};
    if (at.button == Button::right) return;
    if (at.colour.alpha == 0) return refuse("The image is transparent there already.");
    return change_sheet([&](Sheet& changed) { changed.transparent = opaque; });
  }
  tile = at.tile;
  if ((mode != Mode::picture && mode != Mode::frames) || at.button == Button::right) return;
  change_entry("Picture", [&](TextureEntry& changed) {
    changed.terrain.reset();
    changed.tiles = {at.tile};
  });
}

bool SheetEditor::can_undo() const {
  return is_undone_with_level(*workspace_, place.home) ? workspace_->tab()->document.can_undo()
                                                       : !map_steps_.empty() || workspace_->textures.can_undo();
}

bool SheetEditor::can_redo() const {
  return is_undone_with_level(*workspace_, place.home) && workspace_->tab()->document.can_redo();
}

void SheetEditor::undo() {
  news.clear();
  if (is_undone_with_level(*workspace_, place.home)) return workspace_->tab()->document.undo();
  const MapStep step = map_steps_.empty() ? MapStep{.changed_map = true} : map_steps_.back();
  const Result<Done> undone = step.changed_map ? workspace_->textures.undo() : Done{};
  if (!undone) return refuse(undone.error().text());
  if (!map_steps_.empty()) map_steps_.pop_back();
  // The map has no redo, so the level's half gets none.
  Document& document = workspace_->tab()->document;
  if (step.level_revision == document.own_revision()) document.discard_step();
}

void SheetEditor::redo() {
  news.clear();
  if (can_redo()) workspace_->tab()->document.redo();
}

}  // namespace gridwright::editor
