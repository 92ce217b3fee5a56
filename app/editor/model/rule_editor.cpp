#include "app/editor/model/rule_editor.hpp"

#include <algorithm>
#include <array>

#include "app/editor/model/game_sections.hpp"
#include "app/editor/model/project_document.hpp"
#include "engine/base/edited_lines.hpp"
#include "engine/language/program.hpp"
#include "engine/language/syntax.hpp"

namespace gridwright::editor {
namespace {

using Motion = TextBuffer::Motion;

constexpr int kPageRows = 10;
constexpr const char* kTypingLabel = "Type rules";

constexpr std::array<std::pair<std::string_view, Motion>, 8> kMotionKeys{{{"Left", Motion::left},
                                                                          {"Right", Motion::right},
                                                                          {"Ctrl+Left", Motion::word_left},
                                                                          {"Ctrl+Right", Motion::word_right},
                                                                          {"Home", Motion::line_start},
                                                                          {"End", Motion::line_end},
                                                                          {"Ctrl+Home", Motion::text_start},
                                                                          {"Ctrl+End", Motion::text_end}}};
constexpr std::array<std::pair<std::string_view, int>, 4> kRowKeys{
    {{"Up", -1}, {"Down", 1}, {"PageUp", -kPageRows}, {"PageDown", kPageRows}}};
constexpr std::array<std::pair<std::string_view, Motion>, 4> kErasingKeys{{{"Backspace", Motion::left},
                                                                           {"Delete", Motion::right},
                                                                           {"Ctrl+Backspace", Motion::word_left},
                                                                           {"Ctrl+Delete", Motion::word_right}}};
constexpr std::array<std::string_view, 12> kOtherEditingKeys{"Enter",  "Tab",    "Escape", "Ctrl+Space",
                                                             "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V",
                                                             "Ctrl+Z", "Ctrl+Y", "Alt+Up", "Alt+Down"};

std::string without_shift(std::string chord) {
  constexpr std::string_view kShift = "Shift+";
  if (const std::size_t at = chord.find(kShift); at != std::string::npos) chord.erase(at, kShift.size());
  return chord;
}

template <class Table>
auto bound_to(const Table& table, const std::string& chord) {
  const auto found = std::ranges::find(table, without_shift(chord), &Table::value_type::first);
  return found != table.end() ? std::optional(found->second) : std::nullopt;
}

bool was_last_changed_by_saving(const Document& document) {
  const ProjectDocument* game = document.project();
  return game != nullptr && !game->can_redo() && game->history()[game->current_step()].edit.label == kLegendLinesLabel;
}

/// The caret and the selection stay with their lines.
void assign_in_place(TextBuffer& text, const Lines& lines) {
  const std::vector<int> moved = follow_lines(text.lines(), lines);
  const auto followed = [&](TextPlace at) {
    const int line = moved[at.row + 1];
    return line > 0 ? TextPlace{static_cast<std::size_t>(line - 1), at.byte} : at;
  };
  const TextPlace anchor = followed(text.caret() == text.first() ? text.last() : text.first());
  const TextPlace caret = followed(text.caret());
  text.assign(lines);
  text.place(anchor);
  text.place(caret, true);
}

}  // namespace

void RuleEditor::follow() {
  if (revision_ == document_->revision()) return;
  const bool is_first = std::exchange(revision_, document_->revision()) == 0;
  if (!is_first && was_last_changed_by_saving(*document_)) {
    assign_in_place(text_, document_->level().rules);
    return end_spell();
  }
  const Lines before = text_.lines();
  text_.assign(document_->level().rules);
  if (is_first) text_.place({first_rule_row(document_->program().script)});
  if (text_.lines() != before) ++moves_;
  end_spell();
}

void RuleEditor::end_spell() {
  gesture_ = unique_number();
  offered_ = {};
}

void RuleEditor::set_focus(bool has_focus) {
  if (std::exchange(has_focus_, has_focus) != has_focus) end_spell();
}

void RuleEditor::place(TextPlace to, bool selects) {
  follow();
  text_.place(to, selects);
  ++moves_;
  end_spell();
}

void RuleEditor::select_word() {
  follow();
  text_.select_word();
}

void RuleEditor::commit(const char* label) {
  const auto change = [this](Draft& draft) {
    draft.level.rules = text_.lines() == Lines{""} ? Lines{} : text_.lines();
  };
  document_->edit(label, change, gesture_);
  revision_ = document_->revision();
  ++moves_;
}

void RuleEditor::offer(bool was_asked) {
  offered_ = complete_rule(*document_, text_.caret());
  if (!offered_.is_due && !was_asked) offered_ = {};
  chosen_.reset();
}

void RuleEditor::insert(std::string_view text) {
  std::size_t size = text.size();
  for (const std::string& line : text_.lines()) size += line.size() + 1;
  if (size > language::kMostText + text_.selected_text().size())
    return document_->notify("That is more text than a level's rules can have.");
  TextBuffer longer = text_;
  longer.insert(text);
  // A file with more could not be read back.
  if (longer.lines().size() > language::kMostLines)
    return document_->notify("That is more lines than a level's rules can have.");
  text_ = std::move(longer);
}

void RuleEditor::type(std::string_view characters) {
  follow();
  insert(characters);
  commit(kTypingLabel);
  offer(false);
}

void RuleEditor::complete(std::size_t index) {
  follow();
  if (index >= offered_.items.size()) return;
  const std::string word = offered_.items[index].text;
  text_.place({text_.caret().row, offered_.begin}, true);
  type(word);
  if (!word.ends_with('.')) offered_ = {};
}

bool RuleEditor::takes(const std::string& chord) {
  return bound_to(kMotionKeys, chord) || bound_to(kRowKeys, chord) || bound_to(kErasingKeys, chord) ||
         std::ranges::count(kOtherEditingKeys, without_shift(chord)) > 0;
}

bool RuleEditor::press_in_list(const std::string& chord) {
  const std::size_t count = offered_.items.size();
  if (count == 0) return false;
  if (chord == "Up" || chord == "Down") {
    chosen_ = (chosen() + (chord == "Up" ? count - 1 : 1)) % count;
  } else if (chord == "Tab" || (chord == "Enter" && chosen_)) {
    complete(chosen());
  } else if (chord == "Escape") {
    offered_ = {};
  } else {
    return false;
  }
  return true;
}

bool RuleEditor::press_motion(const std::string& chord) {
  const bool selects = chord != without_shift(chord);
  if (const std::optional<Motion> motion = bound_to(kMotionKeys, chord)) {
    text_.move(*motion, selects);
  } else if (const std::optional<int> rows = bound_to(kRowKeys, chord)) {
    text_.move_rows(*rows, selects);
  } else {
    return false;
  }
  ++moves_;
  return true;
}

void RuleEditor::press_clipboard(const std::string& chord, const Clipboard& clipboard) {
  if (chord == "Ctrl+V") {
    if (const std::string pasted = clipboard.read(); !pasted.empty()) insert(pasted);
    return commit("Paste rules");
  }
  TextBuffer taken = text_;
  if (!taken.has_selection()) taken.select_lines();
  if (taken.has_selection()) clipboard.write(taken.selected_text());
  if (chord != "Ctrl+X") return;
  text_ = std::move(taken);
  text_.insert("");
  commit("Cut rules");
}

void RuleEditor::step_history(bool forwards, bool only_rules) {
  if (!(forwards ? document_->can_redo() : document_->can_undo())) return;
  if (only_rules && !document_->would_change_only_rules(forwards)) return;
  forwards ? document_->redo() : document_->undo();
  follow();
}

void RuleEditor::press(const std::string& chord, const Clipboard& clipboard, bool only_rules) {
  follow();
  if (press_in_list(chord)) return;
  const std::string key = without_shift(chord);
  if (const std::optional<Motion> motion = bound_to(kErasingKeys, chord)) {
    text_.erase(*motion);
    commit(kTypingLabel);
    if (!offered_.items.empty()) offer(false);
    return;
  }
  if (key == "Ctrl+Space" || key == "Tab") {
    text_.place(text_.caret());
    return offer(true);
  }
  if (key == "Enter") {
    insert("\n");
    commit(kTypingLabel);
  }
  end_spell();
  if (press_motion(chord)) return;
  if (key == "Escape") {
    set_focus(false);
  } else if (key == "Ctrl+A") {
    text_.place({});
    text_.move(Motion::text_end, true);
  } else if (key == "Ctrl+C" || key == "Ctrl+X" || key == "Ctrl+V") {
    press_clipboard(key, clipboard);
  } else if (key == "Ctrl+Z" || key == "Ctrl+Y") {
    step_history(chord != "Ctrl+Z", only_rules);
  } else if (key.starts_with("Alt+") && text_.shift_lines(key == "Alt+Up")) {
    commit("Move rules");
  }
  end_spell();
}

}  // namespace gridwright::editor
