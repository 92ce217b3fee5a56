#include "engine/debug/rule_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kMostEffectsNamed = 3;

/// One for each piece that was written to, in order.
void add_write_effects(std::span<const Change> changes, const Labels& labels, std::vector<std::string>& effects) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
  for (const Change& change : changes) {
    if (effects.size() > kMostEffectsNamed) return;
    if (!seen.emplace(change.entity.index, change.entity.version).second) continue;
    const auto has = [&](Change::Kind kind, const Schema* schema) {
      return std::ranges::any_of(changes, [&](const Change& each) {
        return each.entity == change.entity && each.kind == kind && each.schema == schema;
      });
    };
    const char* verb = has(Change::Kind::changed, &schema_of<Position>()) ? "moves " : "changes ";
    if (has(Change::Kind::created, nullptr)) verb = "makes ";
    if (has(Change::Kind::destroyed, nullptr)) verb = "removes ";
    effects.push_back(verb + labels(change.entity));
  }
}

void add_command_effects(const language::Commands& commands, std::vector<std::string>& effects) {
  for (const auto& [is_given, words] :
       {std::pair(commands.cancel, "cancels"), std::pair(commands.restart, "restarts"), std::pair(commands.win, "wins"),
        std::pair(commands.checkpoint, "makes a checkpoint"), std::pair(commands.again, "asks for another round"),
        std::pair(!commands.message.empty(), "shows a message")}) {
    if (is_given) effects.emplace_back(words);
  }
}

}  // namespace

std::vector<int> rule_lines(const State& state) {
  std::vector<int> lines;
  if (!state.setup().program) return lines;
  for (const language::Rule& rule : state.setup().program->rules) lines.push_back(rule.line);
  return lines;
}

std::string line_source(const State& state, int line) {
  const language::Program* program = state.setup().program.get();
  if (program == nullptr || line < 1 || line > std::ssize(program->lines)) return "";
  const std::string_view source = trim(program->lines[static_cast<std::size_t>(line - 1)]);
  if (source.size() <= kLongestQuote) return std::string(source);
  std::size_t end = kLongestQuote;
  while (end > 0 && (static_cast<unsigned char>(source[end]) & 0xC0U) == 0x80U) --end;  // Not within a character.
  return std::string(source.substr(0, end)) + "...";
}

std::string quoted_line(const State& state, int line) {
  const std::string source = line_source(state, line);
  return fmt::format("line {}{}{}", line, source.empty() ? "" : ": ", source);
}

std::string run_title(const State& state, const SystemRun& run) {
  return run.line != 0 ? quoted_line(state, run.line) : run.system.text();
}

std::span<const IntentChange> intents_of(const TurnRecord& record, std::size_t run) {
  const std::size_t first = run == 0 ? 0 : record.runs.at(run - 1).last_intent;
  return std::span(record.intents).subspan(first, std::max(first, record.runs.at(run).last_intent) - first);
}

std::string intent_text(const Labels& labels, const IntentChange& change) {
  const std::string who =
      change.entity ? labels(change.entity) : fmt::format("the piece at ({}, {})", change.cell.x, change.cell.y);
  if (!change.action) return "takes the intent from " + who;
  return fmt::format("gives {} the intent {}", who,
                     labels.state().setup().program->intent_name(language::intent_of(*change.action)));
}

std::string match_text(const TurnRecord& record, std::size_t run, const Labels& labels) {
  const int line = record.runs.at(run).line;
  std::vector<std::string> effects;
  if (const language::Rule* rule = labels.state().setup().program->rule_at(line))
    add_command_effects(rule->commands, effects);
  add_write_effects(record.events(run).changes, labels, effects);
  for (const IntentChange& change : intents_of(record, run)) {
    if (effects.size() <= kMostEffectsNamed) effects.push_back(intent_text(labels, change));
  }
  if (effects.empty()) return fmt::format("line {} fires", line);
  if (effects.size() > kMostEffectsNamed) {
    effects.resize(kMostEffectsNamed);
    effects.emplace_back("more");
  }
  const std::string last = std::move(effects.back());
  effects.pop_back();
  return fmt::format("line {} {}{}{}", line, join(effects, ", "), effects.empty() ? "" : " and ", last);
}

std::optional<std::size_t> match_behind(const TurnRecord& record, std::size_t run, const Change& change) {
  const SystemRun& mover = record.runs.at(run);
  if (record.matches.empty() || mover.line != 0 || (mover.phase != Phase::early && mover.phase != Phase::submove) ||
      change.kind != Change::Kind::changed || change.schema->id != component_id<Position>)
    return std::nullopt;
  const Cell from = from_row<Position>(record.journal.before(change));
  const Offset step = Cell(from_row<Position>(record.journal.after(change))) - from;
  for (std::size_t earlier = run; earlier-- > 0 && record.runs[earlier].phase != Phase::late;) {
    const bool gives_it = std::ranges::any_of(intents_of(record, earlier), [&](const IntentChange& intent) {
      return (intent.entity ? intent.entity == change.entity : intent.cell == from) && intent.action &&
             is_direction(*intent.action) && kDirections.at(static_cast<std::size_t>(*intent.action)) == step;
    });
    if (gives_it) return record.runs[earlier].line != 0 ? std::optional(earlier) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace gridwright
