#include <fmt/core.h>

#include "app/editor/model/counters.hpp"
#include "app/editor/panels/debug_widgets.hpp"
#include "app/editor/workspace/level_series.hpp"
#include "engine/base/text.hpp"
#include "engine/play/goal_text.hpp"
#include "engine/solver/solver.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostHeldShown = 24;
constexpr float kMostMessageLines = 7;

void begin_section(const Ui& ui, const char* title) {
  if (!play_of(ui).is_debugging()) ImGui::Dummy({0, ui.px(4)});
  ImGui::Separator();
  if (!play_of(ui).is_debugging()) text(title, ui.theme.faint);
}

void draw_introduction(const Ui& ui) {
  if (!play_of(ui).is_debugging()) {
    if (const std::optional<SeriesPlace> place = place_in_series(ui.editor))
      faint(ui, fmt::format("Level {} of {}", place->index + 1, place->count));
    ImGui::PushFont(ui.theme.large);
    wrapped(as_line(ui.tab().title()));
    ImGui::PopFont();
  }
  const std::string& message = play_of(ui).level().message;
  if (message.empty()) return;
  const std::vector<std::string_view> lines = split(message, '\n');
  float height = 0;
  for (const std::string_view line : lines)
    height += text_size(printable(line), ImGui::GetContentRegionAvail().x).y + ImGui::GetStyle().ItemSpacing.y;
  // The debugger leaves this panel little room, and the keys must stay in view.
  const float most = ImGui::GetTextLineHeight() * kMostMessageLines;
  const bool scrolls = play_of(ui).is_debugging() && height > most;
  if (scrolls) ImGui::BeginChild("level_message", {0, most});
  for (const std::string_view line : lines) wrapped(printable(line));
  if (scrolls) ImGui::EndChild();
}

void draw_goal_step(Ui& ui, const GoalStep& step) {
  const std::string words = as_line(step.text);
  text(step.is_met ? icon::kChecked : icon::kSquareOutline, step.is_met ? ui.theme.good : ui.theme.faint);
  ImGui::SameLine(ui.px(32));
  ImGui::BeginGroup();
  wrapped(words);
  if (!step.progress.empty()) text(step.progress, step.is_met ? ui.theme.good : ui.theme.accent);
  ImGui::EndGroup();
  ui.mark("goal:" + words + (step.progress.empty() ? "" : " " + step.progress));
}

void draw_counters(Ui& ui) {
  const std::vector<ShownCounter> counters = counters_of(play_of(ui));
  for (const auto& [name, value, remark] : counters) {
    // The debugger has the plain figures above the board.
    if (play_of(ui).is_debugging() && remark.empty()) continue;
    ImGui::BeginGroup();
    wrapped(as_line(name), ui.theme.faint);
    ImGui::SameLine(0, ui.px(6));
    heading(ui, value);
    if (!remark.empty()) faint(ui, as_line(remark));
    ImGui::EndGroup();
    ui.mark("counter:" + printable(name + ": " + value + (remark.empty() ? "" : ", " + remark)));
  }
  if (play_of(ui).is_debugging()) return;
  const std::vector<HeldPiece> held = held_pieces(play_of(ui).state());
  if (!held.empty()) text("Carrying", ui.theme.faint);
  for (std::size_t i = 0; i < std::min(held.size(), kMostHeldShown); ++i) {
    const auto& [piece, caption] = held[i];
    if (i > 0) same_line_if_fits(ui.px(36) + text_size(caption).x);
    piece_picture(ui, piece, ui.px(28));
    tip(as_line(piece.prefab));
    if (caption.empty()) continue;
    ImGui::SameLine(0, ui.px(3));
    ImGui::AlignTextToFramePadding();
    text(caption);
  }
  if (held.size() > kMostHeldShown) faint(ui, fmt::format("and {} more", held.size() - kMostHeldShown));
}

/// A button with the key on it, and then what it does.
void draw_key(Ui& ui, const Command& command, const std::string& words) {
  const std::string key = shortcut_text(ui, command);
  ImGui::BeginDisabled(!is_enabled(command, ui.editor));
  if (sized_button(ui, command.id, key.empty() ? icon::kPlay : key, command_tip(ui, command),
                   {std::max(ui.px(56), button_width(key)), 0}))
    ui.run_later(command.id);
  ImGui::SameLine();
  wrapped(as_line(words));
  ImGui::EndDisabled();
}

void draw_keys(Ui& ui) {
  const PlaySession& play = play_of(ui);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(6), ui.px(2)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(8), ui.px(3)));
  for (const auto& [id, glyph] : {std::pair("play.left", icon::kBack), std::pair("play.up", icon::kUp),
                                  std::pair("play.down", icon::kDown), std::pair("play.right", icon::kForward)}) {
    const float side = ImGui::GetFrameHeight();
    if (sized_button(ui, id, glyph, command_tip(ui, find_command(id)), {side + ui.px(5), side})) ui.run_later(id);
    ImGui::SameLine(0, ui.px(2));
  }
  ImGui::SameLine();
  text("Move");
  if (play.state().setup().move.name != "default") faint(ui, play.state().setup().move.help);
  for (const Command& command : own_action_commands(ui.editor)) draw_key(ui, command, command.title);
  std::vector<std::string> ids;
  for (const Action action : play.uses().spot_actions) ids.push_back("play." + std::string(action_name(action)));
  if (play.tick_seconds()) ids.emplace_back("play.pause");
  ids.insert(ids.end(), {"play.take_back", "play.restart"});
  if (!why_no_minimum(play.state())) ids.emplace_back("hint.ask");
  if (is_enabled(find_command("campaign.next"), ui.editor)) ids.emplace_back("campaign.next");
  for (const std::string& id : ids) {
    const Command& command = find_command(id);
    draw_key(ui, command, id == "play.pause" && play.is_clock_paused ? "Go on" : command.title);
    if (const std::string refusal = refusal_of(command, ui.editor); !refusal.empty()) faint(ui, refusal);
  }
  ImGui::PopStyleVar(2);
}

class PlayPanel {
 public:
  void operator()(Ui& ui) {
    const PlaySession& play = play_of(ui);
    if (const std::pair source(play.recording().identity(), play.revision());
        std::exchange(source_, source) != source) {
      steps_ = goal_steps(play.state());
      losses_ = ways_to_lose(play.state());
    }
    draw_introduction(ui);
    begin_section(ui, "Goal");
    for (const GoalStep& step : steps_) draw_goal_step(ui, step);
    for (const std::string& loss : losses_) wrapped(as_line(loss), ui.theme.warning);
    begin_section(ui, "Keys");
    draw_keys(ui);
    // Last, since they come and go, and the buttons must stay where they are.
    ImGui::Dummy({0, ui.px(4)});
    ImGui::Separator();
    draw_counters(ui);
  }

 private:
  std::pair<std::uint64_t, std::uint64_t> source_;
  std::vector<GoalStep> steps_;
  std::vector<std::string> losses_;
};

}  // namespace

Panel play_panel() { return {"Play", Dock::left, Scope::playing, "The goal, and the keys.", PlayPanel()}; }

}  // namespace gridwright::editor
