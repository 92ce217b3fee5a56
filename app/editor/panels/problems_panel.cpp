#include <fmt/core.h>

#include "app/editor/model/respelling.hpp"
#include "app/editor/model/rule_edits.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/panels/rule_fix_buttons.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

TextPlace place_in_rules(const Document& document, const Problem& problem) {
  TextPlace place{row_in_rules(problem).value_or(0)};
  for (const language::Diagnostic& diagnostic : document.program().diagnostics) {
    if (problem.message.starts_with(diagnostic.text())) place.byte = diagnostic.span.begin;
  }
  return place;
}

std::optional<UnknownWord> unknown_word_of(const Document& document, const Problem& problem) {
  if (!row_in_rules(problem)) return std::nullopt;
  for (const language::Diagnostic& diagnostic : document.program().diagnostics) {
    if (problem.message.starts_with(diagnostic.text())) return unknown_word(document, diagnostic);
  }
  return std::nullopt;
}

void go_to(Ui& ui, const Problem& problem) {
  const std::vector<std::string_view> parts = split(problem.path, '/');
  const std::string_view top = parts.size() > 1 ? parts[1] : "";
  if (problem.spot) {
    ui.editor.go_to(*problem.spot);
  } else if (top == "prefabs" && parts.size() > 2) {
    ui.document().select({});
    ui.tab().subject = {std::string(parts[2])};
    ui.editor.panel_to_show = "Inspector";
  } else if (top == "rules") {
    show_rules(ui.editor, place_in_rules(ui.document(), problem));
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

/// The key of the file that the problem is about, if it is one that is only kept.
std::optional<std::string> unread_key_of(const Level& level, const Problem& problem) {
  if (problem.path.rfind('/') != 0) return std::nullopt;
  for (const Value::Member& member : level.unread.members()) {
    if (pointer_to("", member.key) == problem.path) return member.key;
  }
  return std::nullopt;
}

void draw_problem(Ui& ui, const Problem& problem, const std::string& number) {
  const std::optional<SpellingFix> respelling = respelling_for(problem);
  const std::optional<std::string> unread = unread_key_of(ui.document().level(), problem);
  const std::optional<UnknownWord> unknown = unknown_word_of(ui.document(), problem);
  const std::string mend = respelling ? "Change to " + shortened(respelling->right, 24) : "";
  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float width = ImGui::GetContentRegionAvail().x - (respelling ? button_width(mend) + spacing : 0) -
                      (unread ? button_width("Remove") + spacing : 0) - (unknown ? rule_fixes_width(*unknown) : 0);
  const std::string place = problem.spot ? fmt::format("at {}, {}", problem.spot->cell.x, problem.spot->cell.y)
                                         : (problem.path != "/entities" && !row_in_rules(problem) ? problem.path : "");
  ImVec2 pen = ImGui::GetCursorScreenPos();
  const float end = pen.x + width;
  if (list_row(ui, "problem:" + number, "",
               printable(problem.message) + "\n" + as_line(place) + (place.empty() ? "" : "\n") + "Click to go to it.",
               problem.spot && ui.document().is_selected(*problem.spot), 0, {std::max(1.0F, width), 0}))
    go_to(ui, problem);
  const auto write = [&](const std::string& words, ImU32 colour) {
    if (end - pen.x < ui.px(24)) return;
    const std::string shown = cut_to_width(words, end - pen.x);
    ImGui::GetWindowDrawList()->AddText(pen, colour, displayed(shown).c_str());
    pen.x += text_size(shown).x + spacing;
  };
  const bool is_error = problem.severity == Severity::error;
  write(is_error ? icon::kError : icon::kWarning, is_error ? ui.theme.bad : ui.theme.warning);
  write(problem.message, ImGui::GetColorU32(ImGuiCol_Text));
  write(place, ui.theme.faint);

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ImGui::GetStyle().FramePadding.x, 0));
  if (respelling) {
    ImGui::SameLine();
    if (sized_button(ui, "respell:" + respelling->wrong, mend, "Corrects it everywhere in the level."))
      ui.later([&ui, respelling] { ui.tell(respell(ui.document(), *respelling)); });
  }
  if (unknown) draw_rule_fixes(ui, "problem:" + number, *unknown);
  if (unread) {
    ImGui::SameLine();
    if (sized_button(ui, "remove_key:" + *unread, "Remove", "Takes this key, and what it holds, out of the level."))
      ui.edit_later("Remove " + *unread, [unread](Draft& draft) { draft.level.unread.erase(*unread); });
  }
  ImGui::PopStyleVar();
}

void draw_import_notes(Ui& ui) {
  std::vector<std::string>& notes = ui.tab().import_notes;
  if (notes.empty()) return;
  for (const std::string& note : notes)
    wrapped((ui.document().is_in_game() ? "When the game was read: " : "Import note: ") + printable(note),
            ui.theme.warning);
  if (button(ui, "Dismiss the notes", "They say what the import dropped, moved or guessed.")) notes.clear();
}

void draw_problems_panel(Ui& ui) {
  const Problems& problems = ui.tab().review.problems;
  if (problems.empty() && !ui.tab().import_notes.empty()) return draw_import_notes(ui);
  if (problems.empty()) {
    text(std::string(icon::kCheck) + " No problems.", ui.theme.good);
    return faint(ui, "Errors and warnings appear here as you edit. Click one to go to it.");
  }
  draw_off_board(ui);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(problems.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::PushID(i);
      draw_problem(ui, problems[static_cast<std::size_t>(i)], std::to_string(i));
      ImGui::PopID();
    }
  }
  draw_import_notes(ui);
}

std::string problems_count(const Ui& ui) {
  const std::size_t count = ui.tab().review.problems.size() + ui.tab().import_notes.size();
  return count == 0 ? "" : std::to_string(count);
}

}  // namespace

Panel problems_panel() {
  return {"Problems",          Dock::bottom,  Scope::editing, "Errors and warnings, as you edit.",
          draw_problems_panel, problems_count};
}

}  // namespace gridwright::editor
