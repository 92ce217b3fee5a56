#include <fmt/core.h>

#include "app/editor/panels/panel.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void go_to(Ui& ui, const Problem& problem) {
  const std::vector<std::string_view> parts = split(problem.path, '/');
  const std::string_view top = parts.size() > 1 ? parts[1] : "";
  if (problem.spot) {
    ui.editor.go_to(*problem.spot);
  } else if (top == "prefabs" && parts.size() > 2) {
    ui.document().select({});
    ui.tab().subject = {std::string(parts[2])};
    ui.editor.panel_to_show = "Inspector";
  } else if (top == "entities") {
    ui.editor.panel_to_show = "Palette";
  } else {
    ui.editor.panel_to_show = top == "components" ? "Components" : "Level";
  }
}

/// These have no cell to be clicked on, so they are mended from here.
void draw_off_board(Ui& ui) {
  const Level& level = ui.document().level();
  if (level.off_board.empty()) return;
  if (button(ui, "Bring entities onto the board", "Each goes to the nearest cell.")) {
    ui.edit_later("Bring onto the board", [](Draft& draft) {
      const Size size = draft.level.size();
      for (const auto& [at, spec] : std::exchange(draft.level.off_board, {})) {
        draft.level.board.add({std::clamp(at.x, 0, size.width - 1), std::clamp(at.y, 0, size.height - 1)}, spec);
      }
    });
  }
}

void draw_problems_panel(Ui& ui) {
  const Problems& problems = ui.tab().review.problems;
  if (problems.empty()) return text(std::string(icon::kCheck) + " No problems.", ui.theme.good);
  draw_off_board(ui);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(problems.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Problem& problem = problems[static_cast<std::size_t>(i)];
      const bool is_error = problem.severity == Severity::error;
      ImGui::PushID(i);
      if (ImGui::Selectable("##problem", problem.spot && ui.document().is_selected(*problem.spot))) go_to(ui, problem);
      ui.mark("problem:" + std::to_string(i));
      ImGui::SameLine(0, 0);
      text(is_error ? icon::kError : icon::kWarning, is_error ? ui.theme.bad : ui.theme.warning);
      ImGui::SameLine();
      text(printable(problem.message));
      ImGui::SameLine();
      const bool has_place = problem.path != "/entities" && !problem.spot;
      text(problem.spot ? fmt::format("at {}, {}", problem.spot->cell.x, problem.spot->cell.y)
                        : printable(has_place ? problem.path : ""),
           ui.theme.faint);
      ImGui::PopID();
    }
  }
}

std::string problems_count(const Ui& ui) {
  return ui.tab().review.problems.empty() ? "" : std::to_string(ui.tab().review.problems.size());
}

}  // namespace

Panel problems_panel() { return {"Problems", Dock::bottom, Scope::editing, draw_problems_panel, problems_count}; }

}  // namespace gridwright::editor
