// The least that a game needs: it links gridwright::runtime, loads an export from memory, and plays each level.

#include <iostream>
#include <map>
#include <string>

#include "engine/formats/shipping.hpp"
#include "engine/play/reducer.hpp"

namespace {

using namespace gridwright;

/// A pack's file by its name. These were built into the program.
Result<std::string> pack_file(const std::string& name) {
  static const std::map<std::string, std::string> files{
#include "pack_files.inc"
  };
  if (!files.contains(name)) return Error{name, "", "not in this program"};
  return files.at(name);
}

/// A player would choose the actions. Here they are the solution that the export stored.
Result<PlayView> play_solution(const Level& level) {
  Result<Play> play = Reducer::init(level);
  if (!play) return play.error();
  for (const Action action : level.solution.value_or(std::vector<Action>{})) {
    if (std::optional<Play> next = Reducer::apply(*play, action)) *play = *next;
  }
  return Reducer::view(*play);
}

int fail(const Error& error) {
  std::cerr << error.text() << '\n';
  return 1;
}

}  // namespace

int main() {
  const Result<std::vector<Level>> pack = parse_pack(pack_file);
  if (!pack) return fail(pack.error());
  for (const Level& level : *pack) {
    const Result<PlayView> view = play_solution(level);
    if (!view) return fail(view.error());
    if (view->status != GameStatus::won) return fail({level.name, "", "it has no stored solution that wins"});
    std::cout << "Won in " << view->actions_used << " actions, with " << view->stars.value_or(0) << " stars.\n";
  }
}
