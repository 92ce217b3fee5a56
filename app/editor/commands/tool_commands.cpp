#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/palette.hpp"

namespace gridwright::editor {
namespace {

Command mirror(const char* id, const char* title, const char* key, bool ToolOptions::*flag) {
  return {id,
          "Tools",
          title,
          {key},
          Scope::editing,
          [flag](Editor& editor) { editor.toolbox.change_options().*flag ^= true; },
          {},
          [flag](const Editor& editor) { return editor.toolbox.options().*flag; },
          flag == &ToolOptions::mirror_left_right};
}

}  // namespace

void add_tool_commands(Commands& commands) {
  for (const Tool& tool : all_tools()) {
    commands.push_back({"tool." + tool.id,
                        "Tools",
                        tool.name,
                        {tool.shortcut},
                        Scope::editing,
                        [&tool](Editor& editor) { editor.toolbox.choose(tool.id); },
                        {},
                        [&tool](const Editor& editor) { return editor.toolbox.tool().id == tool.id; }});
    commands.back().help = tool.help;
  }
  commands.push_back(
      mirror("tool.mirror_left_right", "Mirror painting left to right", "Shift+X", &ToolOptions::mirror_left_right));
  commands.push_back(
      mirror("tool.mirror_top_bottom", "Mirror painting top to bottom", "Shift+Y", &ToolOptions::mirror_top_bottom));
  for (std::size_t i = 0; i < 10; ++i) {
    const std::string number = std::to_string(i + 1);
    commands.push_back({"brush." + number,
                        "Tools/Brushes",
                        "Brush " + number,
                        {number.substr(number.size() - 1)},
                        Scope::editing,
                        [i](Editor& editor) {
                          std::vector<Brush> brushes = palette_of(editor);
                          std::erase_if(brushes, [](const Brush& brush) { return brush.is_hidden; });
                          if (i < brushes.size()) editor.toolbox.choose_brush(brushes[i].spec);
                        }});
    commands.back().help = "Takes the piece that has this number in the palette.";
  }
}

}  // namespace gridwright::editor
