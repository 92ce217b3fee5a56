#include "tests/language/slot_game.hpp"

#include <algorithm>

namespace gridwright::testing::slots {
namespace {

constexpr int kCap = 200;
constexpr long kMostWork = 60'000;  ///< Cells tested for one input.

/// Nowhere for what is no direction.
Offset step_of(const std::string& word) {
  if (word == "up" || word == "down") return {0, word == "up" ? -1 : 1};
  if (word == "left" || word == "right") return {word == "left" ? -1 : 1, 0};
  return {};
}

const Term* term_on(const Terms& cell, std::size_t layer, const Legend& legend) {
  const auto found = std::ranges::find_if(
      cell, [&](const Term& term) { return term.modifier != "no" && legend.layer(term.name) == layer; });
  return found == cell.end() ? nullptr : &*found;
}

std::string intent_named(const std::string& modifier) { return modifier == "stationary" ? "" : modifier; }

}  // namespace

SlotGame::SlotGame(language::Script script, Size size, const std::vector<std::vector<std::string>>& objects)
    : script_(std::move(script)),
      legend_(script_),
      size_(size),
      grid_(size.area(), std::vector<Slot>(legend_.layer_count)) {
  for (unsigned number = 0; number < size.area(); ++number) {
    row_order_.push_back(size.cell(number));
    for (const std::string& name : objects.at(number)) grid_[number][legend_.layers.at(name)].object = name;
  }
  column_order_ = row_order_;
  std::ranges::stable_sort(column_order_, {}, &Cell::x);
  add_groups();
}

void SlotGame::add_groups() {
  for (const language::RuleSyntax& rule : script_.rules) {
    std::vector<Group>& groups = rule.is_late ? late_ : early_;
    if (!rule.joins) groups.push_back({.loop = rule.loop, .is_once = rule.is_once});
    Group& group = groups.back();
    const std::vector<Variant> variants = variants_of(rule, legend_).value_or(std::vector<Variant>());
    group.variants.insert(group.variants.end(), variants.begin(), variants.end());
    if (rule.is_rigid && !variants.empty() && group.rigid_number == 0) group.rigid_number = ++rigid_groups_;
  }
  for (std::vector<Group>* groups : {&early_, &late_})
    std::erase_if(*groups, [](const Group& group) { return group.variants.empty(); });
}

std::vector<std::string> SlotGame::objects_at(Cell cell) const {
  std::vector<std::string> names;
  for (const Slot& each : grid_[size_.number(cell)]) {
    if (!each.object.empty()) names.push_back(each.object);
  }
  std::ranges::sort(names);
  return names;
}

const Slot& SlotGame::slot(Cell cell, const std::string& name) const {
  const auto property = legend_.properties.find(name);
  return grid_[size_.number(cell)]
              [legend_.layers.at(property == legend_.properties.end() ? name : property->second[0])];
}

bool SlotGame::has_any(Cell cell, const std::string& name) const {
  const auto is_here = [&](const std::string& object) { return slot(cell, object).object == object; };
  return legend_.layers.contains(name) ? is_here(name) : std::ranges::any_of(legend_.members(name), is_here);
}

bool SlotGame::has(Cell cell, const std::string& name) const {
  if (!legend_.aggregates.contains(name)) return has_any(cell, name);
  return std::ranges::all_of(legend_.members(name), [&](const std::string& object) { return has_any(cell, object); });
}

bool SlotGame::holds(const Terms& terms, Cell cell) {
  if (--work_left_ < 0) return false;
  return std::ranges::all_of(terms, [&](const Term& term) {
    if (term.modifier == "no") return !has_any(cell, term.name);
    return has_any(cell, term.name) &&
           (term.modifier.empty() || slot(cell, term.name).intent == intent_named(term.modifier));
  });
}

void SlotGame::extend(std::span<const Terms> cells, Cell next, Offset step, Match& match, std::vector<Match>& found) {
  if (cells.empty()) return found.push_back(match);
  match.push_back(next);
  if (is_ellipsis(cells[0])) {
    for (; size_.contains(next); next = next + step) extend(cells.subspan(1), next, step, match, found);
  } else if (size_.contains(next) && holds(cells[0], next)) {
    extend(cells.subspan(1), next + step, step, match, found);
  }
  match.pop_back();
}

std::vector<SlotGame::Match> SlotGame::matches(std::span<const Terms> cells, const std::string& direction) {
  const Offset step = step_of(direction);
  std::vector<Match> found;
  Match match;
  for (const Cell first : step.y == 0 ? row_order_ : column_order_) extend(cells, first, step, match, found);
  return found;
}

bool SlotGame::rewrite(const Terms& left, const Terms& right, Cell cell, int mark) {
  std::vector<Slot>& here = grid_[size_.number(cell)];
  const std::vector<Slot> before = here;
  std::vector<Slot*> marked;
  for (std::size_t layer = 0; layer < here.size(); ++layer) {
    Slot& each = here[layer];
    if (std::ranges::find(right, Term{"no", each.object}) != right.end()) each.object.clear();
    const Term* was = term_on(left, layer, legend_);
    const Term* now = term_on(right, layer, legend_);
    if (was == nullptr && now == nullptr) continue;
    if (now == nullptr || !legend_.properties.contains(now->name)) each.object = now == nullptr ? "" : now->name;
    if (now == nullptr || !now->modifier.empty()) {
      each.intent = now == nullptr ? "" : intent_named(now->modifier);
      marked.push_back(&each);
    } else if (was != nullptr && !intent_named(was->modifier).empty()) {
      each.intent.clear();
    }
  }
  if (std::ranges::any_of(marked, [](const Slot* each) { return each->mark == 0; })) {
    for (Slot* each : marked) each->mark |= mark;
  }
  return here != before;
}

bool SlotGame::run_match(const Variant& variant, const Match& match, int mark) {
  for (std::size_t i = 0; i < match.size(); ++i) {
    if (!is_ellipsis(variant.left[i]) && !holds(variant.left[i], match[i])) return false;
  }
  bool changed = false;
  for (std::size_t i = 0; i < variant.right.size(); ++i) {
    if (!is_ellipsis(variant.left[i])) changed |= rewrite(variant.left[i], variant.right[i], match[i], mark);
  }
  if (changed && std::ranges::any_of(variant.left, is_ellipsis)) events_.insert("ellipsis");
  if (changed && variant.lengths.size() > 1) events_.insert("brackets");
  return changed;
}

bool SlotGame::run_variant(const Variant& variant, int mark) {
  std::vector<std::vector<Match>> lists;
  std::span<const Terms> rest = variant.left;
  std::size_t combinations = 1;
  for (const std::size_t length : variant.lengths) {
    combinations *= lists.emplace_back(matches(rest.first(length), variant.direction)).size();
    if (combinations == 0) return false;
    rest = rest.subspan(length);
  }
  bool changed = false;
  for (std::size_t number = 0; number < combinations && work_left_ >= 0; ++number) {
    Match match;
    std::size_t digits = number;
    for (const std::vector<Match>& list : lists) {
      const Match& chosen = list[digits % list.size()];
      match.insert(match.end(), chosen.begin(), chosen.end());
      digits /= list.size();
    }
    changed |= run_match(variant, match, mark);
  }
  queue_.again |= variant.commands.again;
  queue_.win |= variant.commands.win;
  queue_.cancel |= variant.commands.cancel;
  return changed;
}

bool SlotGame::run_group(const Group& group) {
  if (banned_.contains(group.rigid_number)) return false;
  for (int pass = 0; pass < kCap; ++pass) {
    bool changed = false;
    for (const Variant& variant : group.variants)
      changed |= run_variant(variant, variant.is_rigid ? group.rigid_number : 0);
    if (!changed || group.is_once) return changed || pass > 0;
  }
  events_.insert("cap");
  return true;
}

void SlotGame::run_groups(const std::vector<Group>& groups) {
  bool flag = false;
  int jumps = 0;
  for (std::size_t i = 0; i < groups.size();) {
    flag |= run_group(groups[i]);
    const int loop = groups[i++].loop;
    const bool ends_loop = loop >= 0 && (i == groups.size() || groups[i].loop != loop);
    if (!ends_loop || !flag) continue;
    if (++jumps > kCap) return;
    if (jumps > 1) events_.insert("loop");
    flag = false;
    while (i > 0 && groups[i - 1].loop == loop) --i;
  }
}

bool SlotGame::sweep() {
  bool moved = false;
  for (const Cell cell : column_order_) {
    for (std::size_t layer = 0; layer < legend_.layer_count; ++layer) {
      Slot& from = grid_[size_.number(cell)][layer];
      if (from.intent == "action") from.intent.clear();
      const Cell target = cell + step_of(from.intent);
      if (from.intent.empty() || !size_.contains(target)) continue;
      Slot& to = grid_[size_.number(target)][layer];
      if (!to.object.empty()) continue;
      to.object = std::exchange(from.object, "");
      from.intent.clear();
      moved = true;
    }
  }
  return moved;
}

bool SlotGame::ban_stuck_groups() {
  bool is_new = false;
  for (const std::vector<Slot>& cell : grid_) {
    const auto stuck =
        std::ranges::find_if(cell, [](const Slot& each) { return each.mark != 0 && !each.intent.empty(); });
    if (stuck != cell.end() && stuck->mark <= rigid_groups_) is_new |= banned_.insert(stuck->mark).second;
  }
  if (is_new) events_.insert("rigid");
  return is_new;
}

std::vector<Cell> SlotGame::give_input(const std::string& input) {
  std::vector<Cell> cells;
  for (const Cell cell : row_order_) {
    if (input.empty() || !has(cell, "player")) continue;
    cells.push_back(cell);
    for (const std::string& object : legend_.members("player")) {
      if (has(cell, object)) grid_[size_.number(cell)][legend_.layers.at(object)].intent = input;
    }
  }
  return cells;
}

/// False if it is cancelled.
bool SlotGame::run_round(const std::string& input) {
  const Grid remembered = grid_;
  const std::vector<Cell> players = give_input(input);
  const Grid with_input = grid_;
  banned_.clear();
  do {
    grid_ = with_input;
    queue_ = {};
    run_groups(early_);
    while (sweep()) {
    }
  } while (ban_stuck_groups());
  for (std::vector<Slot>& cell : grid_) {
    for (Slot& each : cell) each = {each.object};
  }
  run_groups(late_);
  const bool stayed = script_.settings.require_player_movement != 0 && !players.empty() &&
                      std::ranges::all_of(players, [&](Cell cell) { return has_any(cell, "player"); });
  if (!stayed && !queue_.cancel) return true;
  grid_ = remembered;
  events_.insert("cancel");
  return false;
}

bool SlotGame::holds(const language::ConditionSyntax& condition) const {
  int subjects = 0;
  int both = 0;
  for (const Cell cell : row_order_) {
    if (!has(cell, condition.subject.at(0).name.text)) continue;
    ++subjects;
    if (condition.ground.empty() || has(cell, condition.ground[0].name.text)) ++both;
  }
  using Quantifier = language::ConditionSyntax::Quantifier;
  if (condition.quantifier == Quantifier::all) return both == subjects;
  return (both > 0) == (condition.quantifier == Quantifier::some);
}

void SlotGame::judge() {
  const std::vector<language::ConditionSyntax>& all = script_.conditions;
  const bool has_goal = std::ranges::any_of(all, &language::ConditionSyntax::wins);
  if (queue_.win || (has_goal && std::ranges::all_of(all, [&](const auto& each) { return !each.wins || holds(each); })))
    status_ = GameStatus::won;
  if (std::ranges::any_of(all, [&](const auto& each) { return !each.wins && holds(each); })) status_ = GameStatus::lost;
  if (status_ != GameStatus::playing) events_.emplace(status_name(status_));
}

Outcome SlotGame::play(const std::string& input, bool is_start) {
  work_left_ = kMostWork;
  const Grid first = grid_;
  std::set<Grid> seen;
  for (int round = 0;; ++round) {
    const Grid before = grid_;
    const bool is_played = run_round(round == 0 ? input : "");
    if (work_left_ < 0) return Outcome::too_slow;
    if (!is_played) return round == 0 ? Outcome::cancelled : Outcome::played;
    // The start turn cannot win, and a tick that would do nothing is not made.
    if (round == 0 ? !is_start : grid_ != before || queue_.win) judge();
    if (round > 0 && grid_ != before) events_.insert("again");
    if (status_ != GameStatus::playing || !queue_.again || grid_ == before) return Outcome::played;
    if (seen.insert(grid_).second) continue;
    grid_ = first;
    events_.insert("endless");
    return Outcome::endless;
  }
}

Outcome SlotGame::start() { return script_.settings.run_rules_on_level_start != 0 ? play("", true) : Outcome::played; }

Outcome SlotGame::act(const std::string& input) { return play(input, false); }

}  // namespace gridwright::testing::slots
