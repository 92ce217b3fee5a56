#include <fmt/core.h>

#include "app/editor/dialogs/dialog_view.hpp"

namespace gridwright::editor {

void draw_preferences(Ui& ui, DialogState& state) {
  Settings& settings = ui.editor.settings;
  if (begin_form(ui, "preferences", 70)) {
    form_row("Theme", "");
    if (const auto chosen = choose(ui, "theme", settings.light_theme ? "Light" : "Dark", {"Dark", "Light"}))
      settings.light_theme = *chosen == 1;

    constexpr std::array<double, 9> kScales{0, kSmallestScale, 1, 1.25, 1.5, 1.75, 2, 2.5, kLargestScale};
    const auto name_of = [](double scale) {
      return scale == 0 ? "To suit the screen" : fmt::format("{:.0f}%", scale * 100);
    };
    std::vector<std::string> names;
    names.reserve(kScales.size());
    for (const double scale : kScales) names.push_back(name_of(scale));
    form_row("Scale", "The size of text and controls.");
    if (const auto chosen = choose(ui, "scale", name_of(settings.scale), names)) settings.scale = kScales.at(*chosen);

    form_row("Wheel", "");
    ImGui::Checkbox("Touchpad: scrolling pans, Ctrl+scrolling zooms", &settings.touchpad);
    ui.mark("touchpad");
    form_row("Solver", "");
    ImGui::Checkbox("Search for up to five seconds after each edit", &settings.solve_while_editing);
    if (bool hides = settings.hide_verdicts; ImGui::Checkbox("Hide verdicts until asked", &hides))
      ui.run_later("solver.hide");
    ImGui::EndTable();
  }
  accept_or_cancel(ui, state, "");
}

}  // namespace gridwright::editor
