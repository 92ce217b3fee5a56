#include "app/editor/shell/application.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "app/editor/core/searches.hpp"
#include "app/editor/pieces/piece_panels.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/playtests/playtest_actions.hpp"
#include "app/editor/workspace/sheet_editor.hpp"
#include "engine/base/json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright::editor {
namespace {

/// ImGui takes a few frames to settle after a change: windows size themselves, and focus moves.
constexpr int kFramesToSettle = 3;
constexpr int kIdleMilliseconds = 1000;
constexpr int kProgressMilliseconds = 100;
constexpr std::chrono::milliseconds kShortestFrame(8);

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Whether a field leaves this chord to the commands: one with Ctrl or a function key, unless it edits text.
bool passes_through_field(const std::string& chord) {
  constexpr std::array<std::string_view, 16> kEditingKeys{"A",      "C",      "V",     "X",   "Y",  "Z",
                                                          "Left",   "Right",  "Home",  "End", "Up", "Backspace",
                                                          "Delete", "Insert", "Enter", "Down"};
  const std::string key = chord.substr(chord.rfind('+') + 1);
  if (chord.starts_with("Ctrl+")) return std::ranges::count(kEditingKeys, key) == 0;
  return key.size() > 1 && key[0] == 'F' && key.find_first_not_of("0123456789", 1) == std::string::npos;
}

/// That dialog makes its changes at once, so Undo and Redo work in it.
bool on_key_in_sheet_editor(Editor& editor, const std::string& chord) {
  SheetEditor* sheets = shown_sheet_editor(editor);
  const Command* command = sheets != nullptr && !ImGui::IsAnyItemActive() ? command_for(editor, chord) : nullptr;
  if (command == nullptr || (command->id != "edit.undo" && command->id != "edit.redo")) return false;
  command->id == "edit.undo" ? sheets->undo() : sheets->redo();
  return true;
}

bool is_typing_rules(const Editor& editor) {
  return editor.tab() != nullptr && editor.tab()->rules.editor.has_focus() && !editor.panels_hidden &&
         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace

Application::Application(Window& window, Editor& editor) : window_(&window), editor_(&editor), ui_(editor) {
  ui_.field_editors = piece_field_editors();
}

bool Application::on_key(const std::string& chord, bool is_repeat) {
  if (ui_.is_reporting && chord == "Pause") return ++pings_ > 0;
  if (ui_.on_next_chord) {
    std::exchange(ui_.on_next_chord, nullptr)(chord);
    return true;
  }
  if (!editor_->dialogs.empty()) return on_key_in_sheet_editor(*editor_, chord);
  if (is_typing_rules(*editor_)) {
    if (!RuleEditor::takes(chord)) return on_key_in_field(chord, is_repeat);
    const Host& host = editor_->host;
    editor_->tab()->rules.editor.press(chord, {host.read_clipboard, host.write_clipboard}, editor_->is_playing());
    return true;
  }
  if (ImGui::GetIO().WantTextInput) return on_key_in_field(chord, is_repeat);
  if (ImGui::IsAnyItemActive() && !editor_->toolbox.is_pressed()) return false;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    if (chord == "Escape") compat::close_popups();
    return false;
  }
  // Tab is never left to ImGui, which would put the cursor in some field.
  return run_shortcut(*editor_, editor_->is_playing() ? input_.layout().in_play(chord) : chord, is_repeat) ||
         chord.ends_with("Tab");
}

bool Application::on_key_in_field(const std::string& chord, bool is_repeat) {
  const Command* command = passes_through_field(chord) ? command_for(*editor_, chord) : nullptr;
  if (command == nullptr || command->menu.starts_with("Edit")) return false;
  ui_.typing.release_notices();
  // The field may now lose the cursor, and the next key must wait to see.
  hold_frames_ = kFramesToSettle;
  return run_shortcut(*editor_, chord, is_repeat);
}

void Application::build_frame() {
  const Settings& settings = editor_->settings;
  const std::pair look(settings.light_theme,
                       static_cast<float>(settings.scale > 0 ? settings.scale : Window::natural_scale()));
  if (std::exchange(look_, look) != look || compat::lacks_glyphs()) {
    ui_.scale = look.second;
    ui_.theme = apply_theme(look.first, look.second);
  }
  const Tab* tab = editor_->tab();
  window_->set_title(tab == nullptr ? "Gridwright"
                                    : shortened(tab->title(), 80) + (tab->is_modified() ? " *" : "") + " - Gridwright");
  ui_.atlas.tidy();
  ui_.space_held = input_.is_space_held() && !ImGui::GetIO().WantTextInput;
  ui_.wheel = input_.wheel();
  ui_.keys = input_.layout();
  ui_.wants_frame = false;
  ui_.report = {};
  ui_.scene.set_time(settings.animate ? editor_->now : 0);
  Window::begin_frame(input_);
  shell_.draw(ui_);
  next_picture_ = ui_.scene.take_next_frame();
  if (!settings.animate) next_picture_.reset();
  ImGui::Render();
  // The search for an edit made in this frame runs while the frame is rendered.
  ui_.wants_frame |= editor_->searches->update();
  ui_.wants_frame |= compat::lacks_glyphs();
}

void Application::render() {
  window_->render();
  window_->present();
}

void Application::run(const std::string& report_path) {
  ui_.is_reporting = !report_path.empty();
  for (int frames_due = kFramesToSettle; !editor_->quitting;) {
    const bool is_moving = frames_due > 0 || ui_.wants_frame;
    const bool was_animating = editor_->is_animating();
    int patience = was_animating ? kProgressMilliseconds : kIdleMilliseconds;
    if (next_picture_)
      patience = static_cast<int>(std::clamp<double>(std::ceil((*next_picture_ - seconds_now()) * 1000), 0, patience));
    const bool has_input = input_.wait(is_moving ? 0 : patience);
    const auto began = std::chrono::steady_clock::now();
    if (take_input(seconds_now()) || has_input || was_animating != editor_->is_animating())
      frames_due = kFramesToSettle;
    const bool is_picture_due = next_picture_ && editor_->now >= *next_picture_;
    if (frames_due == 0 && !ui_.wants_frame && !editor_->is_animating() && !is_picture_due) continue;
    answer_input();
    // While input is queuing up, frames are built for ImGui's sake but need not be shown.
    if (input_.is_empty() || editor_->now - last_shown_ > 0.05) {
      render();
      last_shown_ = editor_->now;
    }
    frames_due = std::max(0, frames_due - 1);
    editor_->settings.window = window_->size();
    if (ui_.is_reporting && frames_due == 0 && input_.is_empty()) write_report(report_path);
    if (input_.is_empty()) std::this_thread::sleep_until(began + kShortestFrame);
  }
}

bool Application::step(double now) {
  ui_.is_reporting = true;
  input_.wait(0);
  take_input(now);
  answer_input();
  return !input_.is_empty();
}

bool Application::take_input(double now) {
  editor_->now = now;
  // A dialog that has just opened takes a frame or two to give its field the cursor, and typing must wait for that.
  const bool holds_input = std::exchange(hold_frames_, std::max(0, hold_frames_ - 1)) > 0;
  dialogs_before_ = editor_->dialogs.size();
  if (!holds_input) {
    input_.feed({[this](const std::string& chord, bool is_repeat) { return on_key(chord, is_repeat); },
                 [this](const std::string& path) { dropped_.push_back(path); }, [this] { close_asked_ = true; }});
  }
  act_on_requests();
  return editor_->update(now);
}

void Application::answer_input() {
  const bool asks_for_panel = editor_->panel_to_show == "Find" && !editor_->panels_hidden && editor_->is_editing();
  build_frame();
  if (editor_->dialogs.size() != dialogs_before_ || asks_for_panel) hold_frames_ = kFramesToSettle;
}

void Application::act_on_requests() {
  if (editor_->dialogs.empty() || shown_sheet_editor(*editor_) != nullptr)
    std::erase_if(dropped_, [this](const std::string& path) { return drop_sheet(*editor_, path); });
  // A question that is open may be about the level in front, so these wait for its answer.
  if (!editor_->dialogs.empty()) return;
  const std::vector<std::string> playtests = take_playtests(dropped_);
  for (const std::string& path : std::exchange(dropped_, {})) open_path(*editor_, path);
  add_playtests(*editor_, playtests);
  if (std::exchange(close_asked_, false)) quit(*editor_);
}

Image Application::screenshot() {
  for (int frame = 0; frame < 2 * kFramesToSettle; ++frame) {
    editor_->settle();
    build_frame();
  }
  window_->render();
  return window_->capture();
}

void Application::write_report(const std::string& path) {
  Value report = ui_.report;
  report.set("pings", pings_);
  report.set("tabs", editor_->tabs().size());
  report.set("exporting", editor_->exporter.is_busy());
  report.set("guide", editor_->guide.step_name());
  report.set("tool", editor_->toolbox.tool().id);
  if (const Tab* tab = editor_->tab()) {
    report.set("title", tab->title());
    report.set("modified", tab->is_modified());
    report.set("selected", tab->document.selection().size());
    report.set("steps", tab->document.current_step());
    if (tab->reviewed_revision == tab->document.revision()) report.set("problems", tab->review.problems.size());
    if (const Proof* proof = tab->findings->proof()) report.set("verdict", verdict_name(proof->solution.verdict));
    if (tab->solved() != nullptr) report.set("minimum", tab->solved()->minimum());
    if (tab->solvable() != nullptr) report.set("best_win", tab->solvable()->best_win().size());
    report.set("searching", editor_->searches->is_busy());
    if (const Cheat* cheat = editor_->searches->analyzer.first_cheat()) report.set("cheat", cheat->label);
    if (tab->parked.check) report.set("differs_at", tab->parked.check->first_difference.value_or(-1));
    if (tab->play) {
      report.set("debugging", tab->play->is_debugging());
      report.set("status", status_name(tab->play->state().status()));
      if (const Solution* hint = editor_->searches->hints.shown_hint()) report.set("hint", verdict_name(hint->verdict));
      if (const auto fatal = editor_->searches->hints.fatal_turn()) report.set("fatal_turn", fatal->point.turn);
      report.set("turn", tab->play->state().turn());
      report.set("turn_at_cursor", tab->play->timeline().cursor().turn);
      report.set("branch", tab->play->timeline().cursor().branch);
      report.set("branches", tab->play->recording().branches().size());
      report.set("mid_turn", tab->play->timeline().cursor().is_mid_turn());
      report.set("what_if", tab->play->timeline().is_what_if());
      report.set("marked", tab->play->marked ? entity_label(tab->play->state(), tab->play->marked) : "");
    }
  }
  if (const Result<Done> written = write_file(path, marked_as(OutputKind::report, to_json_file(report, {}))); !written)
    editor_->notify(written.error().text());
}

}  // namespace gridwright::editor
