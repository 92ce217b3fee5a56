#include "tests/monkey/monkey.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <chrono>
#include <filesystem>
#include <thread>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/searches.hpp"
#include "engine/platform/files.hpp"
#include "tests/monkey/reach.hpp"
#include "tests/monkey/sample_inputs.hpp"

namespace gridwright::testing {
namespace {

using Button = Rig::Button;

/// Under the sanitizers, a larger board would take the time of thousands of inputs.
constexpr std::size_t kMostCells = 20'000;
constexpr std::size_t kMostTabs = 5;
constexpr std::chrono::milliseconds kSearchPatience(100);

const ImGuiWindow* top_popup() {
  const auto& open = ImGui::GetCurrentContext()->OpenPopupStack;
  return open.empty() ? nullptr : open.back().Window;
}

/// "brush" for "brush:wall", so that a long list counts as one kind of control.
std::string family_of(const std::string& control) {
  if (control.starts_with("texture")) return "texture" + control.substr(std::min(control.find('.'), control.size()));
  if (control.starts_with("tool.")) return "tool";
  return control.substr(0, control.find(':'));
}

}  // namespace

Monkey::Monkey(std::uint32_t seed) : random_(seed), sample_inputs_(write_sample_inputs(random_)) {
  // Listens in on the table, to learn what really runs, by whatever way. The sandbox's process ends with the monkey.
  for (const editor::Command& command : editor::all_commands()) {
    const_cast<editor::Command&>(command).run = [this, id = command.id, real = command.run](editor::Editor& editor) {
      Reached::note("command", id);
      if (id == "file.close") undo_.walk(editor);
      real(editor);
    };
  }
}

void Monkey::play(int inputs) {
  while (rig_.inputs() < inputs && !::testing::Test::HasFailure()) {
    const bool was_holding = is_holding_;
    act();
    if (was_holding && chance(50)) {
      for (const Button button : {Button::left, Button::middle, Button::right}) rig_.release(button);
      is_holding_ = false;
    }
    if (chance(85)) let_searches_run();
    // A popup takes two frames to find its place. Now and then the next input does not wait for it.
    if (chance(90)) rig_.idle(top_popup() != nullptr ? 2 : 1);
    look();
    if (rig_.editor().quitting) restart();
  }
  undo_.finish(rig_.editor());
}

std::string Monkey::fresh_one(const std::vector<std::string>& names) {
  const std::string* best = &one_of(names, random_);
  for (int i = 0; i < 3; ++i) {
    const std::string& other = one_of(names, random_);
    if (tries_[other] < tries_[*best]) best = &other;
  }
  ++tries_[*best];
  return *best;
}

void Monkey::follow_one(std::initializer_list<Habit> habits) {
  int total = 0;
  for (const Habit& habit : habits) total += habit.weight;
  auto drawn = static_cast<int>(random_.below(static_cast<std::uint32_t>(total)));
  for (const Habit& habit : habits) {
    drawn -= habit.weight;
    if (drawn < 0) return (this->*habit.act)();
  }
}

void Monkey::act() {
  if (get_unstuck()) return;
  const editor::Editor& editor = rig_.editor();
  const bool is_at_file =
      !editor.dialogs.empty() && std::holds_alternative<editor::FileRequest>(editor.dialogs.front());
  if (ImGui::GetIO().WantTextInput && chance(top_popup() != nullptr && !is_at_file ? 55 : 75)) return fill_field();
  if (top_popup() != nullptr) {
    return follow_one({{170, &Monkey::use_popup},
                       {8, &Monkey::press_any_key},
                       {6, &Monkey::click_anywhere},
                       {8, &Monkey::turn_wheel},
                       {1, &Monkey::resize_window},
                       {1, &Monkey::drop_file},
                       {1, &Monkey::disturb}});
  }
  const bool has_level = editor.tab() != nullptr;
  follow_one({{130, &Monkey::use_control},
              {has_level ? 36 : 0, &Monkey::open_panel},
              {has_level ? (editor.is_playing() ? 20 : 70) : 0, &Monkey::use_board},
              {80, &Monkey::run_command},
              {editor.is_playing() ? 36 : 0, &Monkey::make_moves},
              {has_level ? 10 : 0, &Monkey::switch_mode},
              {16, &Monkey::click_anywhere},
              {10, &Monkey::press_any_key},
              {3, &Monkey::press_and_forget},
              {14, &Monkey::turn_wheel},
              {2, &Monkey::resize_window},
              {has_level ? 7 : 60, &Monkey::drop_file},
              {2, &Monkey::disturb}});
}

/// Leaves, sooner or later, each state in which little can be done. Returns whether it made an input.
bool Monkey::get_unstuck() {
  editor::Editor& editor = rig_.editor();
  const int before = rig_.inputs();
  const auto* plan = editor.dialogs.empty() ? nullptr : std::get_if<editor::ResizePlan>(&editor.dialogs.front());
  if (chance(3)) editor.toolbox.change_options().layers = {};
  if (chance(2)) editor.settings.scale = 0;
  if (ImGui::GetIO().DisplaySize.y != Rig::kUsualSize.height && chance(10)) {
    rig_.resize(Rig::kUsualSize);
  } else if (top_popup() != nullptr) {
    if (chance(7) || (plan != nullptr && plan->size.area() > kMostCells)) rig_.key("Escape");
  } else if (editor.tab() == nullptr || ImGui::GetIO().WantTextInput) {
    return false;
  } else if (editor.panels_hidden && chance(40)) {
    run("view.hide_panels");
  } else if ((editor.tabs().size() > kMostTabs || editor.tab()->document.level().size().area() > 2000) && chance(10)) {
    run("file.close");
  }
  return rig_.inputs() != before;
}

/// Most searches end at once. The rest are stopped, as a designer would stop them.
void Monkey::let_searches_run() {
  editor::Searches& searches = *rig_.editor().searches;
  const auto deadline = std::chrono::steady_clock::now() + kSearchPatience;
  for (searches.update(); searches.is_busy(); searches.update()) {
    if (std::chrono::steady_clock::now() > deadline) {
      Reached::note("search stopped", "");
      return searches.stop();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Monkey::look() {
  const editor::Editor& editor = rig_.editor();
  undo_.follow(editor);
  if (top_popup() == nullptr) under_popups_ = rig_.report()["controls"];
  const std::string& dialog = rig_.report()["dialog"].text();
  if (std::exchange(dialog_, dialog) != dialog && !dialog.empty()) Reached::note("dialog", dialog);
  const auto see = [this](const std::string& kind, const std::string& name, bool is_so = true) {
    if (is_so && seen_.insert(kind + name).second) Reached::note(kind, name);
  };
  for (const auto& [dock, panel] : editor.settings.layout.open_tabs) see("panel", panel);
  see("sight", "the browser", editor.browser && editor.tab() == nullptr && editor.shown_project() == nullptr);
  see("sight", "a project's levels", editor.shown_project() != nullptr);
  const editor::Tab* tab = editor.tab();
  if (tab == nullptr) return;
  see("sight", "problems", !tab->review.problems.empty());
  see("sight", "a rule being typed", tab->rules.editor.has_focus() && !tab->document.level().rules.empty());
  see("sight", "a minimum", tab->solved() != nullptr);
  see("sight", "an analysis", editor.searches->analyzer.analysis().current() != nullptr);
  see("sight", "suggestions", editor.searches->suggester.advice() != nullptr);
  see("sight", "generated levels", !editor.searches->generation.levels().empty());
  see("sight", "an export", rig_.report()["export"].text() == "written");
  if (!tab->play) return;
  see("sight", "a win", tab->play->state().status() == GameStatus::won);
  see("sight", "a loss", tab->play->state().status() == GameStatus::lost);
  see("sight", "a branch", tab->play->recording().branches().size() > 1);
  see("sight", "a what-if", tab->play->timeline().is_what_if());
  see("sight", "the middle of a turn", tab->play->timeline().cursor().is_mid_turn());
  see("sight", "a breakpoint hit", tab->play->debugger().hit().has_value());
  see("sight", "a watch", !tab->play->debugger().watches().empty());
}

void Monkey::restart() {
  undo_.finish(rig_.editor());
  rig_.restart();
}

ImVec2 Monkey::anywhere() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return {between(0, size.x), between(0, size.y)};
}

/// Clicks there, or double-clicks, right-clicks or drags.
void Monkey::work(ImVec2 place) {
  const std::uint32_t way = random_.below(100);
  if (way < 88) rig_.click(place, way < 76 ? Button::left : Button::right);
  if (way < 10) rig_.click(place);
  if (way < 88) return;
  rig_.point(place);
  rig_.press(Button::left);
  for (int i = 0; i < 2; ++i) rig_.point(chance(15) ? anywhere() : place + ImVec2(between(-90, 90), between(-20, 20)));
  rig_.release(Button::left);
}

void Monkey::use_control() {
  const ImGuiWindow* popup = top_popup();
  const Value& controls = rig_.report()["controls"];
  std::map<std::string, std::vector<std::string>> families;
  for (const auto& [name, place] : controls.members()) {
    if (popup == nullptr || (popup->Rect().Contains(Rig::place_of(place)) && under_popups_[name] != place))
      families[family_of(name)].push_back(name);
  }
  if (families.empty()) return click_anywhere();
  std::vector<std::string> names;
  names.reserve(families.size());
  for (const auto& [family, members] : families) names.push_back(family);
  const std::string family = fresh_one(names);
  last_control_ = fresh_one(families[family]);
  Reached::note("control", last_control_);
  work(Rig::place_of(controls[last_control_]));
}

void Monkey::open_panel() {
  std::vector<std::string> tabs;
  for (const auto& [name, place] : rig_.report()["controls"].members()) {
    if (name.starts_with("panel:")) tabs.push_back(name);
  }
  if (!tabs.empty()) rig_.click(Rig::place_of(rig_.report()["controls"][fresh_one(tabs)]));
}

void Monkey::use_popup() {
  // Not every control has a name, and a popup is small enough to find the others by luck.
  if (chance(75)) return use_control();
  click_anywhere();
}

void Monkey::click_anywhere() {
  const ImGuiWindow* popup = top_popup();
  if (popup == nullptr || chance(15)) return work(anywhere());
  work(popup->Pos + ImVec2(between(0, popup->Size.x), between(0, popup->Size.y)));
}

void Monkey::use_board() {
  if (!rig_.editor().is_playing() && chance(45))
    run(chance(35) ? "tool.select" : "tool." + one_of(editor::all_tools(), random_).id);
  const editor::Tab* tab = rig_.editor().tab();
  if (tab == nullptr || !rig_.report()["board"].is_list()) return;
  const Level& level = tab->document.level();
  // Of a few cells, the fullest, since bare floor has little to inspect.
  const auto somewhere = [&](int tries) {
    Vec2 best;
    std::size_t most = 0;
    for (int i = 0; i < tries; ++i) {
      const Vec2 point{random_.fraction() * (level.size().width + 1) - 0.5,
                       random_.fraction() * (level.size().height + 1) - 0.5};
      std::size_t interest = 1;
      for (const Piece& piece : tab->document.pieces_at(editor::Pointer{point}.cell()))
        interest += layer_of(piece) == Layer::terrain ? 0U : 1U;
      if (std::exchange(most, std::max(most, interest)) < interest) best = point;
    }
    return rig_.place_of(best);
  };
  std::vector<ImVec2> path{somewhere(chance(60) ? 8 : 1)};
  while (chance(40)) path.push_back(chance(8) ? anywhere() : somewhere(chance(50) ? 8 : 1));
  const Button button = chance(78) ? Button::left : (chance(80) ? Button::right : Button::middle);
  const bool holds_keys = chance(15);
  if (holds_keys) rig_.hold(one_of(std::array{"Shift+", "Ctrl+", "Alt+", "Ctrl+Shift+", "Space"}, random_));
  rig_.point(path.front());
  rig_.press(button);
  for (std::size_t i = 1; i < path.size(); ++i) rig_.point(path[i]);
  if (chance(5)) run_command();
  rig_.release(button);
  if (holds_keys) rig_.hold("");
}

void Monkey::run_command() {
  std::vector<std::string> ids;
  for (const editor::Command& command : editor::all_commands()) {
    if (editor::is_enabled(command, rig_.editor())) ids.push_back(command.id);
  }
  const std::string id = fresh_one(ids);
  if (id != "file.quit" || chance(30)) run(id);
}

/// By a shortcut, or from the palette.
void Monkey::run(const std::string& command_id) {
  const editor::Settings& settings = rig_.editor().settings;
  const editor::Command& command = editor::find_command(command_id);
  const std::vector<std::string> chords = editor::shortcuts_of(command, settings);
  if (!chords.empty()) return rig_.key(one_of(chords, random_));
  const std::vector<std::string> palette = editor::shortcuts_of(editor::find_command("help.commands"), settings);
  if (palette.empty()) return;
  rig_.key(palette.front());
  rig_.type(command.title);
  rig_.key("Enter");
}

void Monkey::make_moves() {
  if (chance(10)) return run("hint.take");
  do {
    rig_.key(one_of(std::array{"Up", "Down", "Left", "Right", "Right", "Down", "E", "F", "Space"}, random_),
             chance(10));
  } while (chance(75));
}

void Monkey::switch_mode() {
  const bool was_playing = rig_.editor().is_playing();
  run(!was_playing && rig_.editor().tab()->solved() != nullptr && chance(30) ? "level.watch_solution" : "play.toggle");
  // The edits have left a level that cannot be played.
  if (!was_playing && !rig_.editor().is_playing() && chance(60)) drop_file();
}

std::string Monkey::words_for_field() {
  if (chance(8)) return any_name(random_);
  const auto& dialogs = rig_.editor().dialogs;
  if (const auto* request = dialogs.empty() ? nullptr : std::get_if<editor::FileRequest>(&dialogs.front())) {
    using Kind = editor::FileRequest::Kind;
    if ((request->kind == Kind::save_file || request->kind == Kind::new_folder) && chance(80)) return any_name(random_);
    std::vector<std::string> fitting = sample_inputs_;
    std::erase_if(fitting, [&](const std::string& toy) {
      return std::ranges::count(request->extensions, std::filesystem::path(toy).extension().string()) == 0;
    });
    if (request->kind == Kind::open_folder) return "~/pack";
    return "~/" + one_of(fitting.empty() || chance(15) ? sample_inputs_ : fitting, random_);
  }
  if (dialogs.empty() && rig_.editor().tab() != nullptr && rig_.editor().tab()->rules.editor.has_focus())
    return any_rule(random_);
  if (last_control_ == "filter" || last_control_ == "condition") return any_filter(random_);
  if (last_control_ == "generate.Place") return any_recipe(random_);
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool is_number = context.TempInputId == context.ActiveId || dialog_ == "Resize" || dialog_ == "Generate levels";
  return is_number || chance(15) ? any_number(random_) : any_name(random_);
}

void Monkey::fill_field() {
  if (chance(12)) {
    return rig_.key(one_of(std::array{"Backspace", "Delete", "Home", "Shift+Left", "Ctrl+V", "Ctrl+X", "Ctrl+Z", "Tab",
                                      "Up", "Down", "Enter"},
                           random_));
  }
  const auto is_in_rules = [this] {
    return rig_.editor().tab() != nullptr && rig_.editor().tab()->rules.editor.has_focus();
  };
  if (chance(is_in_rules() ? 20 : 75)) rig_.key("Ctrl+A");
  rig_.type(words_for_field());
  if (chance(dialog_.empty() || chance(50) ? 80 : 40)) rig_.key("Enter");
  // Enter does not leave the rules.
  if (is_in_rules() && chance(60)) rig_.key("Escape");
}

void Monkey::press_any_key() {
  const std::string key = chance(50)
                              ? std::string(1, static_cast<char>('A' + random_.below(26)))
                              : one_of(std::array{"Enter", "Escape", "Tab", "Space", "Delete", "Up", "Down", "Left",
                                                  "Right", "Home", "End", "PageDown", "F5", "F8", "1", "0"},
                                       random_);
  rig_.key(one_of(std::array{"", "", "", "Ctrl+", "Shift+", "Alt+", "Ctrl+Shift+"}, random_) + key, chance(10));
}

/// What follows is done with a button down.
void Monkey::press_and_forget() {
  const auto& controls = rig_.report()["controls"].members();
  rig_.point(controls.empty() || chance(40) ? anywhere() : Rig::place_of(one_of(controls, random_).value));
  rig_.press(one_of(std::array{Button::left, Button::left, Button::middle, Button::right}, random_));
  is_holding_ = true;
}

void Monkey::turn_wheel() {
  if (top_popup() == nullptr) rig_.point(anywhere());
  const float across = chance(15) ? between(-3, 3) : 0;
  rig_.wheel(across, chance(10) ? between(-40, 40) : between(-4, 6));
}

void Monkey::resize_window() {
  const std::uint32_t most = chance(30) ? 300 : 2400;
  rig_.resize({1 + static_cast<int>(random_.below(most)), 1 + static_cast<int>(random_.below(most))});
}

void Monkey::drop_file() { rig_.drop(fresh_one(sample_inputs_)); }

/// What the world outside the window does to an editor.
void Monkey::disturb() {
  const editor::Tab* tab = rig_.editor().tab();
  const std::uint32_t way = random_.below(10);
  if (way < 2) return rig_.lose_focus();
  if (way == 2) return rig_.close_window();
  if (way == 3) return restart();
  if (way < 6 || tab == nullptr || tab->path.empty()) {
    const Result<std::string> text = read_file(one_of(sample_inputs_, random_));
    return editor::Window::write_clipboard(text && text->starts_with('{') ? *text : any_name(random_));
  }
  const Result<std::string> other = read_file(one_of(sample_inputs_, random_));
  std::error_code error;
  const bool has_changed =
      other && way < 9 ? static_cast<bool>(write_file(tab->path, *other)) : std::filesystem::remove(tab->path, error);
  if (has_changed) Reached::note("file changed on disk", "");
}

}  // namespace gridwright::testing
