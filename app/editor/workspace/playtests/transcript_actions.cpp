#include "app/editor/workspace/playtests/transcript_actions.hpp"

#include <fmt/core.h>

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "app/editor/workspace/playtests/level_finder.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/transcript.hpp"

namespace gridwright::editor {
namespace {

void show_transcript(Workspace& workspace, Tab& tab, const Transcript& transcript) {
  Level level = tab.document.playable();
  const Result<State> start = to_state(level, workspace.catalog);
  level.seed = static_cast<std::uint32_t>(transcript.seed);
  Result<Recording> recording = start ? Recording::of(level, workspace.catalog) : start.error();
  if (!recording) return workspace.complain("The transcript's level cannot be played", recording.error());
  const bool is_older = fingerprint_of(*start) != transcript.fingerprint;
  recording->rename(0, is_older ? "old transcript" : "transcript");
  if (is_older) workspace.notify("This transcript is of an older version of the level. It is replayed on this one.");
  GameStatus status = recording->start().status();
  for (const std::string& name : transcript.actions) {
    const Result<Action> action = recording->start().actions().parse(name);
    if (!action || status != GameStatus::playing) {
      workspace.notify(fmt::format("The replay stops before action {} of {}: {}.", recording->branch(0).last_turn() + 1,
                                   transcript.actions.size(),
                                   action ? "the game has ended" : printable(action.error().message)));
      break;
    }
    status = recording->append(0, *action).status();
  }
  if (!is_older && status != transcript.result.status)
    workspace.notify(fmt::format("The transcript claims \"{}\", but the replay gives \"{}\".",
                                 status_name(transcript.result.status), status_name(status)));
  const Point end{0, recording->branch(0).last_turn()};
  show_on_timeline(workspace, tab, Timeline(*std::move(recording), end));
}

}  // namespace

bool is_transcript_file(const std::string& path) { return is_file_of_format(path, kTranscriptFormat); }

bool open_transcript(Workspace& workspace, const std::string& path) {
  const Result<Transcript> transcript = load_transcript(path);
  if (!transcript) {
    workspace.complain("Cannot open the transcript", transcript.error());
    return false;
  }
  const auto open = [&workspace, transcript = *transcript](const FoundLevel& found) {
    Tab* tab = found.level().show(workspace);
    if (tab == nullptr) return;
    ask_about_play(workspace, *tab, [&workspace, key = tab->key, transcript] {
      if (Tab* same = workspace.find_tab(key)) show_transcript(workspace, *same, transcript);
    });
  };
  const WantedLevel wanted{{transcript->fingerprint}, {transcript->level_name}, path};
  if (const std::optional<FoundLevel> found = find_level(workspace, wanted)) {
    open(*found);
    return true;
  }
  const std::string name = transcript->level_name.empty() ? "Its level" : '"' + printable(transcript->level_name) + '"';
  workspace.ask(
      Question{"Where is the transcript's level?",
               "A transcript holds only the actions. " + name + " is not open, beside the file, or in the campaign.",
               {{"Choose the level...",
                 [&workspace, wanted, open] { ask_for_level(workspace, "The transcript's level", wanted, open); }},
                {"Cancel"}}});
  return true;
}

}  // namespace gridwright::editor
