#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/task_view.hpp"
#include "app/editor/ui/verdict_look.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

constexpr float kValueWidth = 118;
constexpr std::size_t kMostListed = 40;

void section(const Ui& ui, const std::string& title, const std::string& help) {
  ImGui::Separator();
  ImGui::AlignTextToFramePadding();
  heading(ui, title);
  tip(help);
}

/// At the right end of the line. Those of heat maps are lit while they are on.
void line_buttons(Ui& ui, std::initializer_list<std::pair<const char*, const char*>> buttons) {
  float width = -ImGui::GetStyle().ItemSpacing.x;
  for (const auto& [id, label] : buttons) width += button_width(label) + ImGui::GetStyle().ItemSpacing.x;
  align_right(width);
  for (const auto& [id, label] : buttons) {
    if (id != buttons.begin()->first) ImGui::SameLine();
    const Command& command = find_command(id);
    ImGui::PushID(id);
    command_button(ui, id, label, command.checked && command.checked(ui.editor));
    ImGui::PopID();
  }
}

void cut_short(const Ui& ui, Limit limit, const std::string& consequence) {
  if (limit != Limit::none) wrapped(limit_text(limit) + ": " + consequence, ui.theme.warning);
}

/// `consequence` says what still holds if `limit` cut the figure short.
void figure(const Ui& ui, const std::string& label, const std::string& value, const std::string& help, Limit limit,
            const char* consequence) {
  const bool is_whole = limit == Limit::none;
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  wrapped(label);
  tip(help);
  ImGui::TableNextColumn();
  wrapped(is_whole ? value : value + " (cut short)", is_whole ? ImGui::GetColorU32(ImGuiCol_Text) : ui.theme.warning);
  tip(is_whole ? help : limit_text(limit) + ": " + consequence);
}

std::string at_least(std::uint64_t count, bool may_be_more) { return grouped(count) + (may_be_more ? "+" : ""); }

void draw_figures(const Ui& ui, const Analysis& analysis) {
  wrapped(verdict_text(analysis.solution), verdict_colour(ui.theme, analysis.solution));
  if (!ImGui::BeginTable("figures", 2, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, ui.px(kValueWidth));
  const ShortestSolutions& shortest = analysis.shortest;
  figure(ui, "Shortest solutions",
         shortest.limit == Limit::none ? at_least(static_cast<std::uint64_t>(shortest.count), shortest.saturated) : "?",
         "The sequences of actions that win in the minimum.", shortest.limit, "they were not counted.");
  const StateCensus& census = analysis.census;
  const bool is_partial = census.limit != Limit::none;
  figure(ui, "Reachable states", at_least(census.states, is_partial),
         "The positions that play can reach, not told apart by score or loot.", census.limit, "there may be more.");
  figure(ui, "Dead ends", at_least(census.dead_ends, is_partial), "Reachable states from which no win is possible.",
         census.limit, "there may be more.");
  for (const Measure& measure : analysis.measures) {
    const bool is_whole = measure.value == std::floor(measure.value);
    figure(ui, measure.label, fmt::format("{:.{}f}", measure.value, is_whole ? 0 : 2), measure.help, measure.limit,
           "it is of the states that were seen.");
  }
  ImGui::EndTable();
}

/// A bar for each depth or, where they would be under two pixels wide, for the fullest of a few.
void draw_depths(Ui& ui, const StateCensus& census) {
  const std::vector<std::uint64_t>& states = census.states_by_depth;
  if (states.empty()) return;
  section(ui, "States by depth", "By the fewest actions that reach them.");
  align_right(ImGui::CalcTextSize("dead ends").x);
  text("dead ends", ui.theme.bad);
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 2.0F), ui.px(64));
  hot_area(ui, "depths", "Point at a bar for its figures.", size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(first, first + size, ImGui::GetColorU32(ImGuiCol_FrameBg));
  const std::uint64_t most = std::max<std::uint64_t>(1, std::ranges::max(states));
  const std::size_t bars = std::min(states.size(), static_cast<std::size_t>(size.x / 2));
  const float pitch = std::min(size.x / static_cast<float>(bars), ui.px(24));
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const auto start_of = [&](std::size_t index) {
      return states.begin() + std::ptrdiff_t(index * states.size() / bars);
    };
    const auto depth = static_cast<std::size_t>(std::max_element(start_of(bar), start_of(bar + 1)) - states.begin());
    const std::uint64_t dead = depth < census.dead_ends_by_depth.size() ? census.dead_ends_by_depth[depth] : 0;
    const float left = first.x + pitch * static_cast<float>(bar);
    const ImVec2 foot(std::floor(left + pitch) - (pitch > 4 ? 1.0F : 0.0F), first.y + size.y);
    for (const auto& [count, colour] : {std::pair(states[depth], ui.theme.accent), std::pair(dead, ui.theme.bad)}) {
      const float height = std::ceil(size.y * static_cast<float>(count) / static_cast<float>(most));
      list.AddRectFilled({std::floor(left), foot.y - height}, foot, ImGui::GetColorU32(colour));
    }
    if (const float x = ImGui::GetMousePos().x; x >= left && x < left + pitch)
      tip(fmt::format("Depth {}\nStates: {}\nDead ends: {}", depth, grouped(states[depth]), grouped(dead)));
  }
  faint(ui, fmt::format("Depths 0 to {}. The tallest bar is {}.", states.size() - 1, grouped(most)));
  cut_short(ui, census.limit, "there may be more.");
}

