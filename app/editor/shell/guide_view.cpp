#include "app/editor/shell/guide_view.hpp"

#include "app/editor/ui/command_controls.hpp"

namespace gridwright::editor {
namespace {

struct Chapter {
  const char* name;
  Guide::Step first;
  Guide::Step last;
};

constexpr std::array<Chapter, 5> kChapters{{{"Paint", Guide::Step::agent, Guide::Step::walls},
                                            {"Play", Guide::Step::play, Guide::Step::play},
                                            {"Solve", Guide::Step::solve, Guide::Step::solve},
                                            {"Debug", Guide::Step::watch, Guide::Step::inside},
                                            {"Export", Guide::Step::ship, Guide::Step::ship}}};

std::string with_keys_filled_in(const Ui& ui, std::string words) {
  for (std::size_t open = words.find('{'); open != std::string::npos; open = words.find('{', open)) {
    const std::size_t length = words.find('}', open) - open + 1;
    const std::string key = with_shortcut(ui, "", words.substr(open + 1, length - 2));
    words.replace(open, length, key);
    open += key.size();
  }
  return words;
}

void draw_chapters(const Ui& ui, Guide::Step step) {
  ImGui::AlignTextToFramePadding();
  if (step == Guide::Step::offered) return heading(ui, "Welcome to Gridwright");
  for (const Chapter& chapter : kChapters) {
    const std::string number = std::to_string(&chapter - kChapters.data() + 1);
    if (&chapter != kChapters.data()) ImGui::SameLine(0, ui.px(14));
    ImGui::PushFont(ui.theme.bold);
    if (step > chapter.last) {
      text(std::string(icon::kCheck) + " " + chapter.name, ui.theme.good);
    } else {
      text(number + " " + chapter.name, step >= chapter.first ? ui.theme.guide : ui.theme.faint);
    }
    ImGui::PopFont();
  }
}

void draw_guide_buttons(Ui& ui, const Guide::Advice& advice) {
  Editor& editor = ui.editor;
  const Guide::Step step = editor.guide.step();
  const std::string leave = step == Guide::Step::finished ? "Close" : "Skip";
  std::string main = advice.is_elsewhere ? "Go there" : "";
  if (step == Guide::Step::offered) main = "Take the tour";
  if (step == Guide::Step::finished) main = "Play the campaign";
  const float width = button_width(leave) + (main.empty() ? 0 : button_width(main) + ImGui::GetStyle().ItemSpacing.x);
  same_line_if_fits(width + ui.px(10));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width - ui.px(10)));
  if (step == Guide::Step::offered) command_button(ui, "help.guide", main, true);
  if (step == Guide::Step::finished && button(ui, main, command_tip(ui, find_command("campaign.continue")), true)) {
    ui.later([&editor] { editor.guide.close(editor); });
    ui.run_later("campaign.continue");
  }
  if (advice.is_elsewhere) {
    if (button(ui, main, "Shows the tour's level.", true)) ui.later([&editor] { editor.guide.show_its_level(editor); });
    ui.mark("guide.return");
  }
  if (!main.empty()) ImGui::SameLine();
  if (sized_button(ui, "guide.close", leave, "Closes the tour. Help > Guided tour starts it again."))
    ui.later([&editor] { editor.guide.close(editor); });
}

}  // namespace

void draw_guide(Ui& ui) {
  const Guide& guide = ui.editor.guide;
  if (guide.step() == Guide::Step::closed) return;
  const Guide::Advice advice = guide.advice(ui.editor);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // The height is known only afterwards, so the ground goes in a channel under the words.
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  ImGui::SetCursorScreenPos(first + ImVec2(ui.px(16), ui.px(6)));
  ImGui::BeginGroup();
  draw_chapters(ui, guide.step());
  draw_guide_buttons(ui, advice);
  // Room for two lines even when one will do, so that the board stays put from step to step.
  const float least_bottom = ImGui::GetCursorScreenPos().y + 2 * ImGui::GetTextLineHeight();
  ImGui::PushTextWrapPos(width - ui.px(10));
  text(with_keys_filled_in(ui, advice.words));
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  const float bottom = std::floor(std::max(least_bottom, ImGui::GetItemRectMax().y) + ui.px(8));
  list.ChannelsSetCurrent(0);
  list.AddRectFilled(first, {first.x + width, bottom}, ImGui::GetColorU32(ImGuiCol_PopupBg));
  list.AddRectFilled(first, {first.x + ui.px(4), bottom}, ui.theme.guide);
  list.ChannelsMerge();
  ImGui::SetCursorScreenPos({first.x, bottom});
}

}  // namespace gridwright::editor
