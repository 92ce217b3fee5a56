#include "engine/playtest/summary.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

namespace gridwright::playtest {
namespace {

/// Of an even number, the lower of the middle two, so that it is a figure that somebody had.
template <class Number>
std::optional<Number> median_of(std::vector<Number> numbers) {
  if (numbers.empty()) return std::nullopt;
  std::ranges::sort(numbers);
  return numbers[(numbers.size() - 1) / 2];
}

void add_attempt(PlayerReport& player, const AttemptReport& attempt) {
  const bool counts = attempt.outcome == Outcome::won && attempt.is_comparable;
  if (counts) player.best_actions = std::min(player.best_actions.value_or(attempt.end.actions), attempt.end.actions);
  if (player.outcome == Outcome::won) return;
  if (attempt.outcome != Outcome::only_looked) player.outcome = attempt.outcome;
  if (counts) player.actions = attempt.end.actions;
  player.moves += attempt.moves;
  player.undos += attempt.undos;
  player.restarts += attempt.restarts;
  if (!attempt.attempt->is_transcript) player.time = player.time.value_or(0) + attempt.end.time;
}

void mark_cell(std::vector<int>& counts, Size size, std::optional<Cell> cell) {
  if (cell && size.contains(*cell)) ++counts[size.number(*cell)];
}

void sum_players(LevelReport& report) {
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < report.attempts.size(); ++i) {
    const std::string& id = report.attempts[i].attempt->player_id;
    const auto [place, is_new] = places.try_emplace(id, report.players.size());
    if (is_new) report.players.push_back({id});
    report.players[place->second].attempts.push_back(i);
    add_attempt(report.players[place->second], report.attempts[i]);
  }
  std::vector<int> actions;
  std::vector<std::int64_t> times;
  for (const PlayerReport& player : report.players) {
    if (player.outcome == Outcome::won) {
      ++report.won;
      if (player.actions) actions.push_back(*player.actions);
      if (player.time) times.push_back(*player.time);
    } else if (player.outcome == Outcome::gave_up) {
      ++report.gave_up;
      std::optional<Cell> last;
      for (const std::size_t i : player.attempts) {
        if (report.attempts[i].moves > 0) last = report.attempts[i].last_cell;
      }
      mark_cell(report.heat.gave_up, report.heat.size, last);
    } else {
      ++report.only_looked;
    }
  }
  report.median_actions = median_of(std::move(actions));
  report.median_time = median_of(std::move(times));
}

class MoveGroups {
 public:
  void add(const Move& move, FatalMove::Case where, const Attempt& attempt, const Stretch* stretch) {
    const Cell from = move.from.value_or(Cell{-1, -1});
    Group& group = groups_[{from.y, from.x, move.text}];
    group.fatal.move = move;
    group.fatal.cases.push_back(where);
    group.players.insert(attempt.player_id);
    if (stretch != nullptr) group.moves.push_back(stretch->moves);
    if (stretch != nullptr && !attempt.is_transcript) group.times.push_back(stretch->time);
  }

  std::vector<FatalMove> ranked() const {
    std::vector<FatalMove> moves;
    for (const auto& [key, group] : groups_) {
      FatalMove& fatal = moves.emplace_back(group.fatal);
      fatal.players = static_cast<int>(group.players.size());
      fatal.median_moves = median_of(group.moves).value_or(0);
      fatal.median_time = median_of(group.times);
    }
    std::ranges::stable_sort(moves, std::greater(), [](const FatalMove& fatal) {
      return std::tuple(fatal.players, fatal.cases.size(), fatal.median_moves);
    });
    return moves;
  }

 private:
  struct Group {
    FatalMove fatal;
    std::set<std::string_view> players;
    std::vector<int> moves;
    std::vector<std::int64_t> times;
  };

  std::map<std::tuple<int, int, std::string>, Group> groups_;
};

void group_moves(LevelReport& report) {
  MoveGroups fatal;
  MoveGroups losing;
  for (std::size_t i = 0; i < report.attempts.size(); ++i) {
    const AttemptReport& attempt = report.attempts[i];
    for (std::size_t k = 0; k < attempt.stretches.size(); ++k) {
      const Stretch& stretch = attempt.stretches[k];
      if (!stretch.move) continue;
      fatal.add(*stretch.move, {i, k}, *attempt.attempt, &stretch);
      mark_cell(report.heat.unwinnable, report.heat.size, stretch.move->cell);
    }
    for (std::size_t k = 0; k < attempt.losses.size(); ++k) {
      losing.add(attempt.losses[k].move, {i, k}, *attempt.attempt, nullptr);
      mark_cell(report.heat.lost, report.heat.size, attempt.losses[k].move.cell);
    }
  }
  report.fatal_moves = fatal.ranked();
  report.losing_moves = losing.ranked();
}

}  // namespace

void summarise(LevelReport& report) {
  sum_players(report);
  group_moves(report);
}

}  // namespace gridwright::playtest