void draw_unneeded(Ui& ui, const UnneededPieces& unneeded) {
  section(ui, fmt::format("Unneeded pieces: {}", unneeded.pieces.size()),
          "Without any one of these, the minimum is the same.");
  line_buttons(ui, {{"analysis.show_unneeded", "Show"}, {"analysis.select_unneeded", "Select"}});
  for (std::size_t i = 0; i < std::min(unneeded.pieces.size(), kMostListed); ++i) {
    const NamedPiece& piece = unneeded.pieces[i];
    if (list_row(ui, "unneeded:" + std::to_string(i), piece.label, "Click to select it.",
                 ui.document().is_selected(piece.spot))) {
      ui.later([&ui, spot = piece.spot] {
        ui.document().select({spot});
        ui.tab().reveal = spot.cell;
      });
    }
  }
  if (unneeded.pieces.size() > kMostListed) faint(ui, fmt::format("and {} more", unneeded.pieces.size() - kMostListed));
  cut_short(ui, unneeded.limit, counted(std::ssize(unneeded.undecided), "piece") + " undecided.");
}

void draw_solved(Ui& ui, const Analysis& analysis) {
  if (const std::optional<BestScore>& best = analysis.best_score) {
    section(ui, fmt::format("Best score: {}", best->score), "The highest final score among the shortest solutions.");
    line_buttons(ui, {{"analysis.watch_best_score", "Watch"}});
    cut_short(ui, best->limit, "this is the score of just one shortest solution.");
  }
  const ShortestSolutions& shortest = analysis.shortest;
  section(ui, "Unvisited cells: " + (shortest.limit == Limit::none ? std::to_string(shortest.unvisited.size()) : "?"),
          "Open cells that no shortest solution visits.");
  line_buttons(ui, {{"analysis.show_unvisited", "Show"}, {"analysis.select_unvisited", "Select"}});
  cut_short(ui, shortest.limit, "they are not known.");
  draw_unneeded(ui, analysis.unneeded);
}

void draw_closest(Ui& ui, const ClosestState& closest) {
  section(ui, "Closest: after " + counted(std::ssize(closest.actions), "action"),
          "The state in which the objective lacks least.");
  line_buttons(ui, {{"analysis.watch_closest", "Watch"}});
  for (const ClosestState::Lacking& lacking : closest.lacks) {
    wrapped("\u2022 " + printable(lacking.text));
    if (lacking.cell && ImGui::IsItemHovered()) ui.editor.searches->pointed_at = lacking.cell;
  }
  cut_short(ui, closest.limit, "it is the closest of those seen.");
}

void draw_analysis(Ui& ui, const Analysis& analysis) {
  draw_figures(ui, analysis);
  if (analysis.closest) draw_closest(ui, *analysis.closest);
  section(ui, "Heat map", "Drawn on the board, and kept up to date as you edit.");
  line_buttons(ui, {{"analysis.show_visits", "Visits"}, {"analysis.show_dead_ends", "Dead ends"}});
  draw_depths(ui, analysis.census);
  if (analysis.solution.verdict == Verdict::solved) draw_solved(ui, analysis);
}

void draw_cheat(Ui& ui, const Cheat& cheat) {
  ImU32 colour = cheat.kind == Cheat::Kind::none ? ui.theme.good : ui.theme.warning;
  if (cheat.kind == Cheat::Kind::found) {
    colour = ui.theme.bad;
    if (icon_button(ui, icon::kPlay, "cheat:" + cheat.label, "Watch it"))
      ui.later([&ui, actions = cheat.actions] { ui.editor.searches->watch(actions, "cheat"); });
    ImGui::SameLine();
  }
  wrapped(printable(cheat.text()), colour);
  if (cheat.line == 0 && ImGui::IsItemHovered()) ui.editor.searches->pointed_at = cheat.cell;
}

