// Plays games through the C interface. It is built for Linux and for Windows; replayer.js does the same in WebAssembly.
//
// The file has two lines for each game: its level, and its inputs. For each game this prints a line with the level's
// fingerprint, whether each input changed the play, and a digest of the state for each "?".
// With a second argument it prints only the seconds that the inputs took.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "gridwright.h"

namespace {

constexpr int kUndo = -2;
constexpr int kRestart = -3;
constexpr int kLook = -4;

[[noreturn]] void fail() {
  std::fprintf(stderr, "%s\n", gridwright_error());
  std::exit(1);
}

int checked(int result) { return result >= 0 ? result : (fail(), 0); }
const char* checked(const char* text) { return text != nullptr ? text : (fail(), ""); }

unsigned digest(std::string_view text) {
  unsigned hash = 0x811C9DC5U;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193U;
  return hash;
}

std::vector<int> inputs_of(int play, const std::string& line) {
  std::map<std::string, int> known{{":tick", GRIDWRIGHT_TICK}, {":undo", kUndo}, {":restart", kRestart}, {"?", kLook}};
  for (int action = 0; action < checked(gridwright_action_count(play)); ++action)
    known[checked(gridwright_action_text(play, action, GRIDWRIGHT_ACTION_NAME))] = action;
  std::vector<int> inputs;
  std::istringstream words(line);
  for (std::string word; words >> word;) inputs.push_back(known.at(word));
  return inputs;
}

unsigned give(int play, int input) {
  if (input == kLook) return digest(checked(gridwright_play_text(play, GRIDWRIGHT_PLAY_STATE)));
  if (input == kUndo) return static_cast<unsigned>(checked(gridwright_undo(play)));
  return static_cast<unsigned>(checked(input == kRestart ? gridwright_restart(play) : gridwright_step(play, input)));
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) return 2;
  std::ifstream file(arguments[1], std::ios::binary);
  std::chrono::duration<double> taken{};
  for (std::string level, line; std::getline(file, level) && std::getline(file, line);) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(level.data());
    const int game = checked(gridwright_game_open("level.json", bytes, static_cast<int>(level.size())));
    const int play = checked(gridwright_play_open(game, 0));
    const std::vector<int> inputs = inputs_of(play, line);
    std::vector<unsigned> results;
    results.reserve(inputs.size());
    const auto start = std::chrono::steady_clock::now();
    for (const int input : inputs) results.push_back(give(play, input));
    taken += std::chrono::steady_clock::now() - start;
    if (count == 2) {
      std::printf("%s", checked(gridwright_level_text(game, 0, GRIDWRIGHT_LEVEL_FINGERPRINT)));
      for (const unsigned result : results) std::printf(" %x", result);
      std::printf("\n");
    }
    checked(gridwright_game_close(game));
  }
  if (count > 2) std::printf("%f\n", taken.count());
}
