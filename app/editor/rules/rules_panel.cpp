#include "app/editor/rules/rules_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/model/sharing.hpp"
#include "app/editor/panels/rule_fix_buttons.hpp"
#include "app/editor/rules/code_view.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

void draw_rules_status(Ui& ui, float width) {
  const Document& document = ui.document();
  const std::vector<language::Diagnostic>& diagnostics = document.program().diagnostics;
  const auto error = std::ranges::find(diagnostics, true, &language::Diagnostic::is_error);
  if (const std::string& lacked = ui.tab().rules.lacked_action; error == diagnostics.end() && !lacked.empty()) {
    const std::string words = "The play keeps its old rules, since these lack its action \"" + lacked + "\".";
    ImGui::AlignTextToFramePadding();
    text(cut_to_width(words, width), ui.theme.warning);
    return tip(words + "\nStop and play again to use these rules, with a wait in its place.");
  }
  if (error == diagnostics.end()) {
    const char* hint = ui.editor.is_playing() ? "Escape gives the keys back to the play." : "Tab completes a word.";
    ImGui::AlignTextToFramePadding();
    return text(cut_to_width(ui.tab().rules.editor.has_focus() ? hint : "", width), ui.theme.faint);
  }
  const std::string words =
      fmt::format("Error in line {}. {}", error->span.line,
                  document.working_program().has_errors ? "The level cannot be played until it is mended."
                                                        : "The board keeps the last rules that compiled.");
  std::optional<UnknownWord> unknown = unknown_word(document, *error);
  // Problems has the same buttons, for when there is no room here.
  if (unknown && rule_fixes_width(*unknown) + ui.px(60) > width) unknown.reset();
  if (unknown) width -= rule_fixes_width(*unknown);
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, ui.theme.bad);
  if (sized_button(
          ui, "rules.error", cut_to_width(words, width - ui.px(16)),
          words + "\nThe text is saved as it is, but no minimum is stored or exported. Click to go to the error.")) {
    const TextPlace place{static_cast<std::size_t>(std::max(error->span.line, 1) - 1), error->span.begin};
    ui.later([&ui, place] { show_rules(ui.editor, place); });
  }
  ImGui::PopStyleColor(2);
  if (unknown) draw_rule_fixes(ui, "rules", *unknown);
}

void draw_rules_header(Ui& ui) {
  const bool is_narrow = ImGui::GetContentRegionAvail().x < ui.px(380);
  const bool is_game = ui.document().is_in_game();
  std::vector<std::pair<std::string, std::string>> buttons{
      {"rules.paint", std::string(icon::kBrush) + (is_narrow ? " Paint" : " Paint a rule")},
      {"rules.library", std::string(icon::kAdd) + " Library"}};
  if (is_game) buttons.pop_back();
  float width = ImGui::GetFrameHeight() + ui.px(10);
  for (const auto& [id, label] : buttons) width += button_width(label) + ImGui::GetStyle().ItemSpacing.x;
  const Level& level = ui.document().level();
  const bool can_begin = !is_game && ui.document().project() != nullptr && shared_lines(level) == level.rules.size();
  const std::string begin = std::string(icon::kAdd) + (is_narrow ? " Own" : " This level only");
  if (can_begin) width += button_width(begin) + ImGui::GetStyle().ItemSpacing.x;
  draw_rules_status(ui, ImGui::GetContentRegionAvail().x - width);
  align_right(width);
  if (can_begin) {
    if (sized_button(ui, "rules.own", begin, "Starts rules that the project's other levels do not have.")) {
      ui.later([&ui] {
        begin_own_rules(ui.document());
        show_rules(ui.editor, TextPlace{ui.document().level().rules.size() - 1});
      });
    }
    ImGui::SameLine();
  }
  for (const auto& [id, label] : buttons) {
    command_button(ui, id, label);
    ImGui::SameLine();
  }
  if (icon_button(ui, icon::kClose, "rules.close", with_shortcut(ui, "Close the panel", "level.rules")))
    ui.run_later("level.rules");
}

}  // namespace

Panel rules_panel() {
  const auto draw = [view = std::make_shared<CodeView>()](Ui& ui) {
    ui.tab().rules.is_open = true;  // Deleting the last rule must not close it.
    ui.wants_frame = ui.wants_frame || ui.tab().rules.is_replay_due;
    view->draw(ui);
  };
  return {"Rules", Dock::rules, Scope::level, "Your own rules, one to a line.", draw, {}, draw_rules_header};
}

}  // namespace gridwright::editor
