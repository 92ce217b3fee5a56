// A PuzzleScript game's file: it is read, edited, converted and converted back, and its first level is validated and
// played with a few keys.

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/render/painter.hpp"
#include "engine/rules/turn.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/support/edited_games.hpp"

namespace gridwright::testing {
namespace {

/// The editor colours and underlines a game that is refused too.
void check_game_spans(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '\n');
  const std::vector<std::string> lines(parts.begin(), parts.end());
  language::Diagnostics diagnostics(lines);
  const language::Script script = language::parse(lines, {}, diagnostics);
  const auto is_in_text = [&](language::Span span) {
    const auto index = static_cast<std::size_t>(span.line - 1);
    return index < lines.size() && span.begin <= span.end && span.end <= lines[index].size();
  };
  require(std::ranges::all_of(std::move(diagnostics).take(), is_in_text, &language::Diagnostic::span),
          "a diagnostic lies in the text");
  for (const std::vector<language::Token>& line : script.tokens)
    require(std::ranges::all_of(line, is_in_text, &language::Token::span), "a token lies in the text");
}

void play_some_keys(State state) {
  for (const char* key : {"right", "down", "action", "undo", "wait", "restart", "left"}) {
    const StepOutcome outcome = step(state, *state.actions().parse(key));
    if (outcome.failed() && !outcome.is_cancelled) break;  // Reaching a bound is slow.
  }
}

/// Each writer checks its own text, and refuses one that differs.
void write_and_convert(const puzzlescript::Game& game) {
  const Catalog& catalog = standard_catalog();
  const std::vector<std::string>& lines = game.project->definitions.rules;
  std::vector<puzzlescript::EditedMap> maps = maps_of(game);
  const Result<std::string> same = puzzlescript::rewrite_game(game, lines, maps, catalog);
  require(same && *same == game.bytes, "a game that is not edited keeps its bytes");
  std::mt19937 random(static_cast<unsigned>(game.bytes.size()));
  for (int edit = 0; edit < 4; ++edit) edit_at_random(maps, random);
  const Result<std::string> edited = puzzlescript::rewrite_game(game, lines, maps, catalog);
  require(edited || !game.warnings.empty(), "a game with no faults holds any edit");

  const Result<PlannedProject> plan = puzzlescript::plan_project_of_game("no-such-folder", game, "", catalog);
  if (!plan) return;
  const auto project = std::make_shared<const Project>(plan->project);
  std::vector<SourceLevel> levels;
  levels.reserve(game.levels.size());
  for (const Level& level : game.levels) {
    Level own;
    own.board = level.board;
    levels.push_back({joined(std::move(own), project, "")});
  }
  Painter painter(*project->art.get());
  const Result<puzzlescript::WrittenGame> back = puzzlescript::write_game(levels, painter, catalog);
  require(!back || static_cast<bool>(puzzlescript::read_game(back->text, catalog)), "the way back gives a game");
}

void read_a_game(std::string_view bytes) {
  constexpr unsigned kMostCells = 256;
  check_game_spans(bytes);
  if (!puzzlescript::is_game(bytes)) return;
  const Result<puzzlescript::Game> game = puzzlescript::read_game(bytes, standard_catalog());
  if (!game) return;
  require(!game->levels.empty(), "a game that is read has a level");
  const Level& level = game->levels.front();
  if (level.size().area() > kMostCells) return;
  require(!first_error(validate(level, standard_catalog())), "the level of a game that is read is valid");
  const Result<Project> again = puzzlescript::project_of(level.rules, standard_catalog());
  require(again && again->definitions == game->project->definitions, "a level's rules give the game's project");
  if (std::ranges::all_of(game->levels, [](const Level& each) { return each.size().area() <= kMostCells; }))
    write_and_convert(*game);
  play_some_keys(*to_state(level, standard_catalog()));
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_a_game(gridwright::testing::as_text(data, size));
  return 0;
}
