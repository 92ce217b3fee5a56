#include "tests/language/random_slot_games.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/base/text.hpp"
#include "tests/language/slot_rules.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

class SlotGameMaker : Strewing {
 public:
  using Strewing::Strewing;

  Level make(bool is_long) && {
    Size size{between(2, 6), between(1, 5)};
    if (is_long) size = {among({31, 32, 33, 62, 63, 64, 64, 65, 66, 127, 128, 129}), between(1, 3)};
    if (one_in(4)) size = {size.height, size.width};
    level = make_level(size);
    level.seed = random.next();
    write_legend();
    for (int count = between(1, 4); count > 0; --count) write_section();
    write_conditions();
    strew_objects(is_long);
    return std::move(level);
  }

 private:
  using Terms = slots::Terms;
  using Side = std::vector<std::vector<Terms>>;

  template <class T>
  const T& one_of(const std::vector<T>& choices) {
    return choices[random.below(static_cast<std::uint32_t>(choices.size()))];
  }

  void write_legend() {
    layers_ = among<std::vector<std::vector<std::string>>>({{{"e"}, {"a", "b", "c"}, {"d"}},
                                                            {{"d", "e"}, {"a", "b", "c"}},
                                                            {{"b", "c"}, {"a", "d"}, {"e"}},
                                                            {{"c", "b"}, {"a"}, {"e"}, {"d"}}});
    for (const std::vector<std::string>& layer : layers_) {
      level.rules.push_back("layer " + join(layer, " "));
      for (const std::string& name : layer)
        level.prefabs.push_back({name, EntitySpec().set("appearance", "name", name)});
    }
    level.rules.emplace_back(
        among({"player = a", "player = a", "player = a or b", "player = e or a", "player = a and e"}));
    level.rules.insert(level.rules.end(), {"near = c or b", "far = b or e or d", "both = e and c"});
    if (one_in(10)) level.rules.emplace_back("run_rules_on_level_start");
    if (one_in(15)) level.rules.emplace_back("require_player_movement");
    legend_.emplace(script_of(level.rules));
  }

  std::string any_name() { return among({"a", "a", "a", "b", "b", "b", "c", "c", "d", "e", "near", "far", "both"}); }

  std::string any_direction() {
    return among({">", ">", ">", ">", "<", "<", "^", "v", "up", "down", "left", "right", "action", "stationary"});
  }

  std::string left_modifier(bool is_late) {
    if (one_in(6)) return "no";
    if (is_late || !one_in(3)) return "";
    if (!one_in(3)) return any_direction();
    return compounds_.emplace_back(
        among({"moving", "moving", "orthogonal", "horizontal", "vertical", "parallel", "perpendicular"}));
  }

  std::string right_modifier(bool is_late) {
    if (one_in(12)) return "no";
    if (is_late || one_in(2)) return "";
    return !compounds_.empty() && one_in(2) ? one_of(compounds_) : any_direction();
  }

  /// Leaves out a name that the cell has already, and `no` before an aggregate.
  static void add_term(Terms& cell, slots::Term term) {
    if (std::ranges::find(cell, term.name, &slots::Term::name) != cell.end()) return;
    if (term.modifier != "no" || term.name != "both") cell.push_back(std::move(term));
  }

  std::vector<Terms> left_bracket(int length, bool is_late) {
    std::vector<Terms> cells;
    for (int gaps = 0; length > 0; --length) {
      Terms& cell = cells.emplace_back();
      for (int count = among({0, 1, 1, 1, 1, 1, 1, 2}); count > 0; --count)
        add_term(cell, {left_modifier(is_late), any_name()});
      for (const slots::Term& term : cell) named_.push_back(term.name);
      if (length == 1 || gaps == 2 || !one_in(5)) continue;
      cells.push_back({{"", std::string(slots::kEllipsis)}});
      ++gaps;
    }
    return cells;
  }

  Terms right_cell(const Terms& left, bool is_late) {
    if (slots::is_ellipsis(left)) return left;
    Terms cell;
    for (const slots::Term& term : left) {
      if (one_in(term.modifier == "no" ? 2 : 5)) continue;
      add_term(cell, {one_in(2) ? term.modifier : right_modifier(is_late), term.name});
    }
    if (one_in(3)) add_term(cell, {right_modifier(is_late), named_.empty() || one_in(2) ? any_name() : one_of(named_)});
    return cell;
  }

  static std::string text_of(const Side& side) {
    std::string text;
    for (const std::vector<Terms>& bracket : side) {
      std::vector<std::string> cells;
      for (const Terms& cell : bracket) {
        std::string& words = cells.emplace_back();
        for (const slots::Term& term : cell)
          words += (term.modifier.empty() ? "" : term.modifier + " ") + term.name + " ";
      }
      text += "[ " + join(cells, "| ") + "] ";
    }
    return text;
  }

