#include <fmt/core.h>

#include <algorithm>

#include "app/editor/core/searches.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/platform/desktop.hpp"
#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/ui/task_view.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright::editor {
namespace {

void option_box(Ui& ui, const std::string& label, bool& value, const Tip& help) {
  check_box(ui, "export." + label, label, help, value);
}

void draw_page_rows(Ui& ui, Exporting& exporting) {
  const Tip title = form_row("Title", "Players see it, and their browser keeps their progress under it.");
  ImGui::SetNextItemWidth(-1);
  text_input(ui, "export.title", title, exporting.title, "The game's own name");

  form_row("Include", "What goes in the page.");
  if (exporting.has_choice_of_levels()) {
    bool has_all = exporting.options.is_pack;
    option_box(ui, "All levels", has_all, "Without this, the page has only the level that is showing.");
    if (has_all != exporting.options.is_pack) exporting.choose_levels(has_all);
    ImGui::SameLine();
  }
  option_box(ui, "Art", exporting.page_has_art, "As the editor shows it. Without it, pieces are plain shapes.");

  const Tip limit = form_row("Time limit",
                             "A level that is not proved by then goes in without a minimum.\n"
                             "With 0, each gets a fixed amount of work, a few seconds' as a rule.");
  ImGui::SetNextItemWidth(ui.px(110));
  exporting.page_seconds =
      static_cast<int>(number_input(ui, "export.seconds", limit, exporting.page_seconds, 0, 1'000'000, 10));
  ImGui::SameLine();
  text("seconds for each level, or 0 for a quick search");

  form_row("Require", "Without this, a level that is too hard to prove goes in all the same.");
  option_box(ui, "Proved minimums", exporting.options.requires_minimum,
             "A level with no proved minimum is then refused.");
  form_row("Allow", "Such a level has no stars.");
  option_box(ui, "Unsolvable", exporting.options.allow_unsolvable, "A level that is proved to have no win.");
}

void draw_destination(Ui& ui, DialogState& state, Exporting& exporting) {
  ExportOptions& options = exporting.options;
  const Tip where = form_row(options.is_pack && !exporting.is_page ? "Folder" : "File",
                             "An earlier export there is replaced, and nothing else without asking.");
  ImGui::SetNextItemWidth(-button_width("Browse...") - ImGui::GetStyle().ItemSpacing.x);
  const std::string before = options.destination;
  text_input(ui, "export.destination", where, options.destination);
  if (options.destination != before) exporting.take_page_title();
  ImGui::SameLine();
  if (button(ui, "Browse...", "Choose where, in a file dialog.")) state.finish([&exporting] { exporting.browse(); });
}

void draw_export_rows(Ui& ui, Exporting& exporting) {
  ExportOptions& options = exporting.options;
  const Tip limit = form_row("Time limit",
                             "A level that is not proved by then has no minimum. It needs a known win to be exported.\n"
                             "With 0, the proof of a level that has a win and stores no minimum gets a fixed amount of "
                             "work, about half a minute's.");
  ImGui::SetNextItemWidth(ui.px(110));
  exporting.seconds = static_cast<int>(number_input(ui, "export.seconds", limit, exporting.seconds, 0, 1'000'000, 10));
  ImGui::SameLine();
  text("seconds for each level, or 0 for none");

  form_row("Require",
           "Without this, a level that has a win but no proved minimum is exported with its solution and stars.");
  option_box(ui, "Proved minimums", options.requires_minimum,
             "A level that is only known to be solvable then counts as unknown.");
  const std::string no_claim = "Such a level is exported with no minimum, stars or solution.";
  form_row("Allow", no_claim);
  option_box(ui, "Unknown", options.allow_unknown,
             "A level whose search met a limit before it had a win.\n" + no_claim);
  ImGui::SameLine();
  option_box(ui, "Unsolvable", options.allow_unsolvable, "A level that is proved to have no win.\n" + no_claim);
  ImGui::SameLine();
  option_box(ui, "Invalid", options.allow_invalid, "A level with errors.\n" + no_claim);
  if (options.is_pack) {
    form_row("Include", "What else goes in the folder.");
    option_box(ui, "Sprite atlas", exporting.with_atlas, "One image with the sprites and tiles that the levels use.");
  }
}

void draw_form(Ui& ui, DialogState& state, Exporting& exporting) {
  if (!begin_form(ui, "export")) return;
  draw_destination(ui, state, exporting);
  exporting.is_page ? draw_page_rows(ui, exporting) : draw_export_rows(ui, exporting);
  ImGui::EndTable();
}

std::string export_purpose(const Exporting& exporting) {
  const bool is_pack = exporting.options.is_pack;
  const char* whole = exporting.is_project ? "the project" : "the open pack";
  if (exporting.is_page)
    return fmt::format("Writes {} as one file that plays in any browser, with no network.",
                       is_pack ? whole : "this level");
  return is_pack
             ? fmt::format("Solves every level of {}, and writes them in order with an index: all of them or none.",
                           whole)
             : "Solves this level, and writes it with its prefabs resolved, a solution, stars and any proved minimum.";
}

void draw_open_button(Ui& ui, const std::string& page) {
  if (page.empty()) return;
  ImGui::SameLine();
  if (button(ui, "Open in browser", "Play the page as your playtesters will.")) {
    if (const Result<Done> opened = open_in_browser(page); !opened)
      ui.editor.complain("The page could not be opened", opened.error());
  }
}

void draw_remarks(Ui& ui, const std::vector<ExportOutcome>& outcomes, bool is_written) {
  constexpr int kMostShown = 8;
  int count = 0;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const ExportOutcome& each = outcomes[i];
    if (each.remark.empty() || (!is_written && !each.is_refused) || ++count > kMostShown) continue;
    const std::string name = outcomes.size() > 1 ? fmt::format("Level {} ({})", i + 1, each.name) : "This level";
    const char* what = each.is_refused ? " is refused, as " : " carries no claim, as ";
    if (each.stars) what = each.minimum ? ": " : " ships with its best known win, as ";
    if (ui.editor.searches->exporting.is_page && !each.is_refused && !each.minimum)
      what = each.stars ? " goes in with its own stars, as " : " goes in without stars, as ";
    const bool spoils = ui.editor.settings.hide_verdicts && !each.best_found.empty();
    const ImU32 colour = ships_without_minimum(each) ? ui.theme.accent : ui.theme.warning;
    wrapped(printable(name + what + (spoils ? "it has no proved minimum" : each.remark) + "."),
            each.is_refused ? ui.theme.bad : colour);
  }
  if (count > kMostShown) faint(ui, fmt::format("And {} more.", count - kMostShown));
}

