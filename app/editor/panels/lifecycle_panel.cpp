#include <fmt/core.h>

#include <algorithm>

#include "app/editor/panels/debug_widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/trace.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostWritesShown = 12;

struct Line {
  enum class Kind { part, wave, rule, system, detail };

  Kind kind = Kind::part;
  std::string text;
  std::size_t run = 0;
  Entity entity{};
  std::string help{};
};

std::string part_title(Phase phase, int submove) {
  switch (phase) {
    case Phase::before: return "Before the action";
    case Phase::submove: return submove > 0 ? fmt::format("Submove {}", submove) : "Each submove";
    case Phase::use_key: return "Using a key";
    case Phase::pick_up: return "Picking up";
    case Phase::own_action: return "The game's own action";
    case Phase::early: return "Intents and rules";
    case Phase::late: return "Late rules";
    case Phase::arrival: return "On arrival";
    case Phase::settle: return "Consequences";
    case Phase::after: break;
  }
  return "After the action";
}

std::string help_for(const State& state, const SystemRun& run) {
  const std::vector<System>& systems = state.lifecycle().systems(run.phase);
  const auto found = std::ranges::find(systems, run.system.text(), &System::name);
  return found != systems.end() ? found->help : "";
}

/// Such as "hero health 5 → 2": the panel is too narrow for a trace's own wording.
std::string write_text(const TraceLine& line) {
  if (line.component.empty()) return (line.is_made ? "makes " : "removes ") + line.label;
  const Probe whole{{}, line.component};
  if (line.before.is_null() || line.after.is_null())
    return fmt::format("{} {} {}", line.label, line.after.is_null() ? "loses" : "gains", line.component);
  if (line.component == schema_of<Position>().name)
    return fmt::format("{} {} \u2192 {}", line.label, brief(whole, value_text(line.before)),
                       brief(whole, value_text(line.after)));
  std::vector<std::string> fields;
  for (const auto& [field, value] : line.after.members()) {
    if (value != line.before[field])
      fields.push_back(fmt::format("{} {} \u2192 {}", field, value_text(line.before[field]), value_text(value)));
  }
  return line.label + " " + join(fields, ", ");
}

void add_details(const Timeline& timeline, const Labels& labels, std::size_t run, std::vector<Line>& lines) {
  const Events events = timeline.record().events(run);
  for (const Note& note : events.notes.first(std::min(events.notes.size(), kMostWritesShown))) {
    const std::string words = note_text(labels, note);
    lines.push_back(
        {Line::Kind::detail, words, run, note.kind == Note::Kind::event ? note.subject : note.other, words});
  }
  const std::vector<TraceLine> writes = trace_lines(labels, 0, events, kMostWritesShown + 1);
  for (const TraceLine& write : std::span(writes).first(std::min(writes.size(), kMostWritesShown)))
    lines.push_back({Line::Kind::detail, write_text(write), run, write.subject, write.text()});
  // The turn's own systems set and clear intents all the time.
  const std::span<const IntentChange> intents =
      timeline.record().runs[run].line != 0 ? intents_of(timeline.record(), run) : std::span<const IntentChange>();
  for (const IntentChange& intent : intents.first(std::min(intents.size(), kMostWritesShown))) {
    const std::string words = intent_text(labels, intent);
    lines.push_back({Line::Kind::detail, words, run, intent.entity, words});
  }
  if (writes.size() > kMostWritesShown) lines.push_back({Line::Kind::detail, "and more", run});
}

/// A row of matches of one rule is headed by the rule's text.
void add_match(const Timeline& timeline, const Labels& labels, std::size_t run, std::vector<Line>& lines) {
  const TurnRecord& record = timeline.record();
  const RecordedMatch& match = record.matches[record.runs[run].match];
  const std::string source = printable(quoted_line(timeline.state(), match.line));
  if (run == 0 || record.runs[run - 1].line != match.line) lines.push_back({Line::Kind::rule, source, run});
  std::string words = "match";
  if (!match.cells.empty()) words += fmt::format(" at ({}, {})", match.cells.front().x, match.cells.front().y);
  if (match.is_taken_back && record.fault == nullptr) words += ", taken back";
  lines.push_back({Line::Kind::system, words, run, {}, source + "\n" + printable(match_text(record, run, labels))});
}

