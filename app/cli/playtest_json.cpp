#include <optional>
#include <utility>

#include "app/cli/playtest_output.hpp"
#include "app/cli/tasks.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/playtest/wording.hpp"

namespace gridwright::cli {
namespace {

template <class Items, class Convert>
Value each_as_value(const Items& items, Convert convert) {
  Value::List values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(convert(item));
  return Value::list(std::move(values));
}

Value count_or_null(std::optional<int> count) { return count ? Value(*count) : Value(); }
Value cell_or_null(std::optional<Cell> cell) { return cell ? cell_value(*cell) : Value(); }
Value seconds_or_null(std::optional<std::int64_t> time) {
  return time ? Value(static_cast<double>(*time) / 1000) : Value();
}
Value seconds_in(const playtest::Attempt& attempt, std::int64_t time) {
  return attempt.is_transcript ? Value() : seconds_or_null(time);
}

Value played_move_value(const playtest::Move& move) {
  return Value::object({{"action", move.action},
                        {"from", cell_or_null(move.from)},
                        {"cell", cell_or_null(move.cell)},
                        {"text", move.text}});
}

Value move_groups_value(const std::vector<playtest::FatalMove>& groups, bool are_fatal) {
  return each_as_value(groups, [&](const playtest::FatalMove& group) {
    Value value = Value::object(
        {{"move", played_move_value(group.move)}, {"players", group.players}, {"times", group.cases.size()}});
    if (are_fatal) value.set("median_moves", group.median_moves);
    if (are_fatal) value.set("median_seconds", seconds_or_null(group.median_time));
    return value;
  });
}

Value stretch_value(const playtest::Stretch& stretch, const playtest::Attempt& attempt) {
  return Value::object({{"move", stretch.move ? played_move_value(*stretch.move) : Value()},
                        {"input", stretch.began.inputs},
                        {"actions", stretch.began.actions},
                        {"winnable_actions", count_or_null(stretch.winnable_actions)},
                        {"moves", stretch.moves},
                        {"seconds", seconds_in(attempt, stretch.time)},
                        {"end", playtest::end_name(stretch.end)}});
}

Value loss_value(const playtest::Loss& loss) {
  return Value::object(
      {{"move", played_move_value(loss.move)}, {"input", loss.moment.inputs}, {"actions", loss.moment.actions}});
}

Value attempt_head(const playtest::Attempt& attempt, const playtest::Collection& collection) {
  return Value::object({{"id", attempt.id},
                        {"player", collection.player_label(attempt.player_id)},
                        {"file", replace_invalid_utf8(attempt.file)},
                        {"started", attempt.started.empty() ? Value() : Value(attempt.started)},
                        {"fingerprint", attempt.fingerprint}});
}

Value attempt_value(const playtest::AttemptReport& report, const playtest::Collection& collection) {
  const playtest::Attempt& attempt = *report.attempt;
  Value value = attempt_head(attempt, collection);
  const Value::Members rest{
      {"outcome", playtest::outcome_name(report.outcome)},
      {"actions", report.is_comparable ? Value(report.end.actions) : Value()},
      {"moves", report.moves},
      {"undos", report.undos},
      {"restarts", report.restarts},
      {"seconds", seconds_in(attempt, report.end.time)},
      {"last_cell", cell_or_null(report.last_cell)},
      {"unwinnable",
       each_as_value(report.stretches, [&](const playtest::Stretch& each) { return stretch_value(each, attempt); })},
      {"losses", each_as_value(report.losses, loss_value)},
      {"unknown_moves", report.unknown_moves},
      {"notes", Value::list(Value::List(report.notes.begin(), report.notes.end()))}};
  value.members().insert(value.members().end(), rest.begin(), rest.end());
  return value;
}

Value player_value(const playtest::PlayerReport& player, const playtest::Collection& collection) {
  return Value::object({{"id", player.player_id},
                        {"name", collection.player_label(player.player_id)},
                        {"outcome", playtest::outcome_name(player.outcome)},
                        {"attempts", player.attempts.size()},
                        {"actions", count_or_null(player.actions)},
                        {"best_actions", count_or_null(player.best_actions)},
                        {"moves", player.moves},
                        {"undos", player.undos},
                        {"restarts", player.restarts},
                        {"seconds", seconds_or_null(player.time)}});
}

/// [x, y, count] for each cell that has any.
Value counted_cells_value(const std::vector<int>& counts, Size size) {
  Value::List cells;
  for (unsigned i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) cells.push_back(Value::list({size.cell(i).x, size.cell(i).y, counts[i]}));
  }
  return Value::list(std::move(cells));
}

}  // namespace

std::string playtest_json(const PlayedLevel& level) {
  const playtest::LevelReport unplayed;
  const playtest::LevelReport& report = level.report != nullptr ? *level.report : unplayed;
  const playtest::Collection& collection = *level.collection;
  const playtest::HeatMap& heat = report.heat;
  return to_json(Value::object(
      {{"name", level.input->name()},
       {"number", level.number},
       {"file", replace_invalid_utf8(level.input->file)},
       {"minimum", count_or_null(report.minimum)},
       {"won", report.won},
       {"gave_up", report.gave_up},
       {"only_looked", report.only_looked},
       {"median_actions", count_or_null(report.median_actions)},
       {"median_seconds", seconds_or_null(report.median_time)},
       {"fatal_moves", move_groups_value(report.fatal_moves, true)},
       {"losing_moves", move_groups_value(report.losing_moves, false)},
       {"why_no_proofs", report.why_no_proofs.empty() ? Value() : Value(report.why_no_proofs)},
       {"players", each_as_value(report.players, [&](const auto& each) { return player_value(each, collection); })},
       {"attempts", each_as_value(report.attempts, [&](const auto& each) { return attempt_value(each, collection); })},
       {"older", each_as_value(level.older, [&](const auto& each) { return attempt_head(*each, collection); })},
       {"heat", Value::object({{"stood", counted_cells_value(heat.stood, heat.size)},
                               {"unwinnable", counted_cells_value(heat.unwinnable, heat.size)},
                               {"lost", counted_cells_value(heat.lost, heat.size)},
                               {"gave_up", counted_cells_value(heat.gave_up, heat.size)}})},
       {"states", report.states}}));
}

}  // namespace gridwright::cli