void draw_intent(Ui& ui, const std::vector<Cheat>* cheats) {
  const bool has_rules = !ui.document().level().rules.empty();
  section(ui, has_rules ? "Must-use pieces and rules" : "Must-use pieces",
          "The solver looks for a win that does not use them.");
  line_buttons(ui, {{"intent.toggle", "Mark"}});
  if (cheats == nullptr || cheats->empty()) {
    return faint(ui, fmt::format("Select a piece and mark it{}, to be told if the level can be won without using it.",
                                 has_rules ? ", or start a rule with must_use" : ""));
  }
  for (const Cheat& cheat : *cheats) {
    ImGui::PushID(&cheat);
    draw_cheat(ui, cheat);
    ImGui::PopID();
  }
}

/// By a limit that a longer analysis might not meet.
bool is_cut_short(const Analysis& analysis) {
  return analysis.solution.limit != Limit::none || analysis.shortest.limit != Limit::none ||
         (analysis.census.limit != Limit::none && analysis.census.limit != Limit::actions) ||
         analysis.unneeded.limit != Limit::none ||
         std::ranges::count(analysis.cheats, Cheat::Kind::unknown, &Cheat::kind) > 0;
}

/// Always one line, so that what is under it stays put.
void draw_status(Ui& ui, Analyzer& analyzer, bool is_quiet) {
  const MaybeStale<Analysis> analysis = analyzer.analysis();
  if (analyzer.analysing.is_busy() && !is_quiet) {
    if (draw_progress(ui, analyzer.analysing.progress(), analyzer.analysing.monitor()))
      ui.run_later("level.cancel_solve");
    return;
  }
  const bool is_partial = analysis.is_current && is_cut_short(*analysis.value);
  command_button(ui, "analysis.run", is_partial ? "Analyse with no time limit" : "Analyse",
                 is_partial || (!analysis.is_current && !is_quiet));
  if (analysis.value == nullptr || is_partial) return;
  ImGui::SameLine();
  if (analysis.is_current || is_quiet) return text(analysis.is_current ? "" : "...", ui.theme.faint);
  text("Out of date: the level has changed.", ui.theme.warning);
}

/// Starts a stretch that, unless it is current, fades and does not respond. End it with `end_dated`.
void begin_dated(Ui& ui, bool is_current, double seconds_outdated) {
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, is_current ? 1 : outdated_opacity(ui, seconds_outdated));
  ImGui::PushStyleVar(ImGuiStyleVar_DisabledAlpha, is_current ? ImGui::GetStyle().DisabledAlpha : 1);
  ImGui::BeginDisabled(!is_current);
}

void end_dated() {
  ImGui::EndDisabled();
  ImGui::PopStyleVar(2);
}

void draw_analysis_panel(Ui& ui) {
  Analyzer& analyzer = ui.editor.searches->analyzer;
  ui.editor.searches->follow();
  analyzer.keep_up();
  const Findings& findings = *ui.tab().findings;
  const MaybeStale<Analysis> analysis = analyzer.analysis();
  const Solution* known = findings.proof() != nullptr ? &findings.proof()->solution
                          : analysis.is_current       ? &analysis.value->solution
                                                      : nullptr;
  if (known != nullptr && means_no_minimum(known->limit))
    return faint(ui, "The game cannot be analysed: " + printable(known->reason) + ".");
  draw_status(ui, analyzer,
              analysis.value != nullptr && !analysis.is_current && analysis.seconds_outdated < kQuietSeconds);
  ImGui::BeginChild("results");
  const Result<Analysis>* result = analyzer.analysing.result();
  if (result != nullptr && !*result && findings.is_of_document(analyzer.analysing.subject())) {
    wrapped("To mend first: " + printable(result->error().message) + ".", ui.theme.bad);
  } else if (analysis.value != nullptr) {
    begin_dated(ui, analysis.is_current, analysis.seconds_outdated);
    draw_analysis(ui, *analysis.value);
    end_dated();
  } else if (findings.is_hidden()) {
    faint(ui, "Verdicts are hidden. Analysing shows this level's.");
  } else {
    faint(ui, "Counts the shortest solutions and the dead ends, and finds the pieces and cells that play no part.");
  }
  const MaybeStale<std::vector<Cheat>> cheats = analyzer.cheats();
  begin_dated(ui, cheats.is_current || cheats.value == nullptr || cheats.value->empty(), cheats.seconds_outdated);
  if (!ui.document().is_in_game()) draw_intent(ui, cheats.value);
  end_dated();
  ImGui::EndChild();
}

}  // namespace

Panel analysis_panel() {
  return {"Analysis", Dock::right, Scope::editing, "Solutions, dead ends, heat maps and unneeded pieces.",
          draw_analysis_panel};
}

}  // namespace gridwright::editor