  std::string any_patterns(bool is_late) {
    compounds_.clear();
    named_.clear();
    Side left;
    const int brackets = among({1, 1, 1, 1, 1, 1, 2, 2, 3});
    for (int i = 0; i < brackets; ++i)
      left.push_back(left_bracket(brackets == 1 ? among({1, 2, 2, 2, 3}) : among({1, 1, 2}), is_late));
    // Else most turns would be cancelled or won.
    if (named_.size() >= 3 && one_in(6)) return text_of(left) + "-> " + among({"cancel", "cancel", "win", "again"});
    Side right = left;
    for (std::vector<Terms>& bracket : right) {
      for (Terms& cell : bracket) cell = right_cell(cell, is_late);
    }
    return text_of(left) + "-> " + text_of(right) + (one_in(6) ? "again" : "");
  }

  /// These keep pieces on the board and moving, which rules made of random terms seldom do.
  std::string usual_patterns(bool is_late) {
    const std::string text =
        is_late ? among({"[ X | no Y ] -> [ | X ]", "[ X | Y ] -> [ Y | X ]", "[ X | ... | Y ] -> [ Y | ... | X ]"})
                : among({"[ > X | Y ] -> [ > X | > Y ]", "[ > a | Y ] -> [ > a | > Y ]", "[ < a | Y ] -> [ < a | < Y ]",
                         "[ moving X | stationary Y ] -> [ moving X | moving Y ]",
                         "[ moving a ] [ Y ] -> [ moving a ] [ moving Y ]", "[ stationary X ] -> [ > X ] again",
                         "[ > X | ... | Y ] -> [ > X | ... | < Y ]", "[ > X | Y ] -> [ X | Y ]"});
    const std::array names{any_name(), any_name()};
    std::string filled;
    for (const char letter : text)
      filled += letter == 'X' ? names[0] : letter == 'Y' ? names[1] : std::string(1, letter);
    return filled;
  }

  bool is_sound(const std::string& line) const {
    constexpr std::size_t kMostModelled = 100;
    if (line.find("no both") != std::string::npos) return false;
    const auto variants = slots::variants_of(script_of({line}).rules.at(0), *legend_);
    return variants && !variants->empty() && variants->size() <= kMostModelled;
  }

  std::string any_rule(bool is_late, bool is_rigid) {
    while (true) {
      std::string line = is_late ? "late " : "";
      if (is_rigid && !one_in(4)) line += "rigid ";
      if (one_in(12)) line += "once ";
      if (one_in(3)) line += among({"up ", "down ", "left ", "right ", "horizontal ", "vertical ", "right up "});
      line += one_in(is_rigid ? 2 : 3) ? usual_patterns(is_late) : any_patterns(is_late);
      if (is_sound(line)) return line;
    }
  }

  void write_group() {
    const bool is_late = one_in(4);
    const bool is_rigid = !is_late && one_in(4);
    level.rules.push_back(any_rule(is_late, is_rigid));
    while (one_in(4)) level.rules.push_back("+ " + any_rule(is_late, is_rigid));
  }

  void write_section() {
    if (!one_in(6)) return write_group();
    level.rules.emplace_back("startloop");
    for (int count = between(2, 3); count > 0; --count) write_group();
    level.rules.emplace_back("endloop");
  }

  void write_conditions() {
    for (int count = among({0, 0, 1, 2}); count > 0; --count) {
      std::string line = among({"win all ", "win no ", "win some ", "win any ", "lose all ", "lose no "});
      line += any_name();
      if (line.find("no ") == std::string::npos || one_in(4)) line += " on " + any_name();
      level.rules.push_back(line);
    }
  }

  /// On a long board, near the ends of rows and of words.
  bool is_busy(Cell cell) const {
    const Size size = level.size();
    const int along = size.width > size.height ? cell.x : cell.y;
    return (along + 3) % 64 < 6 || along + 3 >= std::max(size.width, size.height) || (size.number(cell) + 2) % 64 < 4;
  }

  void strew_objects(bool is_long) {
    const int rarity = between(2, 5);
    for (unsigned number = 0; number < level.size().area(); ++number) {
      const Cell cell = level.size().cell(number);
      if (is_long && !is_busy(cell)) continue;
      for (const std::vector<std::string>& layer : layers_) {
        if (one_in(layer.size() == 1 ? rarity + 1 : rarity)) level.board.add(cell, EntitySpec::of(one_of(layer)));
      }
    }
  }

  std::vector<std::vector<std::string>> layers_;
  std::optional<slots::Legend> legend_;
  // What the left side of the rule in hand has.
  std::vector<std::string> compounds_;
  std::vector<std::string> named_;
};

}  // namespace

Level random_slot_game(std::uint32_t seed) { return SlotGameMaker(seed).make(false); }

Level random_long_slot_game(std::uint32_t seed) { return SlotGameMaker(seed).make(true); }

Level with_entities(Level level) {
  level.rules.emplace_back("[ pushable ] -> [ ]");
  return level;
}

language::Script script_of(const std::vector<std::string>& lines) {
  std::vector<std::string> action_names;
  for (const Action action : kActions) action_names.emplace_back(action_name(action));
  language::Diagnostics diagnostics(lines);
  language::Script script = language::parse(lines, action_names, diagnostics);
  for (const language::Diagnostic& each : std::move(diagnostics).take()) {
    if (each.is_error) throw std::runtime_error(each.text() + " in\n" + join(lines, "\n"));
  }
  return script;
}

}  // namespace gridwright::testing
