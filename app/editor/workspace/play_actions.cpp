#include "app/editor/workspace/play_actions.hpp"

#include <fmt/core.h>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/play_gif.hpp"
#include "engine/debug/rerun.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/play/transcript.hpp"

namespace gridwright::editor {
namespace {

std::string file_name(const std::string& path) { return fs::path(path).filename().string(); }

std::optional<ReplayCheck> replay_on(const Level& level, const Recording& recording, std::size_t branch) {
  const Result<Rerun> result = rerun(recording, level, branch);
  if (!result) return std::nullopt;
  ReplayCheck check = ending_of(result->recording, branch);
  check.first_difference = result->first_difference;
  return check;
}

/// Asks for a path, and calls `write` if the tab still has a play by then.
void ask_where(Workspace& workspace, const Tab& tab, const std::string& title, const std::string& suffix,
               const std::string& extension,
               const std::function<void(Workspace&, PlaySession&, const std::string&)>& write) {
  workspace.ask(FileRequest{title,
                            FileRequest::Kind::save_file,
                            {extension},
                            working_folder(workspace),
                            safe_file_stem(tab.title()) + suffix + extension,
                            [&workspace, key = tab.key, write](const std::string& path) {
                              const Tab* same = workspace.find_tab(key);
                              if (same != nullptr && same->session() != nullptr)
                                write(workspace, *same->session(), path);
                            }});
}

/// The tab of a level that a play replaced would find a file that it cannot read.
Result<Done> check_no_level_is_at(Workspace& workspace, const std::string& path) {
  const auto is_there = [&](const auto& tab) {
    std::error_code error;
    return fs::equivalent(tab->path, path, error);
  };
  if (std::ranges::any_of(workspace.tabs(), is_there)) return Error{path, "", "that is the file of an open level"};
  return Done{};
}

Result<Done> save_up_to_cursor(const Timeline& timeline, const std::string& path) {
  if (timeline.is_what_if()) return Error{path, "", "a play with what-if edits cannot be replayed on its level"};
  const Recording& recording = timeline.recording();
  const Result<Transcript> transcript = make_transcript(recording.level(), recording.level().seed,
                                                        recording.actions_to(timeline.cursor()), recording.catalog());
  return transcript ? save_transcript(*transcript, path) : transcript.error();
}

void write_transcript(Workspace& workspace, PlaySession& play, const std::string& path) {
  Result<Done> saved = check_no_level_is_at(workspace, path);
  if (saved) saved = save_up_to_cursor(play.timeline(), path);
  saved ? workspace.notify("Saved " + file_name(path))
        : workspace.complain("The transcript was not saved", saved.error());
}

void write_session(Workspace& workspace, PlaySession& play, const std::string& path,
                   const std::function<void()>& then) {
  if (const Result<Done> free = check_no_level_is_at(workspace, path); !free)
    return workspace.complain("The play was not saved", free.error());
  if (const Result<Done> saved = save_play(play.timeline(), path, play.debugger().setup()); !saved)
    return workspace.complain("The play was not saved", saved.error());
  play.mark_saved();
  workspace.settings.remember_file(path);
  workspace.notify("Saved " + file_name(path));
  if (then) then();
}

void write_gif(Workspace& workspace, PlaySession& play, const std::string& path) {
  const Point cursor = play.timeline().cursor();
  GifOptions options{.branch = cursor.branch,
                     .turns_per_second = play.debugger().turns_per_second(),
                     .animated = workspace.settings.animate};
  if (const int last = play.timeline().last_turn(); last > kMostGifTurns) {
    options.first_turn = std::min(cursor.turn, last - kMostGifTurns);
    options.last_turn = options.first_turn + kMostGifTurns;
    workspace.notify(
        fmt::format("A GIF holds {} turns at most, so this one starts at turn {}.", kMostGifTurns, options.first_turn));
  }
  const auto tell = [&workspace, path](const Result<Done>& saved) {
    saved ? workspace.notify("Saved " + file_name(path)) : workspace.complain("The GIF was not saved", saved.error());
  };
  auto job = [tell, path, options, recording = play.recording(), map = workspace.textures.map(),
              style = workspace.textures.painter().style()](SearchMonitor& monitor) mutable {
    options.progress = [&monitor](double done) {
      monitor.depth = static_cast<int>(done * 100);
      return !monitor.cancel;
    };
    Painter painter(map, style);
    return [tell, saved = save_gif(recording, painter, path, options)] { tell(saved); };
  };
  workspace.exporter.start(std::move(job), [tell, path] { tell(Error{path, "", "out of memory"}); });
}

}  // namespace

void stop_play(Tab& tab) {
  if (!tab.play) return;
  tab.play->debugger().set_playing(false);
  tab.play->debugger().animation().clear();
  tab.parked = {std::move(tab.play)};
}

ReplayCheck ending_of(const Recording& recording, std::size_t branch) {
  const int last = recording.branch(branch).last_turn();
  const GameStatus status = recording.state_at({branch, last}).status();
  if (status == GameStatus::playing) return {{}, status, last};
  const Mark mark = status == GameStatus::won ? Mark::win : Mark::loss;
  return {{}, status, recording.last_marked(branch, last, mark).value_or(last)};
}

void check_parked_play(Workspace& workspace) {
  Tab& tab = *workspace.tab();
  ParkedPlay& parked = tab.parked;
  const std::uint64_t revision = tab.document.revision();
  // A replay cannot be cut short, so edits made meanwhile wait for it, and are then taken all at once.
  if (!parked.session || parked.checked_revision == revision || workspace.replayer.is_busy()) return;
  if (revision == parked.session->level_revision() || parked.session->timeline().last_turn() == 0) {
    parked.check.reset();
    parked.checked_revision = revision;
    return;
  }
  if (!parked.recording) parked.recording = std::make_shared<const Recording>(parked.session->recording());
  const auto take = [&workspace, key = tab.key, revision,
                     recording = parked.recording](std::optional<ReplayCheck> check) {
    Tab* edited = workspace.find_tab(key);
    if (edited == nullptr || edited->parked.recording != recording) return;
    edited->parked.check = check;
    edited->parked.checked_revision = revision;
  };
  auto job = [take, level = tab.document.playable(), recording = parked.recording,
              branch = parked.session->timeline().cursor().branch](SearchMonitor& /*monitor*/) {
    return [take, check = replay_on(level, *recording, branch)] { take(check); };
  };
  workspace.replayer.start(std::move(job), [&workspace, key = tab.key, revision] {
    Tab* edited = workspace.find_tab(key);
    if (edited == nullptr) return;
    edited->parked.check.reset();
    edited->parked.checked_revision = revision;
  });
}

bool open_play(Workspace& workspace, const std::string& path) {
  DebugSetup setup;
  Result<Timeline> timeline = load_play(path, workspace.catalog, &setup);
  if (!timeline) {
    workspace.complain("Cannot open the play", timeline.error());
    return false;
  }
  Tab& tab = workspace.add_tab(timeline->recording().level());
  tab.source = path;
  tab.play = std::make_unique<PlaySession>(*std::move(timeline), tab.document.revision());
  tab.play->debugger().restore(setup);
  tab.play->set_debugging(true);
  tab.play->mark_saved();
  return true;
}

void save_play_of(Workspace& workspace, const Tab& tab, const std::function<void()>& then) {
  ask_where(
      workspace, tab, "Save the play", ".play", ".json",
      [then](Workspace& same, PlaySession& play, const std::string& path) { write_session(same, play, path, then); });
}

void ask_about_play(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  if (!tab.has_unsaved_play()) return then();
  workspace.show(&tab);
  const auto save_first = [&workspace, key = tab.key, then] {
    if (const Tab* same = workspace.find_tab(key)) save_play_of(workspace, *same, then);
  };
  workspace.ask(Question{"Unsaved play",
                         "The play of " + tab.title() + " has bookmarks or branches. Save it, to open it again later?",
                         {{"Save the play...", save_first}, {"Discard", then}, {"Cancel"}}});
}

void show_on_timeline(Workspace& workspace, Tab& tab, Timeline timeline) {
  workspace.show(&tab);
  workspace.toolbox.cancel();
  auto play = std::make_unique<PlaySession>(std::move(timeline), tab.document.revision());
  // They name entities, which are the same only in the same level.
  if (PlaySession* last = tab.session(); last != nullptr && last->level_revision() == play->level_revision())
    play->debugger().restore(last->debugger().setup());
  tab.parked = {};
  tab.play = std::move(play);
  tab.rules.editor.set_focus(false);
  tab.rules.breakpoints.follow(tab.document.level().rules);
  tab.rules.breakpoints.give(*tab.play);
  tab.play->set_debugging(true);
  tab.play->is_clock_paused = true;
  tab.play->mark_saved();
}

void save_play_as(Workspace& workspace) { save_play_of(workspace, *workspace.tab(), {}); }

void save_transcript_as(Workspace& workspace) {
  ask_where(workspace, *workspace.tab(), "Save a transcript up to this turn", ".transcript", ".json", write_transcript);
}

void export_gif(Workspace& workspace) {
  ask_where(workspace, *workspace.tab(), "Export this branch as a GIF", "", ".gif", write_gif);
}

void open_state_as_level(Workspace& workspace) {
  const Timeline& timeline = workspace.tab()->play->timeline();
  Level level = standalone(with_project_art(timeline.to_level()));
  level.name = fmt::format("{} at turn {}", workspace.tab()->title(), timeline.cursor().turn);
  // It is in no file yet, so closing it must ask.
  workspace.add_tab(std::move(level)).saved_revision = 0;
}

std::string point_text(const Recording& recording, Point point) {
  std::string words = "turn " + std::to_string(point.turn);
  if (point.is_mid_turn()) words += ", after " + counted(static_cast<long long>(point.systems), "system");
  if (recording.branches().size() > 1) words += " of " + printable(recording.branch(point.branch).name);
  return words;
}

}  // namespace gridwright::editor