std::vector<Line> lines_of(const Timeline& timeline) {
  std::vector<Line> lines;
  const std::vector<SystemRun>& runs = timeline.record().runs;
  const Labels labels(timeline.state(), timeline.record().journal);
  int submoves = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const SystemRun& run = runs[i];
    if (i == 0 || run.part != runs[i - 1].part) {
      submoves += run.part_phase == Phase::submove ? 1 : 0;
      lines.push_back(
          {Line::Kind::part, run.system == what_if_system() ? "What-if" : part_title(run.part_phase, submoves)});
    }
    if (run.wave != 0 && (i == 0 || run.wave != runs[i - 1].wave))
      lines.push_back({Line::Kind::wave, fmt::format("Wave {}", run.wave), i});
    if (run.line == 0) {
      lines.push_back({Line::Kind::system, run.system.text(), i, {}, help_for(timeline.state(), run)});
    } else {
      add_match(timeline, labels, i, lines);
    }
    add_details(timeline, labels, i, lines);
  }
  return lines;
}

/// Rules and details that are too long for the panel go on in further rows.
std::vector<Line> wrapped_to(std::vector<Line> lines, const Ui& ui, float width) {
  if (lines.size() > 5 * kMostWrappedRows) return lines;
  std::vector<Line> rows;
  for (const Line& line : lines) {
    if (line.kind != Line::Kind::rule && line.kind != Line::Kind::detail) {
      rows.push_back(line);
      continue;
    }
    for (std::string& part : wrapped_lines(line.text, width - ui.px(line.kind == Line::Kind::rule ? 10 : 42), 4)) {
      rows.push_back(line);
      rows.back().text = std::move(part);
      if (line.kind == Line::Kind::rule) rows.back().help = line.text;
    }
  }
  return rows;
}

/// Before any turn there is no record, so this lists what a turn can run.
void draw_plan(Ui& ui) {
  faint(ui, "Make a move to see what each system writes. This level runs:");
  constexpr std::array<Phase, kPhaseCount> kInOrder{Phase::before,  Phase::early,      Phase::submove, Phase::use_key,
                                                    Phase::pick_up, Phase::own_action, Phase::arrival, Phase::late,
                                                    Phase::after,   Phase::settle};
  for (const Phase phase : kInOrder) {
    const std::vector<System>& systems = play_of(ui).state().lifecycle().systems(phase);
    if (!systems.empty()) heading(ui, part_title(phase, 0));
    for (const System& system : systems) {
      text("     " + system.name);
      tip(system.help);
    }
  }
}

/// For the row just drawn.
void draw_match_menu(Ui& ui, int line) {
  if (!ImGui::BeginPopupContextItem("rule")) return;
  if (menu_item(ui, "menu:break_on_rule", "Break when this rule fires", "Adds a breakpoint on it."))
    add_breakpoint_later(ui, {.kind = Breakpoint::Kind::rule_fires, .line = line});
  ImGui::EndPopup();
}

void draw_matched_rule(Ui& ui, const Line& line) {
  const Timeline& timeline = play_of(ui).timeline();
  const std::vector<SystemRun>& runs = timeline.record().runs;
  const int number = runs[line.run].line;
  if (line_item(ui, "rule:" + std::to_string(number), line.text,
                (line.help.empty() ? line.text : line.help) + "\nClick to go to just after its matches.",
                with_alpha(ui.theme.accent, line.run <= timeline.next_system() ? 255 : 140))) {
    std::size_t end = line.run;
    while (end < runs.size() && runs[end].line == number) ++end;
    go_to_later(ui, {timeline.cursor().branch, timeline.cursor().turn, end});
  }
  draw_match_menu(ui, number);
}

