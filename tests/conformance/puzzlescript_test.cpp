// Plays and minimums that the original engine recorded. They are other people's games, so they are read in place.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/base/json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/language/chance.hpp"
#include "engine/language/piece_index.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/solver/best_first.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kFolder = "conformance/puzzlescript/";

std::vector<Value> recorded(const std::string& name) {
  const std::string path = shared_path(kFolder + name);
  return path.empty() ? std::vector<Value>() : parse_json_lines(must(read_file(path)));
}

Value board_of(const State& state) {
  const Size size = state.world().size();
  Value::List cells;
  for (unsigned number = 0; number < size.area(); ++number) {
    std::vector<std::string> names;
    for (const Entity entity : state.entities_at(size.cell(number)))
      names.push_back(state.origin(entity).prefab.text());
    std::ranges::sort(names);
    cells.push_back(Value::list(Value::List(names.begin(), names.end())));
  }
  return Value::list(std::move(cells));
}

/// The recordings go on after the last win, with none judged.
State never_won_again(const State& won) {
  const auto setup = std::make_shared<Setup>(won.setup());
  const auto program = std::make_shared<language::Program>(*setup->program);
  program->wins.clear();
  for (language::Rule& rule : program->rules) rule.commands.win = false;
  setup->program = program;
  std::vector<int> kinds;
  for (const auto& layer : setup->slot_rules->outline->layers)
    std::ranges::transform(layer.occupants, std::back_inserter(kinds), language::kind_of);
  setup->slot_rules = language::lay_out_slots(language::outline_slots(program, kinds), won.world().size(),
                                              std::vector<int>(program->vocabulary.kinds.size() + 1));
  State state(won.world(), setup, won.lifecycle());
  state.past = won.past;
  state.world().track(std::make_unique<language::PieceIndex>(state));
  state.world().update<Game>(State::kGameEntity, [](Game& game) { game.status = GameStatus::playing; });
  return state;
}

class RecordedPlay {
 public:
  explicit RecordedPlay(const Value& play)
      : game_(must(puzzlescript::read_game(play["source"].text(), standard_catalog()))),
        entry_(static_cast<std::size_t>(play["level"].number())),
        seed_(play["seed"].text()),
        state_(load()) {
    go_on_if_won();
  }

  void press(const std::string& input) {
    ++inputs_;
    const StepOutcome outcome = step(state_, must(state_.actions().parse(input == "tick" ? "wait" : input)));
    EXPECT_TRUE(!outcome.failed() || outcome.is_cancelled) << outcome.fault;
    go_on_if_won();
  }

  const State& state() const { return state_; }
  Value::List wins;

 private:
  State load() const {
    const auto maps = std::ranges::count(std::span(game_.entries).first(entry_), false,
                                         [](const puzzlescript::Entry& entry) { return entry.message.has_value(); });
    Level level = game_.levels.at(static_cast<std::size_t>(maps));
    level.seed_text = seed_;
    State state = must(to_state(level, standard_catalog()));
    if (state.setup().slot_rules == nullptr) throw std::runtime_error("its pieces are not kept in slots");
    return state;
  }

  void go_on_if_won() {
    while (state_.status() == GameStatus::won) {
      wins.emplace_back(inputs_);
      const bool has_map = ++entry_ < game_.entries.size() && !game_.entries[entry_].message;
      state_ = has_map ? load() : never_won_again(state_);
    }
  }

  puzzlescript::Game game_;
  std::size_t entry_;
  std::string seed_;
  State state_;
  int inputs_ = 0;
};

void check_play(const Value& play) {
  RecordedPlay played(play);
  for (const Value& input : play["inputs"].items()) played.press(input.text());
  EXPECT_TRUE(board_of(played.state()) == play["expect"]["cells"]);
  EXPECT_EQ(to_json(Value::list(played.wins)), to_json(play["wins_after"]));
  const auto* draws = played.state().world().try_get<language::Draws>(State::kGameEntity);
  if (played.wins.empty() && !play["seed"].is_null()) {
    EXPECT_EQ(draws != nullptr ? draws->count : 0, play["random_draws"].integer());
  }
}

TEST(PuzzleScriptConformance, RecordedPlaysGiveTheRecordedBoards) {
  const std::vector<Value> plays = recorded("plays.jsonl");
  if (plays.empty()) GTEST_SKIP() << "there is no ../shared";
  for (const Value& play : plays) {
    SCOPED_TRACE("play " + to_json(play["id"]) + ", " + play["name"].text());
    EXPECT_NO_THROW(check_play(play));
  }
}

template <class Check>
void each_searched_level(Check check) {
  const std::vector<Value> rows = recorded("minimums.jsonl");
  if (rows.empty()) GTEST_SKIP() << "there is no ../shared";
  std::map<std::string, puzzlescript::Game> games;
  for (const Value& row : rows) {
    const std::string& name = row["game"].text();
    SCOPED_TRACE(name + ", map " + to_json(row["map"]));
    if (!games.contains(name)) {
      games[name] =
          must(puzzlescript::read_game(must(read_file(shared_path(kFolder + ("games/" + name)))), standard_catalog()));
    }
    check(row,
          must(to_state(games[name].levels.at(static_cast<std::size_t>(row["map"].number())), standard_catalog())));
  }
}

TEST(PuzzleScriptConformance, MinimumsAreTheRecordedOnes) {
  each_searched_level([](const Value& row, const State& start) {
    if (row["status"] == "cap") {
      const Solution solution = solve(start, {.max_actions = static_cast<int>(row["depth"].number())});
      EXPECT_NE(solution.verdict, Verdict::solved);
      return;
    }
    const Solution solution = solve(start);
    EXPECT_EQ(verdict_name(solution.verdict), row["status"].text());
    EXPECT_EQ(solution.minimum(), row["minimum"].integer().value_or(0));
  });
}

TEST(PuzzleScriptConformance, WithNothingLeftOutAsManyStatesLieWithinTheRecordedDepth) {
  each_searched_level([](const Value& row, const State& start) {
    // The larger ones take half a minute.
    if (row["depth"].number() < 1 || row["states_within_depth"].number() > 5000) return;
    std::atomic<int> no_threads = 0;
    const SolveOptions options{.max_actions = static_cast<int>(row["depth"].number())};
    BestWin best(start, options);
    EXPECT_EQ(
        search_best_first(start, options, {options.max_memory_bytes, &no_threads}, Detail::all, best).solution.states,
        static_cast<std::uint64_t>(row["states_within_depth"].number()));
  });
}

}  // namespace
}  // namespace gridwright::testing
