#include "app/editor/panels/panel.hpp"
#include "engine/base/text.hpp"
#include "engine/level/traits.hpp"

namespace gridwright::editor {
namespace {

void draw_play_panel(Ui& ui) {
  const PlaySession& play = *ui.tab().play;
  if (!play.level().message.empty()) {
    wrapped(printable(shortened(play.level().message, 240)));
    if (play.level().message.size() > 240) tip(printable(play.level().message));
  }
  faint(ui, "Goal: " + play.state().setup().objective.help);
  if (play.state().setup().move.name != "default") faint(ui, "Moves: " + play.state().setup().move.help);
  ImGui::Separator();
  for (const auto& [id, glyph] : {std::pair("play.left", icon::kBack), std::pair("play.up", icon::kUp),
                                  std::pair("play.down", icon::kDown), std::pair("play.right", icon::kForward)}) {
    command_icon(ui, id, glyph);
    ImGui::SameLine();
  }
  ImGui::NewLine();
  for (const std::string id :
       {"play.pick_up", "play.use_key", "play.wait", "play.take_back", "play.restart", "hint.ask"}) {
    const std::string label = with_shortcut(ui, find_command(id).title, id);
    if (id != "play.pick_up") same_line_if_fits(button_width(label));
    command_button(ui, id, label);
  }
  for (const Command& command : own_action_commands(ui.editor)) {
    const std::vector<std::string> keys = shortcut_labels(ui, command);
    const std::string label = command.title + (keys.empty() ? "" : " (" + keys.front() + ")");
    same_line_if_fits(button_width(label));
    if (button(ui, label, printable(command.help))) {
      ui.later([&editor = ui.editor, command] {
        if (is_enabled(command, editor)) command.run(editor);
      });
    }
    ui.mark(command.id);
  }
  // Last, so that the buttons stay where they are.
  const Readout readout = read_out(play.state());
  for (const auto& [name, amount, remark] : readout.figures) {
    const std::string words = printable(name + ": " + std::to_string(amount) + (remark.empty() ? "" : ", " + remark));
    wrapped(words);
    ui.mark("counter:" + words);
  }
  for (const std::string& message : readout.messages) {
    wrapped(printable(message), ui.theme.accent);
    ui.mark("message:" + message);
  }
}

}  // namespace

Panel play_panel() { return {"Play", Dock::left, Scope::playing, "The goal, and every action.", draw_play_panel}; }

}  // namespace gridwright::editor
