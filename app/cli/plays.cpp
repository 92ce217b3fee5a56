#include "app/cli/plays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/why.hpp"
#include "engine/level/project.hpp"

namespace gridwright::cli {
namespace {

/// One warning, for the last turn of the cursor's branch that was taken back.
void warn_of_faults(const Timeline& timeline, const Input& input, Console& console) {
  const Recording& recording = timeline.recording();
  const std::size_t branch = timeline.cursor().branch;
  const std::optional<int> turn = recording.last_marked(branch, timeline.last_turn(), Mark::fault);
  if (!turn) return;
  int earlier = 0;
  for (std::optional<int> last = turn; (last = recording.last_marked(branch, *last - 1, Mark::fault));) ++earlier;
  console.warn(input.locate(
      {"", "",
       fmt::format("turn {}: {}{}", *turn,
                   with_written_lines(input.level, Replay(recording, branch, *turn).record().fault_text()),
                   earlier > 0 ? fmt::format(" ({} taken back too)", counted(earlier, "earlier turn")) : "")}));
}

void warn_of_caps(const Timeline& timeline, const Input& input, Console& console) {
  const std::size_t branch = timeline.cursor().branch;
  const std::optional<int> turn = timeline.recording().last_marked(branch, timeline.last_turn(), Mark::cap);
  if (!turn) return;
  const Replay replay(timeline.recording(), branch, *turn);
  console.warn(input.locate(
      {"", "",
       fmt::format("turn {}: {}", *turn, with_written_lines(input.level, cap_text(replay.state(), replay.record())))}));
}

}  // namespace

std::vector<Option> PlayArguments::options(std::vector<Option> others) {
  others.insert(
      others.begin(),
      {{"--actions LIST", &actions,
        "What to play, such as up,right,pick_up. In a saved play they go on from its cursor"},
       seed_option(seed),
       {"--branch N", &branch, "A saved play's branch, from 0, with the cursor at its end (default: the cursor's)"}});
  std::vector<Option> all = LevelArguments::options(std::move(others));
  all.front().help += ", or saved plays";
  return all;
}

std::vector<PlayInput> PlayArguments::load_plays(Console& console) const {
  std::vector<PlayInput> plays;

  for (const std::string& file : files) {
    if (console.must_stop()) return {};
    if (DebugSetup setup; !is_play_file(file)) {
      LevelArguments one = *this;
      one.files = {file};
      for (Input& input : one.load(console)) plays.push_back({std::move(input)});
    } else if (Result<Timeline> saved = load_play(file, console.catalog(), &setup)) {
      Input input{file, 0, saved->recording().level()};
      plays.push_back({std::move(input), *std::move(saved), std::move(setup)});
    } else {
      console.fail(saved.error());
    }
  }
  for (PlayInput& play : plays) {
    if (play.saved && !seed.empty())
      console.fail({"--seed", "", "a saved play keeps the seed that it was played with"});
    if (play.saved ? !seed.empty() : !set_seed(play.input, seed, console)) return {};
  }
  const bool has_own_rules =
      std::ranges::any_of(plays, [](const PlayInput& play) { return !play.input.level.rules.empty(); });
  if (!plays.empty() && !check_actions(actions, has_own_rules, console)) plays.clear();
  return plays;
}

std::optional<Timeline> PlayArguments::open(PlayInput& play, Console& console) const {
  std::optional<Timeline> timeline = std::move(play.saved);
  if (!timeline) {
    Result<Recording> recording = Recording::of(play.input.level, console.catalog());
    report_problems(play.input, static_cast<bool>(recording), console);
    if (!recording) return std::nullopt;
    timeline.emplace(*std::move(recording));
  }
  if (branch) {
    const auto last = std::ssize(timeline->recording().branches()) - 1;
    if (*branch > last) {
      console.fail(play.input.locate({"", "", fmt::format("--branch must be from 0 to {}, not {}", last, *branch)}));
      return std::nullopt;
    }
    timeline->go_to({static_cast<std::size_t>(*branch), std::numeric_limits<int>::max()});
  }
  const auto added = actions_of(actions, timeline->state().actions(), console);
  if (!added) return std::nullopt;
  for (const Action action : *added) {
    if (console.must_stop()) return std::nullopt;
    timeline->act(action);
  }
  warn_of_faults(*timeline, play.input, console);
  warn_of_caps(*timeline, play.input, console);
  return timeline;
}

}  // namespace gridwright::cli
