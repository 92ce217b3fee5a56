#include <algorithm>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/overlays.hpp"

namespace gridwright::editor {
namespace {

std::function<void(Editor&)> zooming(double factor) {
  return [factor](Editor& editor) { editor.tab()->camera.zoom_at(editor.tab()->camera.centre, factor); };
}

void use_next_textures(Editor& editor) {
  const std::vector<std::string> sources = editor.textures.sources();
  const auto place = static_cast<std::size_t>(std::ranges::find(sources, editor.textures.source()) - sources.begin());
  const Result<Done> used = editor.textures.use(sources[(place + 1) % sources.size()]);
  editor.notify(used ? "Texture map: " + editor.textures.own_map().name : used.error().text());
}

void undo_textures(Editor& editor) {
  if (const Result<Done> undone = editor.textures.undo(); !undone)
    editor.complain("The texture map was not changed", undone.error());
}

Command overlay_command(const OverlayChoice& overlay) {
  const std::string id = overlay.id;
  const auto toggle = [id](Editor& editor) {
    if (editor.settings.overlays.erase(id) == 0) editor.settings.overlays.insert(id);
  };
  return {"overlay." + id,
          "View/Overlays",
          overlay.name,
          id == "grid" ? std::vector<std::string>{"G"} : std::vector<std::string>{},
          Scope::always,
          toggle,
          {},
          [id](const Editor& editor) { return editor.settings.overlays.contains(id); },
          false,
          false,
          overlay.help};
}

}  // namespace

void add_view_commands(Commands& commands) {
  commands.insert(commands.end(),
                  {
                      {"view.zoom_in", "View", "Zoom in", {"=", "+"}, Scope::level, zooming(1.25), {}, {}, false, true},
                      {"view.zoom_out", "View", "Zoom out", {"-"}, Scope::level, zooming(0.8), {}, {}, false, true},
                      {"view.fit",
                       "View",
                       "Fit the level",
                       {"Ctrl+0", "Home"},
                       Scope::level,
                       [](Editor& editor) { editor.tab()->camera.fits = true; }},
                  });
  for (const OverlayChoice& overlay : kOverlays) commands.push_back(overlay_command(overlay));
  commands.insert(
      commands.end(),
      {
          {"view.next_textures", "View", "Next texture map", {"T"}, Scope::always, use_next_textures, {}, {}, true},
          {"view.undo_textures",
           "View",
           "Undo the last change to the texture map",
           {},
           Scope::always,
           undo_textures,
           [](const Editor& editor) { return editor.textures.can_undo(); }},
          {"view.light_theme",
           "View",
           "Light theme",
           {},
           Scope::always,
           [](Editor& editor) { editor.settings.light_theme ^= true; },
           {},
           [](const Editor& editor) { return editor.settings.light_theme; }},
          {"view.hide_panels",
           "View",
           "Hide the panels",
           {"Tab"},
           Scope::level,
           [](Editor& editor) { editor.panels_hidden ^= true; },
           {},
           [](const Editor& editor) { return editor.panels_hidden; },
           true},
          {"view.reset_layout",
           "View",
           "Reset the layout",
           {},
           Scope::always,
           [](Editor& editor) { editor.settings.layout = {}; }},
          {"help.guide", "Help", "Guided tour", {}, Scope::always, [](Editor& editor) { editor.guide.begin(editor); }},
          {"help.commands",
           "Help",
           "Command palette...",
           {"Ctrl+Shift+P"},
           Scope::always,
           [](Editor& editor) { editor.ask(DialogId::commands); }},
          {"help.shortcuts",
           "Help",
           "Shortcuts...",
           {"F1"},
           Scope::always,
           [](Editor& editor) { editor.ask(DialogId::shortcuts); }},
      });
}

}  // namespace gridwright::editor
