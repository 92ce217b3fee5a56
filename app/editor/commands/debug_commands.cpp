#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

PlaySession& play_of(const Editor& editor) { return *editor.tab()->play; }

bool can_go(const Editor& editor, Heading heading) {
  const Timeline& timeline = play_of(editor).timeline();
  if (heading == Heading::forwards) return !timeline.is_at_end();
  return timeline.cursor().turn > 0 || timeline.next_system() > 0;
}

bool has_turns(const Editor& editor) { return play_of(editor).timeline().last_turn() > 0; }

bool has_parked_play(const Editor& editor) { return editor.tab()->parked.session != nullptr; }

Command on_play(const std::string& id, std::string title, std::vector<std::string> keys,
                std::function<void(Editor&)> run, std::function<bool(const Editor&)> enabled = {}) {
  return {"debug." + id,  "Debug",        std::move(title),  std::move(keys),
          Scope::playing, std::move(run), std::move(enabled)};
}

/// It opens the debugger first.
Command debugging(const std::string& id, std::string title, std::vector<std::string> keys,
                  std::function<void(Editor&)> run, std::function<bool(const Editor&)> enabled = {}) {
  const auto open_and_run = [run = std::move(run)](Editor& editor) {
    play_of(editor).set_debugging(true);
    run(editor);
  };
  return on_play(id, std::move(title), std::move(keys), open_and_run, std::move(enabled));
}

bool shows_debugger(const Editor& editor) { return editor.is_playing() && play_of(editor).is_debugging(); }

void toggle_debugger(Editor& editor) {
  const bool opens = !shows_debugger(editor);
  if (!editor.is_playing() && !editor.start_play()) return;
  play_of(editor).set_debugging(opens);
  editor.tab()->rules.editor.set_focus(false);
  if (opens) editor.panels_hidden = false;
  if (!opens) editor.panel_to_show.clear();
}

Command first_of_group(Command command) {
  command.starts_group = true;
  return command;
}

Command stepping(Heading heading, Stride stride, const std::string& unit, std::vector<std::string> keys) {
  const bool forwards = heading == Heading::forwards;
  Command command = debugging(
      (forwards ? "next_" : "previous_") + unit, (forwards ? "Forwards a " : "Back a ") + unit, std::move(keys),
      [heading, stride](Editor& editor) {
        play_of(editor).debugger().step(heading, stride);
        if (stride != Stride::turn) editor.panel_to_show = "Lifecycle";
      },
      [heading, stride](const Editor& editor) {
        const bool needs_rules = stride == Stride::rule || stride == Stride::match;
        return can_go(editor, heading) && (!needs_rules || play_of(editor).start().setup().program != nullptr);
      });
  command.repeats = true;
  return command;
}

Command running(Heading heading, const std::string& id, std::string title, std::string key) {
  const auto run = [heading](Editor& editor) { play_of(editor).debugger().start_run(heading); };
  return debugging(id, std::move(title), {std::move(key)}, run,
                   [heading](const Editor& editor) { return can_go(editor, heading); });
}

void toggle_playback(Editor& editor) {
  PlaySession& play = play_of(editor);
  if (play.timeline().is_at_end()) play.go_to({play.timeline().cursor().branch, 0});
  play.debugger().set_playing(!play.is_playing_back());
}

Command speeding(const std::string& id, std::string title, std::string key, double factor) {
  return debugging(id, std::move(title), {std::move(key)}, [factor](Editor& editor) {
    Debugger& debugger = play_of(editor).debugger();
    debugger.set_turns_per_second(std::clamp(debugger.turns_per_second() * factor, 0.5, 1024.0));
  });
}

void go_to_end(Editor& editor) {
  PlaySession& play = play_of(editor);
  play.go_to({play.timeline().cursor().branch, play.timeline().last_turn()});
}

/// Asks for a name, and hands it over if the tab is still being played.
void ask_name(Editor& editor, std::string title, std::string name,
              const std::function<void(Timeline&, const std::string&)>& use) {
  editor.ask(Prompt{std::move(title), "Name", std::move(name),
                    [&editor, key = editor.tab()->key, use](const std::string& typed) -> std::optional<std::string> {
                      if (trim(typed).empty()) return "It needs a name.";
                      if (const Tab* tab = editor.find_tab(key); tab != nullptr && tab->play)
                        use(tab->play->timeline(), std::string(trim(typed)));
                      return std::nullopt;
                    }});
}

void add_bookmark(Editor& editor) {
  const Point point = play_of(editor).timeline().cursor();
  ask_name(editor, "Bookmark this moment", "turn " + std::to_string(point.turn),
           [point](Timeline& timeline, const std::string& name) {
             timeline.bookmarks().push_back({name, point});
           });
}

void rename_branch(Editor& editor) {
  const std::size_t branch = play_of(editor).timeline().cursor().branch;
  ask_name(editor, "Rename the branch", play_of(editor).recording().branch(branch).name,
           [branch](Timeline& timeline, const std::string& name) { timeline.rename(branch, name); });
}

void ask_why(Editor& editor) {
  play_of(editor).asked.reset();
  play_of(editor).why_not_cell.reset();
  editor.panel_to_show = "Why";
}

