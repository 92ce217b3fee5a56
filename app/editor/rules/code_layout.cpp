#include "app/editor/rules/code_layout.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/commands/action_keys.hpp"
#include "app/editor/model/rule_edits.hpp"
#include "app/editor/rules/code_line.hpp"
#include "app/editor/rules/picture_view.hpp"
#include "app/editor/ui/widgets.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

constexpr float kAsideGap = 20;

std::vector<float> line_widths(const Ui& ui, const Lines& lines) {
  ImGui::PushFont(ui.theme.code);
  const float letter = ImGui::CalcTextSize("m").x;
  std::vector<float> widths;
  for (const std::string& line : lines) {
    float width = 0;
    for (const std::string_view each : characters(line)) width += each.size() == 1 ? letter : text_size(each).x;
    widths.push_back(width);
  }
  ImGui::PopFont();
  return widths;
}

}  // namespace

void CodeLayout::follow(const Ui& ui, float width) {
  const Document& document = ui.document();
  const std::tuple source(document.revision(), ui.tab().reviewed_revision, width, ui.scale);
  if (std::exchange(source_, source) == source) return;
  const Lines& lines = ui.tab().rules.editor.text().lines();
  std::vector<float> widths = line_widths(ui, lines);
  rows_.assign(widths.size(), {});
  wrap_width_ = std::max(width - ui.px(kAsideGap), ui.px(60));
  ImGui::PushFont(ui.theme.code);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    // The widths above are a little off for some letters.
    if (widths[i] < wrap_width_ * 0.9F) continue;
    const CodeLine line(lines[i], {}, wrap_width_);
    rows_[i].drop = line.drop();
    widths[i] = line.drop() > 0 ? wrap_width_ : line.width();
  }
  ImGui::PopFont();
  for (auto& [line, picture] : rule_pictures(document.program().script, document.resolver()))
    rows_.at(static_cast<std::size_t>(line - 1)).picture = std::move(picture);
  if (ui.tab().reviewed_revision == document.revision()) take_warnings(ui.tab());
  add_diagnostics(ui);
  // The pictures line up after the longest text, or as far along as leaves room for the widest.
  float longest = 0;
  float widest = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const float start = widths[i] + ui.px(kAsideGap);
    const float picture = rows_[i].picture ? picture_size(ui, *rows_[i].picture).x : width;
    if (start + picture > width) continue;
    longest = std::max(longest, start);
    widest = std::max(widest, picture);
  }
  const float column = std::min(longest, width - widest);
  size_ = {0, std::floor(ui.px(3))};
  if (const std::size_t shared = shared_lines(document.level());
      document.project() != nullptr && !document.is_in_game()) {
    if (shared > 0 || document.level().rules.empty()) rows_.front().caption = "Every level of the project";
    if (shared < document.level().rules.size()) rows_.at(shared).caption = "Only this level";
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) place(ui, rows_[i], widths[i], column, width);
}

void CodeLayout::take_warnings(const Tab& tab) {
  warnings_.clear();
  const Lines& lines = tab.document.level().rules;
  for (const Problem& problem : tab.review.problems) {
    const std::optional<std::size_t> row = row_in_rules(problem);
    if (!row || *row >= lines.size() || problem.severity == Severity::error) continue;
    const std::size_t colon = problem.message.starts_with("line ") ? problem.message.find(": ") : std::string::npos;
    warnings_.emplace(lines[*row], problem.message.substr(colon == std::string::npos ? 0 : colon + 2));
  }
}

void CodeLayout::add_diagnostics(const Ui& ui) {
  for (const language::Diagnostic& diagnostic : ui.document().program().diagnostics) {
    const auto line = std::clamp<std::ptrdiff_t>(diagnostic.span.line, 1, std::ssize(rows_));
    rows_[static_cast<std::size_t>(line - 1)].diagnostics.push_back(diagnostic);
  }
  const Lines& lines = ui.tab().rules.editor.text().lines();
  const std::map<std::string, std::string> refused =
      refused_action_keys(ui.document().program().actions, ui.editor.settings);
  for (const language::ActionSyntax& action : ui.document().program().script.actions) {
    if (const auto found = refused.find(action.name.text); found != refused.end()) {
      rows_.at(static_cast<std::size_t>(action.name.span.line - 1))
          .diagnostics.push_back({.is_error = false, .span = action.name.span, .message = found->second});
    }
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    // The compiler does not know the board, and so not that a rule has nothing to match.
    if (const auto warning = warnings_.find(lines[i]); warning != warnings_.end() && row.diagnostics.empty())
      row.diagnostics.push_back({.is_error = false, .span = {.end = lines[i].size()}, .message = warning->second});
    if (row.diagnostics.empty()) continue;
    const language::Diagnostic& worst = *std::ranges::max_element(row.diagnostics, {}, &language::Diagnostic::is_error);
    row.note =
        std::string(worst.is_error ? icon::kError : icon::kWarning) + " " + printable(shortened(worst.message, 400));
    row.is_error = worst.is_error;
    if (row.is_error) row.picture.reset();
  }
}

void CodeLayout::place(const Ui& ui, Row& row, float text_width, float column, float width) {
  const float start = text_width + ui.px(kAsideGap);
  const float indent = ui.px(kAsideGap);
  const float padding = std::floor(ui.px(2));
  if (!row.caption.empty()) size_.y += std::floor(ui.px(kCaptionHeight));
  row.top = size_.y;
  row.band = row.height = std::floor(ui.px(21));
  row.height += row.drop;
  size_.x = std::max(size_.x, start);
  if (row.picture) {
    const ImVec2 size = picture_size(ui, *row.picture);
    if (start + size.x <= width) {
      row.band = row.height = size.y + 2 * padding;
      row.picture_at = {std::max(column, start), row.top + padding};
    } else {
      row.picture_at = {indent, row.top + row.height};
      row.height += size.y + 2 * padding;
    }
    size_.x = std::max(size_.x, row.picture_at.x + size.x);
  }
  if (!row.note.empty() && !row.picture && start + text_size(row.note).x <= width) {
    row.note_at = {start, row.top + std::floor((row.band - ImGui::GetFontSize()) / 2)};
  } else if (!row.note.empty()) {
    row.note_at = {indent, row.top + row.height};
    row.height += text_size(row.note, std::max(width - indent, indent)).y + 2 * padding;
  }
  size_.y += row.height;
}

std::size_t CodeLayout::row_at(float y) const {
  const auto after = std::ranges::upper_bound(rows_, y, {}, &Row::top);
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - rows_.begin() - 1, 0));
}

}  // namespace gridwright::editor
