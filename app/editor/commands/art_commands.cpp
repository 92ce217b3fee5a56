#include <algorithm>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/model/decorating.hpp"
#include "app/editor/workspace/sheet_editor.hpp"

namespace gridwright::editor {
namespace {

const Level& decorated(const Editor& editor) { return editor.tab()->document.level(); }
bool has_layers(const Editor& editor) { return !decorated(editor).decoration.empty(); }
std::size_t chosen_layer(const Editor& editor) {
  return layer_within(decorated(editor), editor.toolbox.options().tiles.layer);
}

void switch_paint(Editor& editor) {
  const bool tiles = !editor.toolbox.options().paints_tiles;
  editor.toolbox.paint_tiles(tiles);
  editor.panel_to_show = tiles ? "Tiles" : "Palette";
}

/// `edit` takes the chosen layer's number, and returns that of the one to choose next.
Command layer_command(const char* id, const char* title, std::vector<std::string> keys, const char* help,
                      std::size_t (*edit)(Level&, std::size_t)) {
  const auto run = [title, edit](Editor& editor) {
    std::size_t layer = chosen_layer(editor);
    editor.tab()->document.edit(title, [&](Draft& draft) { layer = edit(draft.level, layer); });
    editor.toolbox.change_options().tiles.layer = layer;
    editor.toolbox.paint_tiles(true);
    editor.panel_to_show = "Tiles";
  };
  return {id, "Tools/Decoration", title, std::move(keys), Scope::editing, run, has_layers, {}, false, false, help};
}

Command step_command(const char* id, const char* title, const char* key, bool upwards) {
  const auto run = [upwards](Editor& editor) {
    const std::vector<std::size_t> order = drawing_order(decorated(editor));
    const auto place = static_cast<std::size_t>(std::ranges::find(order, chosen_layer(editor)) - order.begin());
    editor.toolbox.change_options().tiles.layer = order[(place + (upwards ? 1 : order.size() - 1)) % order.size()];
    editor.toolbox.paint_tiles(true);
    editor.panel_to_show = "Tiles";
  };
  return {id,
          "Tools/Decoration",
          title,
          {key},
          Scope::editing,
          run,
          has_layers,
          {},
          false,
          false,
          "Chooses the layer of decoration that tiles are painted on."};
}

void add_layer_commands(Commands& commands) {
  commands.push_back(layer_command("decoration.add", "Add a layer", {"Shift+L"},
                                   "A layer of tiles that are only drawn, over the chosen one.", add_decoration_layer));
  commands.back().enabled = {};
  commands.back().starts_group = true;
  commands.insert(
      commands.end(),
      {
          layer_command("decoration.delete", "Delete the layer", {}, "With all its tiles.",
                        [](Level& level, std::size_t layer) {
                          level.decoration.erase(level.decoration.begin() + static_cast<std::ptrdiff_t>(layer));
                          return layer > 0 ? layer - 1 : 0;
                        }),
          layer_command("decoration.raise", "Raise the layer", {"Shift+PageUp"}, "Over the next layer, or the pieces.",
                        [](Level& level, std::size_t layer) { return move_decoration_layer(level, layer, true); }),
          layer_command("decoration.lower", "Lower the layer", {"Shift+PageDown"},
                        "Under the next layer, or the pieces.",
                        [](Level& level, std::size_t layer) { return move_decoration_layer(level, layer, false); }),
          layer_command("decoration.hide", "Hide or show the layer", {"Shift+V"},
                        "A hidden layer is not drawn in play either.",
                        [](Level& level, std::size_t layer) {
                          level.decoration[layer].is_visible ^= true;
                          return layer;
                        }),
          step_command("decoration.above", "Choose the layer above", "PageUp", true),
          step_command("decoration.below", "Choose the layer below", "PageDown", false),
      });
}

}  // namespace

void add_art_commands(Commands& commands) {
  commands.insert(commands.end(),
                  {
                      {.id = "art.sheets",
                       .menu = "Tools",
                       .title = "Sheets and pictures...",
                       .shortcuts = {"Shift+T"},
                       .scope = Scope::editing,
                       .run = [](Editor& editor) { open_sheet_editor(editor); },
                       .starts_group = true,
                       .help = "Cut an image into tiles, and click them to give pieces their pictures."},
                      {.id = "decoration.paint",
                       .menu = "Tools/Decoration",
                       .title = "Paint tiles, not pieces",
                       .shortcuts = {"D"},
                       .scope = Scope::editing,
                       .run = switch_paint,
                       .checked = [](const Editor& editor) { return editor.toolbox.options().paints_tiles; },
                       .help = "Whether the tools paint the game's pieces, or tiles that are only drawn."},
                      {.id = "decoration.random",
                       .menu = "Tools/Decoration",
                       .title = "Scatter the stamp's tiles",
                       .shortcuts = {"Shift+D"},
                       .scope = Scope::editing,
                       .run = [](Editor& editor) { editor.toolbox.change_options().tiles.is_random ^= true; },
                       .checked = [](const Editor& editor) { return editor.toolbox.options().tiles.is_random; },
                       .help = "Each cell gets one of the stamp's tiles at random."},
                  });
  add_layer_commands(commands);
}

}  // namespace gridwright::editor
