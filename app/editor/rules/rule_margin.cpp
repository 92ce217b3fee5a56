#include "app/editor/rules/rule_margin.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/core/searches.hpp"
#include "app/editor/model/rule_edits.hpp"
#include "app/editor/ui/controls.hpp"
#include "engine/base/edited_lines.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

constexpr float kMarkWidth = 18;

struct UseMark {
  const char* name;  ///< For the report.
  const char* glyph;
  ImU32 colour;
  const char* words;
  const std::vector<Action>* avoiding_win = nullptr;
};

UseMark use_mark(const Ui& ui, const RuleChecker::Report* report, int line) {
  const Theme& theme = ui.theme;
  const Solution* solution = ui.tab().solved();
  if (report == nullptr || solution == nullptr)
    return {"none", icon::kLine, with_alpha(theme.faint, 90),
            "With a proved minimum, this says if wins need the rule."};
  if (!report->fired.contains(line)) {
    return {"unused", icon::kSquareOutline, theme.faint, "The shortest solution does not fire this rule.",
            &solution->actions};
  }
  const auto use = report->uses.find(line);
  if (use == report->uses.end() || use->second.kind == RuleUse::Kind::unknown) {
    return {"fired", icon::kWhy, theme.faint,
            "The shortest solution fires this rule. Whether every win must is not known."};
  }
  if (use->second.kind == RuleUse::Kind::needed)
    return {"needed", icon::kChecked, theme.good, "Every win must fire this rule."};
  return {"avoidable", icon::kCheckedOutline, theme.warning,
          "The shortest solution fires this rule, but a win can avoid it.", &use->second.actions};
}

bool mark_button(Ui& ui, const std::string& name, const std::string& help, ImVec2 corner, ImVec2 size) {
  ImGui::SetCursorScreenPos(corner);
  const bool is_pressed = hot_area(ui, name, help, size);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return is_pressed;
}

void draw_centred(const char* glyph, ImU32 colour, ImVec2 corner, ImVec2 size) {
  ImGui::GetWindowDrawList()->AddText(corner + (size - ImGui::CalcTextSize(glyph)) * 0.5F, colour, glyph);
}

}  // namespace

RuleMargin::RuleMargin(Ui& ui)
    : ui_(&ui),
      number_width_(text_size(std::to_string(std::max<std::size_t>(ui.document().level().rules.size(), 10))).x) {
  ui.editor.searches->follow();
  if (!ui.document().has_rule_errors()) report_ = ui.editor.searches->rule_checker.report();
  const PlaySession* play = ui.tab().play.get();
  if (play == nullptr) return;
  const std::vector<int> places = follow_lines(play->level().rules, ui.document().level().rules);
  const Timeline& timeline = play->timeline();
  const std::vector<SystemRun>& runs = timeline.record().runs;
  for (std::size_t i = 0; i < std::min(runs.size(), timeline.next_system()); ++i) {
    const auto played = static_cast<std::size_t>(runs[i].line);
    const int line = played < places.size() ? places[played] : 0;
    if (line != 0 && std::ranges::count(played_lines_, line) == 0) played_lines_.push_back(line);
    current_line_ = timeline.cursor().is_mid_turn() ? line : 0;
  }
}

float RuleMargin::width() const { return std::floor(number_width_ + ui_->px(3 * kMarkWidth + 8)); }

void RuleMargin::draw(int line, ImVec2 corner, float height) {
  const std::vector<language::RuleSyntax>& rules = ui_->document().program().script.rules;
  const auto rule = std::ranges::lower_bound(rules, line, {}, [](const auto& each) { return each.span.line; });
  const bool is_rule = rule != rules.end() && rule->span.line == line;
  const ImVec2 mark(ui_->px(kMarkWidth), height);
  draw_breakpoint(line, is_rule, corner, mark + ImVec2(number_width_, 0));
  const std::string number = std::to_string(line);
  const bool has_fired = std::ranges::count(played_lines_, line) > 0;
  ImGui::GetWindowDrawList()->AddText(
      corner + ImVec2(mark.x + number_width_ - text_size(number).x, std::floor((height - ImGui::GetFontSize()) / 2)),
      has_fired ? ui_->theme.changed : with_alpha(ui_->theme.faint, 170), number.c_str());
  if (is_rule) draw_use(*rule, corner + ImVec2(mark.x + number_width_ + ui_->px(5), 0), mark);
}

void RuleMargin::draw_breakpoint(int line, bool is_rule, ImVec2 corner, ImVec2 size) {
  Ui& ui = *ui_;
  const std::map<int, bool>& lines = ui.tab().rules.breakpoints.lines();
  const auto set = lines.find(line);
  if (!is_rule && set == lines.end()) return;
  if (mark_button(ui, fmt::format("rule_breakpoint:{}", line),
                  set != lines.end() ? "Play stops where this rule fires.\nClick to remove the breakpoint."
                                     : "Click to stop play where this rule fires.",
                  corner, size))
    ui.later([&ui, line] { toggle_rule_breakpoint(ui.tab(), line); });
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 centre = corner + ImVec2(ui.px(kMarkWidth), size.y) * 0.5F;
  if (set != lines.end() && set->second) {
    list.AddCircleFilled(centre, ui.px(5), ui.theme.bad);
  } else {
    const bool is_lit = set != lines.end() || ImGui::IsItemHovered();
    list.AddCircle(centre, ui.px(4.5F), is_lit ? ui.theme.bad : with_alpha(ui.theme.faint, 70), 0, ui.px(1.2F));
  }
}

void RuleMargin::draw_use(const language::RuleSyntax& rule, ImVec2 corner, ImVec2 size) {
  Ui& ui = *ui_;
  const int line = rule.span.line;
  const UseMark mark = use_mark(ui, report_, line);
  if (ui.is_reporting) ui.report.set(fmt::format("rule_use:{}", line), mark.name);
  const char* offer =
      rule.must_use ? "You demand that every win fires it. Click to stop." : "Click to demand that every win fires it.";
  if (mark_button(ui, fmt::format("rule_demand:{}", line), fmt::format("{}\n{}", mark.words, offer), corner, size))
    ui.later([&ui, line] { toggle_rule_must_use(ui.document(), line); });
  const bool is_broken = rule.must_use && mark.avoiding_win != nullptr;
  draw_centred(is_broken ? icon::kWarning : mark.glyph, is_broken ? ui.theme.bad : mark.colour, corner, size);
  if (mark.avoiding_win == nullptr) return;
  corner.x += size.x;
  if (mark_button(ui, fmt::format("rule_avoid:{}", line), "Plays a win that never fires this rule.", corner, size)) {
    ui.later([&ui, line, win = *mark.avoiding_win] {
      ui.editor.searches->watch(win, fmt::format("without line {}", line));
    });
  }
  draw_centred(icon::kNext, ImGui::IsItemHovered() ? ui.theme.accent : ui.theme.faint, corner, size);
}

}  // namespace gridwright::editor
