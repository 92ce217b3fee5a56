// A PuzzleScript game's file: it is read, and its first level is validated and played with a few keys.

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"
#include "tests/fuzz/support/exercise.hpp"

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
  play_some_keys(*to_state(level, standard_catalog()));
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_a_game(gridwright::testing::as_text(data, size));
  return 0;
}
