// A terminal game on gridwright::engine. It plays a pack that `gridwright export` wrote, and awards stars.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "engine/formats/shipping.hpp"
#include "engine/play/transcript.hpp"
#include "screen.hpp"

namespace tiny_game {
namespace {

using namespace gridwright;

constexpr const char* kHelp =
    "Type keys, then Enter: w a s d move, e picks up, f uses a key, . waits. Actions by name work too: up,right.\n"
    "Other words: undo, restart, next, quit, and save FILE, which writes a transcript of this play.\n";

/// Names such as "up,pick_up", or a run of keys such as "wwe".
Result<std::vector<Action>> read_actions(const std::string& line) {
  constexpr std::string_view kKeys = "wsadfe.";  // In the order of kActions.
  if (line.find_first_not_of(kKeys) != std::string::npos) return parse_actions(line);
  std::vector<Action> actions;
  for (const char key : line) actions.push_back(kActions.at(kKeys.find(key)));
  return actions;
}

/// One try at a level. Steps are pure, so undo only has to forget the last.
struct Attempt {
  const Level* level = nullptr;
  std::vector<Play> plays;  ///< From the start.
  std::vector<Action> actions{};

  PlayView view() const { return Reducer::view(plays.back()); }

  void act(Action action) {
    std::optional<Play> next = Reducer::apply(plays.back(), action);
    if (!next) return;
    plays.push_back(std::move(*next));
    actions.push_back(action);
  }

  void undo() {
    if (actions.empty()) return;
    plays.pop_back();
    actions.pop_back();
  }

  Result<Done> save(const std::string& path) const {
    const Result<Transcript> transcript = make_transcript(*level, level->seed, actions);
    if (!transcript) return transcript.error();
    return save_transcript(*transcript, path);
  }
};

void obey(const std::string& line, Attempt& attempt) {
  if (line == "undo") {
    attempt.undo();
  } else if (line == "restart") {
    while (!attempt.actions.empty()) attempt.undo();
  } else if (line.starts_with("save ")) {
    const Result<Done> saved = attempt.save(line.substr(5));
    std::cout << (saved ? "Saved." : saved.error().text()) << '\n';
    return;
  } else if (const Result<std::vector<Action>> actions = read_actions(line)) {
    for (const Action action : *actions) attempt.act(action);
  } else {
    std::cout << actions.error().text() << '\n' << kHelp;
    return;
  }
  std::cout << screen(attempt.plays.back());
  const PlayView view = attempt.view();
  if (view.status == GameStatus::lost) std::cout << "Lost. Type undo or restart.\n";
  if (view.status != GameStatus::won) return;
  std::cout << "Won in " << view.actions_used;
  // A level that is only known to be solvable has no minimum, and one with no known win has no stars either.
  if (view.stars) std::cout << ": " << std::string(static_cast<std::size_t>(*view.stars), '*');
  if (attempt.level->minimum) {
    std::cout << " (the minimum is " << *attempt.level->minimum << ')';
  } else if (attempt.level->solution) {
    std::cout << " (the best known is " << attempt.level->solution->size() << ')';
  }
  std::cout << ". Type next, or save FILE.\n";
}

/// Returns whether the player wants another level.
bool play_level(Attempt& attempt) {
  std::cout << screen(attempt.plays.back());
  for (std::string line; std::cout << "> " << std::flush && std::getline(std::cin, line) && line != "quit";) {
    if (line == "next") return true;
    obey(line, attempt);
  }
  return false;
}

Result<Done> play_pack(const std::string& folder) {
  const Result<std::vector<Level>> pack = load_pack(folder);
  if (!pack) return pack.error();
  std::cout << kHelp;
  int stars = 0;
  for (const Level& level : *pack) {
    Result<Play> start = Reducer::init(level);
    if (!start) return start.error().in_file(folder + ": " + level.name);
    std::cout << "\n== " << plain(level.name) << " ==\n" << plain(level.message) << '\n';
    Attempt attempt{&level, {*std::move(start)}};
    const bool goes_on = play_level(attempt);
    stars += attempt.view().stars.value_or(0);
    if (!goes_on) break;
  }
  const auto rated = std::ranges::count_if(*pack, [](const Level& level) { return level.stars.has_value(); });
  std::cout << "\nStars: " << stars << " of " << 3 * rated << '\n';
  return Done{};
}

}  // namespace
}  // namespace tiny_game

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] == '-') {
    std::cerr << "usage: tiny_game PACK\nMake a pack with: gridwright export LEVELS -o PACK/\n";
    return 2;
  }
  const auto played = tiny_game::play_pack(argv[1]);
  if (!played) std::cerr << played.error().text() << '\n';
  return played ? 0 : 2;
}
