#include "app/editor/panels/panel.hpp"
#include "engine/base/text.hpp"
#include "engine/level/traits.hpp"

namespace gridwright::editor {
namespace {

void draw_own_actions(Ui& ui) {
  const Commands commands = own_action_commands(ui.editor);
  for (const Command& command : commands) {
    const std::string key = shortcut_text(ui, command);
    const std::string label = shortened(command.title, 32) + (key.empty() ? "" : " (" + key + ")");
    if (&command != &commands.front()) same_line_if_fits(button_width(label));
    if (sized_button(ui, command.id, label, command_tip(ui, command))) ui.run_later(command.id);
  }
}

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
  draw_own_actions(ui);
  for (const std::string id :
       {"play.pick_up", "play.use_key", "play.wait", "play.take_back", "play.restart", "hint.ask"}) {
    const std::string label = with_shortcut(ui, find_command(id).title, id);
    if (id != "play.pick_up") same_line_if_fits(button_width(label));
    command_button(ui, id, label);
  }
  if (play.tick_seconds()) command_check_box(ui, "play.pause", with_shortcut(ui, "Pause real time", "play.pause"));
  for (const char* id : {"play.take_back", "play.restart"}) {
    if (const std::string refusal = refusal_of(find_command(id), ui.editor); !refusal.empty()) faint(ui, refusal);
  }
  // Last, so that the buttons stay where they are.
  const Readout readout = play.readout();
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
