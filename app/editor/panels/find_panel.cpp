#include <fmt/core.h>

#include "app/editor/model/selection_edits.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {
namespace {

class FindPanel {
 public:
  void operator()(Ui& ui) {
    const std::vector<std::string> kinds{"Anything", "Prefab", "Component", "Id"};
    if (ui.editor.panel_to_show == "Find") ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool is_stale = text_input(ui, "find", with_shortcut(ui, "Find entities by part of a name", "edit.find"), text_,
                               "Prefab, component or id", ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto chosen = choose(ui, "find.by", "Which of an entity's names to look in.", kinds[by_], kinds)) {
      by_ = *chosen;
      is_stale = true;
    }
    const Document& document = ui.document();
    if (std::exchange(revision_, document.revision()) != document.revision() || is_stale) {
      found_ = text_.empty() ? Selection{} : find_entities(document, text_, static_cast<FindBy>(by_));
    }
    if (found_.empty())
      return faint(ui, text_.empty() ? "Type part of a name, such as key, moving or hero."
                                     : "Nothing matches. Try fewer letters.");
    if (button(ui, fmt::format("Select all {}", found_.size()), "Select everything listed, to edit it all at once.")) {
      ui.document().select(found_);
      ui.editor.panel_to_show = "Inspector";
    }
    draw_results(ui);
  }

 private:
  void draw_results(Ui& ui) const {
    ImGui::BeginChild("results");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(found_.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const Spot spot = found_[static_cast<std::size_t>(i)];
        const Piece& piece = ui.document().piece(spot);
        ImGui::PushID(i);
        if (piece_row(ui, "found:" + std::to_string(i), piece,
                      fmt::format("{}  at {}, {}", piece_label(piece), spot.cell.x, spot.cell.y), "Click to select it.",
                      ui.document().is_selected(spot)))
          ui.editor.go_to(spot);

        ImGui::PopID();
      }
    }
    ImGui::EndChild();
  }

  std::string text_;
  std::size_t by_ = 0;
  std::uint64_t revision_ = 0;
  Selection found_;
};

}  // namespace

Panel find_panel() {
  return {"Find", Dock::left, Scope::editing, "Lists entities by prefab, component or id.", FindPanel()};
}

}  // namespace gridwright::editor
