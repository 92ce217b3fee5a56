#include <fmt/core.h>

#include "app/editor/core/searches.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/task_view.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_goals(Ui& ui, const Suggester& suggester) {
  const std::size_t cells = suggester.area().size();
  faint(ui, cells == 0 ? "Find one edit, anywhere, to make it:"
                       : fmt::format("Find one edit, in the {}, to make it:",
                                     counted(static_cast<long long>(cells), "selected cell")));
  const bool has_goal = suggester.task.is_busy() || suggester.advice() != nullptr;
  for (const auto& [id, label, goal] : {std::tuple("suggest.solvable", "Solvable", SuggestionGoal::solvable),
                                        std::tuple("suggest.longer", "Longer", SuggestionGoal::longer),
                                        std::tuple("suggest.unique", "Unique", SuggestionGoal::unique)}) {
    if (goal != SuggestionGoal::solvable) same_line_if_fits(button_width(label));
    command_button(ui, id, label, has_goal && suggester.goal() == goal);
  }
}

void draw_suggestion(Ui& ui, Suggester& suggester, const Suggestion& suggestion, std::size_t index) {
  const std::string words = printable(shortened(suggestion.text, 400));
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float indent = ui.px(22);
  const float width = ImGui::GetContentRegionAvail().x - indent;
  const float height = text_size(words, width).y;
  if (list_row(ui, "suggestion:" + std::to_string(index), "", "Click to apply it, as one undo step.", false, 0,
               {0, height}))
    ui.later([&suggester, index] { suggester.apply(index); });

  if (ImGui::IsItemHovered()) suggester.previewed = index;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(first, ui.theme.faint, std::to_string(index + 1).c_str());
  list.AddText(nullptr, 0, first + ImVec2(indent, 0), ImGui::GetColorU32(ImGuiCol_Text),
               displayed(words, width).c_str(), nullptr, width);
}

void draw_suggestions_panel(Ui& ui) {
  Suggester& suggester = ui.editor.searches->suggester;
  if (const Proof* proof = ui.tab().findings->proof(); proof != nullptr && means_no_minimum(proof->solution.limit))
    return faint(ui, "There are no suggestions: " + printable(proof->solution.reason) + ".");
  draw_goals(ui, suggester);
  if (suggester.task.is_busy()) return draw_progress(ui, suggester.task);
  const Result<Advice>* advice = suggester.advice();
  if (advice == nullptr) {
    return faint(ui,
                 "Walls are added and removed, and pieces moved and removed. Select an area first to keep the edits "
                 "within it.");
  }
  if (!*advice) return wrapped("To mend first: " + printable(advice->error().message) + ".", ui.theme.bad);
  const Suggestions& suggestions = (*advice)->suggestions;
  wrapped(printable(suggestions.summary), suggestions.limit == Limit::none ? ui.theme.faint : ui.theme.warning);
  if (suggestions.best.empty()) return;
  faint(ui, "Point to preview, and click to apply.");
  ImGui::Separator();
  for (std::size_t i = 0; i < suggestions.best.size(); ++i) draw_suggestion(ui, suggester, suggestions.best[i], i);
}

}  // namespace

Panel suggestions_panel() {
  return {"Suggestions", Dock::left, Scope::editing, "Single edits that make the level solvable, longer or unique.",
          draw_suggestions_panel};
}

}  // namespace gridwright::editor
