// The conformance games give the same states on every platform. scripts/test-windows names the replayer for Wine.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/level/to_state.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/offered_actions.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/replayers.hpp"

namespace gridwright::testing {
namespace {

using Words = std::vector<std::string>;

Words words_of(const std::string& line) {
  std::istringstream text(line);
  return {std::istream_iterator<std::string>(text), {}};
}

Words texts_of(const Value& list) {
  Words texts;
  for (const Value& each : list.items()) texts.push_back(each.text());
  return texts;
}

class SameStates : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const char* windows = std::getenv("GRIDWRIGHT_WINDOWS_REPLAYER")) {
      other_ = {"wine", windows};
    } else if (!std::filesystem::exists(built_path("npm/dist/gridwright.wasm"))) {
      ASSERT_EQ(std::getenv("CI"), nullptr) << "there is no WebAssembly build";
      GTEST_SKIP() << "there is no WebAssembly build";
    }
  }

  /// Looks at the state after every `stride` inputs, and at both ends.
  void add(const std::string& name, const Level& level, const Words& inputs, std::size_t stride = 1) {
    const State start = must(to_state(level, standard_catalog()));
    Words given{"?"};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Result<Action> action = start.actions().parse(inputs[i]);
      // A recording may press a key that its game does not have.
      if (inputs[i].starts_with(':') || (action && start.actions()[*action].is_offered)) given.push_back(inputs[i]);
      if ((i + 1) % stride == 0 || i + 1 == inputs.size()) given.emplace_back("?");
    }
    games_ += replayer_game(level, given);
    expected_.push_back({name, fingerprint_of(start), given.size()});
  }

  Words random_inputs(const Level& level, int count) {
    const State start = must(to_state(level, standard_catalog()));
    const std::span<const Action> offered = actions_on_offer(start);
    Words inputs;
    for (int i = 0; i < count; ++i) {
      const Action action = offered[random_.below(static_cast<std::uint32_t>(offered.size()))];
      const std::uint32_t luck = random_.below(30);
      inputs.emplace_back(luck == 0 ? ":restart" : luck < 4 ? ":undo" : start.actions()[action].name);
    }
    return inputs;
  }

  void compare() {
    std::istringstream native(run_replayer(native_replayer(), games_));
    std::istringstream other(run_replayer(other_, games_));
    ASSERT_THAT(expected_, ::testing::Not(::testing::IsEmpty()));
    for (const Expected& game : expected_) {
      std::string here;
      std::string there;
      std::getline(native, here);
      std::getline(other, there);
      const Words results = words_of(here);
      ASSERT_EQ(results.size(), game.inputs + 1) << game.name;
      EXPECT_EQ(results[0], game.fingerprint) << game.name;
      EXPECT_EQ(words_of(there), results) << game.name;
    }
  }

  /// Writing out a large board takes far longer than a step, so only a release looks at every state.
  const std::size_t large_stride = std::getenv("GRIDWRIGHT_EVERY_STATE") != nullptr ? 1 : 1000;

 private:
  struct Expected {
    std::string name;
    std::string fingerprint;
    std::size_t inputs;
  };

  Replayer other_ = web_replayer();
  std::string games_;
  std::vector<Expected> expected_;
  Mulberry32 random_{19};
};

TEST_F(SameStates, InTheRecordedGames) {
  for (const std::string file : {"turns-grid-universe.jsonl", "turns-spec.jsonl"}) {
    int line = 0;
    for (const Value& game : conformance_cases(file)) {
      Words inputs;
      for (const Value& turn : game["turns"].items()) inputs.push_back(turn["action"].text());
      add(file + ", line " + std::to_string(++line), must(level_from_value(game["level"])), inputs);
    }
  }
  compare();
}

TEST_F(SameStates, InThePuzzles) {
  for (const std::string file : {"solve.jsonl", "own-rules.jsonl"}) {
    int line = 0;
    for (const Value& puzzle : conformance_cases(file)) {
      const Level level = must(level_from_value(puzzle["level"]));
      add(file + ", line " + std::to_string(++line), level,
          puzzle["solution"].is_null() ? random_inputs(level, 20) : texts_of(puzzle["solution"]));
    }
  }
  compare();
}

TEST_F(SameStates, InRandomPlaysOfTheCampaignAndTheMechanics) {
  for (const char* folder : {"levels", "levels/pieces", "assets/mechanics"}) {
    std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(source_path(folder)), {}};
    std::ranges::sort(files);
    for (const std::filesystem::path& file : files) {
      if (file.extension() != ".json" || file.filename() == "pack.json") continue;
      const Level level = must(load_level(file.string()));
      add(file.filename().string(), level, random_inputs(level, 200), std::min<std::size_t>(large_stride, 10));
    }
  }
  compare();
}

TEST_F(SameStates, InPuzzleScriptsRecordedPlays) {
  const std::string path = shared_path("conformance/puzzlescript/plays.jsonl");
  if (path.empty()) GTEST_SKIP() << "there is no ../shared";
  for (const Value& play : parse_json_lines(must(read_file(path)))) {
    const puzzlescript::Game game = must(puzzlescript::read_game(play["source"].text(), standard_catalog()));
    const auto map =
        std::ranges::count(std::span(game.entries).first(static_cast<std::size_t>(play["level"].number())), false,
                           [](const puzzlescript::Entry& each) { return each.message.has_value(); });
    Words inputs = texts_of(play["inputs"]);
    for (std::string& input : inputs) {
      if (input == "tick" || input == "undo" || input == "restart") input.insert(0, ":");
    }
    add(play["name"].text(), game.levels.at(static_cast<std::size_t>(map)), inputs, large_stride);
  }
  compare();
}

TEST_F(SameStates, InTheSolutionsOfPuzzleScriptsDemos) {
  const std::string folder = shared_path("conformance/puzzlescript");
  if (folder.empty()) GTEST_SKIP() << "there is no ../shared";
  std::map<std::string, puzzlescript::Game> games;
  for (const Value& row : parse_json_lines(must(read_file(folder + "/minimums.jsonl")))) {
    const std::string& name = row["game"].text();
    if (!games.contains(name))
      games[name] = must(puzzlescript::read_game(must(read_file(folder + "/games/" + name)), standard_catalog()));
    const Level& level = games[name].levels.at(static_cast<std::size_t>(row["map"].number()));
    add(name + ", " + level.name, level,
        row["solution"].is_null() ? random_inputs(level, 20) : texts_of(row["solution"]), large_stride);
  }
  compare();
}

}  // namespace
}  // namespace gridwright::testing
