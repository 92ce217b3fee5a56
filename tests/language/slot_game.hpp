#pragma once

#include <set>

#include "engine/rules/game.hpp"
#include "tests/language/slot_rules.hpp"

namespace gridwright::testing::slots {

/// Empty texts stand for no object and no intent.
struct Slot {
  std::string object{};
  std::string intent{};
  int mark = 0;

  auto operator<=>(const Slot&) const = default;
};

/// By cell number, then by layer.
using Grid = std::vector<std::vector<Slot>>;

/// `too_slow`: the model gave up, and its board means nothing.
enum class Outcome { played, cancelled, endless, too_slow };

/// Plays the rules of a text that has a `player`. It knows the commands `again`, `cancel` and `win`.
class SlotGame {
 public:
  /// `objects` has the names on each cell.
  SlotGame(language::Script script, Size size, const std::vector<std::vector<std::string>>& objects);

  /// Makes the start turn, if the text asks for one.
  Outcome start();
  /// "up", "down", "left", "right" or "action". Nothing is a tick.
  Outcome act(const std::string& input);

  /// The names on a cell, sorted.
  std::vector<std::string> objects_at(Cell cell) const;
  GameStatus status() const { return status_; }
  /// What has happened so far, such as "rigid" for a ban, for a test to see that it has covered enough.
  const std::set<std::string>& events() const { return events_; }

 private:
  struct Group {
    std::vector<Variant> variants{};
    int loop = -1;
    bool is_once = false;
    int rigid_number = 0;
  };
  /// The cell of the board for each cell of a bracket, or of all of them. An ellipsis has any.
  using Match = std::vector<Cell>;

  void add_groups();
  const Slot& slot(Cell cell, const std::string& name) const;
  bool has_any(Cell cell, const std::string& name) const;
  bool has(Cell cell, const std::string& name) const;
  bool holds(const Terms& terms, Cell cell);
  void extend(std::span<const Terms> cells, Cell next, Offset step, Match& match, std::vector<Match>& found);
  std::vector<Match> matches(std::span<const Terms> cells, const std::string& direction);
  bool rewrite(const Terms& left, const Terms& right, Cell cell, int mark);
  bool run_match(const Variant& variant, const Match& match, int mark);
  bool run_variant(const Variant& variant, int mark);
  bool run_group(const Group& group);
  void run_groups(const std::vector<Group>& groups);
  bool sweep();
  bool ban_stuck_groups();
  std::vector<Cell> give_input(const std::string& input);
  bool run_round(const std::string& input);
  bool holds(const language::ConditionSyntax& condition) const;
  void judge();
  Outcome play(const std::string& input, bool is_start);

  language::Script script_;
  Legend legend_;
  Size size_;
  std::vector<Cell> row_order_;
  std::vector<Cell> column_order_;
  Grid grid_;
  std::vector<Group> early_;
  std::vector<Group> late_;
  int rigid_groups_ = 0;
  std::set<int> banned_;
  language::Commands queue_;
  GameStatus status_ = GameStatus::playing;
  long work_left_ = 0;
  std::set<std::string> events_;
};

}  // namespace gridwright::testing::slots