void draw_system(Ui& ui, const Line& line) {
  const Timeline& timeline = play_of(ui).timeline();
  const SystemRun& run = timeline.record().runs[line.run];
  const bool has_run = line.run < timeline.next_system();
  const bool is_next = line.run == timeline.next_system();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const Tip help =
      (line.help.empty() ? "" : line.help + "\n") + (is_next ? "It runs next. " : "") + "Click to go to just after it.";
  if (line_item(ui, "system:" + line.text, "     " + line.text, help,
                has_run || is_next ? text_colour() : ui.theme.faint, is_next))
    go_to_later(ui, {timeline.cursor().branch, timeline.cursor().turn, line.run + 1});

  if (run.line != 0) {
    draw_match_menu(ui, run.line);
  } else if (ImGui::BeginPopupContextItem("system")) {
    if (menu_item(ui, "menu:break_on_system", "Break when this system writes", "Adds a breakpoint on it."))
      add_breakpoint_later(ui, {.kind = Breakpoint::Kind::system_writes, .text = line.text});
    ImGui::EndPopup();
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (has_run || is_next)
    list.AddText(corner, is_next ? ui.theme.accent : with_alpha(ui.theme.faint, 110),
                 is_next ? icon::kPlay : icon::kCheck);
  if (run.line != 0) return;
  const std::string time = run.microseconds < 1 ? fmt::format("{:.0f} ns", run.microseconds * 1000)
                                                : fmt::format("{:.1f} \u00b5s", run.microseconds);
  const float left = width - ImGui::CalcTextSize(time.c_str()).x;
  if (left > text_size("      " + line.text).x) list.AddText(corner + ImVec2(left, 0), ui.theme.faint, time.c_str());
}

void draw_line(Ui& ui, const Line& line) {
  if (line.kind == Line::Kind::part) return heading(ui, line.text);
  if (line.kind == Line::Kind::system) return draw_system(ui, line);
  if (line.kind == Line::Kind::rule) return draw_matched_rule(ui, line);
  const bool has_run = line.run < play_of(ui).timeline().next_system();
  if (line_item(ui, "detail", "       " + line.text,
                line.help.empty() ? "The Tables panel shows every change." : printable(line.help),
                with_alpha(ui.theme.changed, has_run ? 255 : 120)) &&
      line.entity)
    mark_later(ui, line.entity);
}

void draw_wave(Ui& ui, const Line& line) {
  const Timeline& timeline = play_of(ui).timeline();
  const std::vector<SystemRun>& runs = timeline.record().runs;
  if (line_item(ui, "wave:" + std::to_string(runs[line.run].wave), line.text,
                "The consequences of what came before it. Click to go to just after them.", ui.theme.accent)) {
    std::size_t end = line.run;
    while (end < runs.size() && runs[end].wave == runs[line.run].wave) ++end;
    go_to_later(ui, {timeline.cursor().branch, timeline.cursor().turn, end});
  }
}

/// The runs of waves are set in, beside a bar.
void draw_row(Ui& ui, const Line& line) {
  const bool in_wave = line.kind != Line::Kind::part && play_of(ui).timeline().record().runs[line.run].wave != 0;
  if (!in_wave) return draw_line(ui, line);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(ui.px(3), 0);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(ui.px(2), ImGui::GetTextLineHeightWithSpacing()),
                                            with_alpha(ui.theme.accent, 150));
  ImGui::Indent(ui.px(10));
  line.kind == Line::Kind::wave ? draw_wave(ui, line) : draw_line(ui, line);
  ImGui::Unindent(ui.px(10));
}

class LifecyclePanel {
 public:
  void operator()(Ui& ui) {
    const Timeline& timeline = play_of(ui).timeline();
    const TurnRecord& record = timeline.record();
    if (record.runs.empty())
      return record.action ? faint(ui, "The game was over before this turn. Go back on the timeline.") : draw_plan(ui);
    const bool has_moved = std::exchange(revision_, timeline.revision()) != timeline.revision();
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
    if (std::exchange(width_, width) != width || has_moved) lines_ = wrapped_to(lines_of(timeline), ui, width);
    const char* ending = record.fault != nullptr ? "taken back" : "done";
    if (record.is_cancelled) ending = "cancelled";
    text(fmt::format("Turn {}{}{}, {}", timeline.cursor().turn, record.action ? ": " : "",
                     record.action ? timeline.state().actions().name(*record.action) : "",
                     timeline.cursor().is_mid_turn() ? "under way" : ending),
         ui.theme.faint);
    draw_failure(ui, "Nothing below counts");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(4), ui.px(2)));
    ImGui::BeginChild("systems");
    const float height = ImGui::GetTextLineHeightWithSpacing();
    const auto next = std::ranges::find_if(lines_, [&](const Line& line) {
      return line.kind == Line::Kind::system && line.run == timeline.next_system();
    });
    if (has_moved && next != lines_.end()) scroll_to_row(static_cast<std::size_t>(next - lines_.begin()), height);
    clipped_rows(
        lines_.size(), [&](std::size_t row) { draw_row(ui, lines_[row]); }, height);
    ImGui::EndChild();
    ImGui::PopStyleVar();
  }

 private:
  std::uint64_t revision_ = 0;
  float width_ = 0;
  std::vector<Line> lines_;
};

}  // namespace

Panel lifecycle_panel() {
  return {"Lifecycle", Dock::left, Scope::playing, "The systems that ran in this turn, and what each wrote.",
          LifecyclePanel()};
}

}  // namespace gridwright::editor
