#include <fmt/core.h>

#include "app/editor/dialogs/dialog_view.hpp"

namespace gridwright::editor {

void draw_preferences(Ui& ui, DialogState& state) {
  Settings& settings = ui.editor.settings;
  if (begin_form(ui, "preferences", 70)) {
    if (const auto chosen =
            choose(ui, "theme", form_row("Theme", "The colours of the window. The board keeps its own."),
                   settings.light_theme ? "Light" : "Dark", {"Dark", "Light"}))
      settings.light_theme = *chosen == 1;

    constexpr std::array<double, 9> kScales{0, kSmallestScale, 1, 1.25, 1.5, 1.75, 2, 2.5, kLargestScale};
    const auto name_of = [](double scale) {
      return scale == 0 ? "To suit the screen" : fmt::format("{:.0f}%", scale * 100);
    };
    std::vector<std::string> names;
    names.reserve(kScales.size());
    for (const double scale : kScales) names.push_back(name_of(scale));
    if (const auto chosen =
            choose(ui, "scale", form_row("Scale", "The size of text and controls."), name_of(settings.scale), names))
      settings.scale = kScales.at(*chosen);

    check_box(ui, "touchpad", "Touchpad: scrolling pans, Ctrl+scrolling zooms",
              form_row("Wheel", "Without this, the wheel zooms and the middle button pans."), settings.touchpad);
    form_row("Solver", "When it searches, and what it shows.");
    command_check_box(ui, "level.solve_while_editing", "Solve while editing");
    command_check_box(ui, "solver.hide", "Hide verdicts until asked");
    ImGui::EndTable();
  }
  close_button(ui, state);
}

}  // namespace gridwright::editor