void toggle_comparing(Editor& editor) {
  PlaySession& play = play_of(editor);
  play.compared = play.compared ? std::nullopt : std::optional(play.timeline().cursor());
  if (play.compared) editor.panel_to_show = "Compare";
}

void resume(Editor& editor) {
  const Point left_at = editor.tab()->parked.session->timeline().cursor();
  const bool was_edited = editor.tab()->parked.session->level_revision() != editor.tab()->document.revision();
  if (!editor.start_play()) return;
  PlaySession& play = play_of(editor);
  play.set_debugging(true);
  play.go_to(was_edited ? play.first_difference().value_or(left_at) : left_at);
}

void forget_play(Editor& editor) {
  editor.ask(Question{"Forget the play?",
                      "Its branches, bookmarks, breakpoints and watches will go. The level stays as it is.",
                      {{"Forget",
                        [&editor, key = editor.tab()->key] {
                          Tab* tab = editor.find_tab(key);
                          if (tab == nullptr) return;
                          const bool was_debugging = tab->play && tab->play->is_debugging();
                          const bool was_playing = std::exchange(tab->play, nullptr) != nullptr;
                          tab->parked = {};
                          if (was_playing && tab == editor.tab() && editor.start_play())
                            tab->play->set_debugging(was_debugging);
                        }},
                       {"Cancel"}}});
}

}  // namespace

void add_debug_commands(Commands& commands) {
  Command compare = debugging("compare", "Compare with this moment", {"C"}, toggle_comparing);
  compare.checked = [](const Editor& editor) { return play_of(editor).compared.has_value(); };
  commands.insert(
      commands.end(),
      {
          {"debug.toggle", "Debug", "Debugger", {"F3"}, Scope::level, toggle_debugger, {}, shows_debugger},
          first_of_group(debugging("playback", "Play or pause the recording", {"K"}, toggle_playback, has_turns)),
          speeding("faster", "Faster", "L", 2),
          speeding("slower", "Slower", "J", 0.5),
          debugging("start", "Go to the start", {"Ctrl+Home"}, [](Editor& editor) { play_of(editor).go_to_start(); }),
          debugging("end", "Go to the end of the branch", {"End"}, go_to_end,
                    [](const Editor& editor) { return can_go(editor, Heading::forwards); }),
          first_of_group(stepping(Heading::forwards, Stride::turn, "turn", {"F9", "]"})),
          stepping(Heading::backwards, Stride::turn, "turn", {"Shift+F9", "["}),
          stepping(Heading::forwards, Stride::submove, "submove", {"F10", "Shift+]"}),
          stepping(Heading::backwards, Stride::submove, "submove", {"Shift+F10", "Shift+["}),
          stepping(Heading::forwards, Stride::wave, "wave", {"F12", "Alt+]"}),
          stepping(Heading::backwards, Stride::wave, "wave", {"Shift+F12", "Alt+["}),
          stepping(Heading::forwards, Stride::system, "system", {"F11", "Ctrl+]"}),
          stepping(Heading::backwards, Stride::system, "system", {"Shift+F11", "Ctrl+["}),
          stepping(Heading::forwards, Stride::rule, "rule", {"Shift+PageDown"}),
          stepping(Heading::backwards, Stride::rule, "rule", {"Shift+PageUp"}),
          stepping(Heading::forwards, Stride::match, "match", {"PageDown"}),
          stepping(Heading::backwards, Stride::match, "match", {"PageUp"}),
          running(Heading::forwards, "run", "Run to the next breakpoint", "F8"),
          running(Heading::backwards, "run_back", "Run back to the last breakpoint", "Shift+F8"),
          first_of_group(debugging("why", "Explain this turn", {"Y"}, ask_why)),
          debugging("causes", "Show what set off what", {"Alt+Y"},
                    [](Editor& editor) { editor.panel_to_show = "Causes"; }),
          compare,
          debugging("bookmark", "Bookmark this moment...", {"B"}, add_bookmark),
          debugging("rename_branch", "Rename the branch...", {"F2"}, rename_branch),
          first_of_group(on_play("to_level", "New level from this state", {"Ctrl+Shift+N"}, open_state_as_level)),
          on_play("save_play", "Save the play...", {"Ctrl+Alt+S"}, save_play_as),
          on_play("save_transcript", "Save a transcript...", {}, save_transcript_as,
                  [](const Editor& editor) { return !play_of(editor).timeline().is_what_if(); }),
          on_play("export_gif", "Export a GIF...", {"Ctrl+Alt+G"}, export_gif,
                  [](const Editor& editor) { return has_turns(editor) && !editor.exporter.is_busy(); }),
          first_of_group({"debug.resume",
                          "Debug",
                          "Return to the last play",
                          {"Shift+F5"},
                          Scope::editing,
                          resume,
                          has_parked_play}),
          {"debug.forget",
           "Debug",
           "Forget the play...",
           {},
           Scope::level,
           forget_play,
           [](const Editor& editor) { return editor.is_playing() || has_parked_play(editor); }},
          {"debug.animate",
           "Debug",
           "Gliding and effects",
           {},
           Scope::always,
           [](Editor& editor) { editor.settings.animate ^= true; },
           {},
           [](const Editor& editor) { return editor.settings.animate; }},
      });
}

}  // namespace gridwright::editor
