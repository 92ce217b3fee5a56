// The text of a designer's rules: it is parsed and compiled for a busy level, which is then played and played back.

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/state_bytes.hpp"
#include "engine/rules/turn.hpp"
#include "tests/fuzz/support/busy_level.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {
namespace {

Level level_with_rules(std::string_view text) {
  Level level = busy_level();
  for (const std::string_view line : split(text, '\n')) level.rules.emplace_back(line);
  level.prefabs.push_back({"rock", EntitySpec().add("blocking").add("collidable")});
  level.prefabs.push_back({"gem", EntitySpec().add("sign")});
  for (const Cell cell : {Cell{0, 2}, Cell{4, 2}}) level.board.add(cell, EntitySpec::of("rock"));
  for (const Cell cell : {Cell{1, 0}, Cell{2, 1}, Cell{2, 1}}) level.board.add(cell, EntitySpec::of("gem"));
  level.board.add({3, 2}, EntitySpec::of("crate"));
  return level;
}

/// The editor underlines and colours these.
void check_spans(const language::Program& program) {
  const auto is_in_text = [&](language::Span span) {
    const auto index = static_cast<std::size_t>(span.line - 1);
    return index < program.lines.size() && span.begin <= span.end && span.end <= program.lines[index].size();
  };
  require(std::ranges::all_of(program.diagnostics, is_in_text, &language::Diagnostic::span),
          "a diagnostic lies in the text");
  for (const std::vector<language::Token>& line : program.script.tokens)
    require(std::ranges::all_of(line, is_in_text, &language::Token::span), "a token lies in the text");
  require(program.has_errors == std::ranges::any_of(program.diagnostics, &language::Diagnostic::is_error),
          "rules are refused only with an error");
}

void play_and_undo(State state) {
  const std::string start = entity_bytes(state.world());
  Journal journal;
  state.world().attach(&journal);
  for (const Action action :
       {Action::down, state.actions().all().back(), Action::pick_up, Action::left, Action::right}) {
    const std::string before = entity_bytes(state.world());
    const StepOutcome outcome = step(state, action);
    if (!outcome.failed()) continue;
    require(entity_bytes(state.world()) == before, "a turn that is taken back changes nothing");
    if (!outcome.is_cancelled) break;  // Reaching a bound is slow.
  }
  state.world().rollback();
  require(entity_bytes(state.world()) == start, "the journal has every write");
}

void read_rules(std::string_view text) {
  const Level level = level_with_rules(text);
  const Resolver resolver(level, standard_catalog());
  const language::Program& program = *resolver.program(level.rules);
  check_spans(program);
  if (program.has_errors) return;
  if (Result<State> start = to_state(level, standard_catalog())) play_and_undo(*std::move(start));
}

}  // namespace
}  // namespace gridwright::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gridwright::testing::read_rules(gridwright::testing::as_text(data, size));
  return 0;
}
