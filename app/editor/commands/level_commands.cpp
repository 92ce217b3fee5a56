#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/model/rule_painter.hpp"

namespace gridwright::editor {
namespace {

void toggle_rules(Editor& editor) {
  RulesView& view = editor.tab()->rules;
  if (!shows_rules(*editor.tab()) || editor.panels_hidden) return show_rules(editor);
  view.is_open = false;
  view.editor.set_focus(false);
}

}  // namespace

void add_level_commands(Commands& commands) {
  commands.insert(commands.end(), {
                                      {"level.settings",
                                       "Level",
                                       "Level settings",
                                       {},
                                       Scope::editing,
                                       [](Editor& editor) { editor.panel_to_show = "Level"; }},
                                      {"level.rules",
                                       "Level",
                                       "Rules",
                                       {"F4"},
                                       Scope::level,
                                       toggle_rules,
                                       {},
                                       [](const Editor& editor) { return shows_rules(*editor.tab()); }},
                                      {"level.resize",
                                       "Level",
                                       "Resize...",
                                       {"Ctrl+R"},
                                       Scope::editing,
                                       [](Editor& editor) {
                                         editor.ask(ResizePlan{editor.tab()->document.level().size(), {}});
                                       }},
                                      {"level.crop",
                                       "Level",
                                       "Crop to content",
                                       {},
                                       Scope::editing,
                                       [](Editor& editor) {
                                         const Size before = editor.tab()->document.level().size();
                                         crop_to_content(editor.tab()->document);
                                         if (editor.tab()->document.level().size() == before)
                                           editor.notify("There is no bare floor round the edges to crop.");
                                       }},
                                  });
  commands.push_back({"rules.paint", "Level", "Paint a rule...", {}, Scope::editing, [](Editor& editor) {
                        editor.ask(std::make_shared<RulePainter>(editor.tab()->document));
                      }});
  commands.push_back({"rules.library", "Level", "Library of mechanics...", {}, Scope::always, [](Editor& editor) {
                        editor.ask(DialogId::library);
                      }});
}

}  // namespace gridwright::editor