void draw_advice(Ui& ui, const std::vector<ExportOutcome>& outcomes, bool is_written) {
  const ExportOptions& options = ui.editor.searches->exporting.options;
  const bool is_pack = options.is_pack && !ui.editor.searches->exporting.is_page;
  if (is_written && is_pack && std::ranges::any_of(outcomes, ships_without_minimum))
    faint(ui, "The pack is version 2, which release 0.1 cannot read, as a level has a solution and no minimum.");
  const auto is_undecided = [](const ExportOutcome& each) {
    return each.is_refused && each.verdict == Verdict::unknown;
  };
  if (std::ranges::none_of(outcomes, is_undecided)) return;
  wrapped(options.requires_minimum
              ? "Raise the time limit, or untick Proved minimums."
              : "Win such a level in play and store that as its solution, or raise the time limit.");
}

void draw_removals(Ui& ui, const std::vector<std::string>& removals) {
  constexpr std::size_t kMostShown = 6;
  for (std::size_t i = 0; i < std::min(removals.size(), kMostShown); ++i)
    wrapped("The export " + printable(shortened(removals[i], 300)) + ".", ui.theme.warning);
  if (removals.size() > kMostShown) faint(ui, fmt::format("And {} more.", removals.size() - kMostShown));
}

void draw_notes_of_imports(Ui& ui, const std::vector<std::string>& notes) {
  constexpr std::size_t kMostShown = 6;
  if (ui.is_reporting) ui.report.set("export_notes", Value::list(Value::List(notes.begin(), notes.end())));
  for (std::size_t i = 0; i < std::min(notes.size(), kMostShown); ++i)
    wrapped("Import note: " + printable(shortened(notes[i], 300)), ui.theme.warning);
  if (notes.size() > kMostShown)
    faint(ui, fmt::format("And {} more, which each level lists under Problems.", notes.size() - kMostShown));
}

void draw_failure(Ui& ui, const Error& error, Exporting& exporting) {
  const std::optional<std::string> refusal = forcible_refusal(error);
  if (!refusal) return wrapped(error.text(), ui.theme.bad);
  wrapped(*refusal + ". Nothing was written.", ui.theme.warning);
  if (button(ui, "Replace and export", "What is in the way is lost.")) exporting.start(true);
}

void draw_result(Ui& ui, const Result<std::vector<ExportOutcome>>& result) {
  ImGui::Separator();
  const bool is_written = result && !result->front().file.empty();
  if (ui.is_reporting) ui.report.set("export", is_written ? "written" : "refused");
  if (!result) return draw_failure(ui, result.error(), ui.editor.searches->exporting);
  const ExportOutcome& first = result->front();
  if (!is_written) {
    text("Nothing was written.");
  } else if (result->size() == 1 && first.stars && !ui.editor.settings.hide_verdicts) {
    wrapped("Exported, with " + claims_text(first) + ".", ui.theme.good);
  } else {
    wrapped(fmt::format("Exported {}.", counted(std::ssize(*result), "level")), ui.theme.good);
  }
  draw_remarks(ui, *result, is_written);
  draw_advice(ui, *result, is_written);
  draw_removals(ui, first.removals);
}

}  // namespace

void draw_export_dialog(Ui& ui, DialogState& state) {
  Exporting& exporting = ui.editor.searches->exporting;
  if (!exporting.has_source()) return state.finish();
  faint(ui, export_purpose(exporting));
  ImGui::BeginDisabled(exporting.task.is_busy());
  draw_form(ui, state, exporting);
  ImGui::EndDisabled();
  draw_notes_of_imports(ui, exporting.import_notes);
  if (exporting.task.is_busy()) {
    draw_progress(ui, exporting.task);
  } else if (const auto* result = exporting.result()) {
    draw_result(ui, *result);
  }

  ImGui::Spacing();
  const bool can_start = !exporting.task.is_busy() && !trim(exporting.options.destination).empty();
  ImGui::BeginDisabled(!can_start);
  if (button(ui, "Export", "Solve and write it  (Enter)", true) || (can_start && !state.is_new && enter_pressed()))
    exporting.start();
  ImGui::EndDisabled();
  draw_open_button(ui, exporting.page_file());
  ImGui::SameLine();
  if (button(ui, exporting.task.is_busy() ? "Cancel" : "Close",
             "Close this, and stop any export under way  (Escape)") ||
      compat::key_pressed(ImGuiKey_Escape))
    state.finish();
  if (state.is_done) exporting.task.stop();
}

}  // namespace gridwright::editor
