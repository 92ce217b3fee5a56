#include "tests/support/random_rules.hpp"

#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/validate.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

// X and Y stand for pieces of the level, N for any name, M for a prefab to make, and D for a direction or none.
constexpr std::array kRuleForms{
    "[ > agent | X ] -> [ > agent | > X ]",
    "[ < agent | X ] -> [ < agent | < X ]",
    "[ < player | N ] -> [ < player | < N ]",
    "[ moving player | X ] -> [ moving player | moving X ]",
    "[ > player ] [ X ] -> [ > player ] [ < X ]",
    "[ > player | ... | X ] -> [ > player | ... | v X ]",
    "rigid [ > player | X ] -> [ > player | > X ]",
    "rigid [ moving player | N ] -> [ moving player | moving N ]",
    "[ > X | Y ] -> [ > X | > Y ]",
    "D[ stationary X ] -> [ > X ]",
    "down [ stationary X | no blocking ] -> [ down X | ] again",
    "[ > player | X ] -> [ X | player ]",
    "[ > player | X | no N ] -> [ | X | player ]",
    "[ > player | N ] -> [ > player | ]",
    "[ > player | X ] -> [ > player | M ]",
    "D[ > player | no N ] -> [ player | M ]",
    "[ > player no M ] -> [ > player M ]",
    "[ > player | N ] -> [ player | N ]",
    "D[ > player ] -> [ ^ player ]",
    "D[ > player | N ] -> cancel",
    "[ wait player | X ] -> [ wait player | > X ]",
    "[ pick_up player | N ] -> [ pick_up player | no N ]",
    "[ zap player ] [ X ] -> [ X ] [ player ]",
    "[ zap player | X ] -> [ player | M ]",
    "once D[ zap player | no blocking ] -> [ player | > M ]",
    "[ zap player ] [ M ] -> [ player ] [ ]",
    "[ zap player no M ] -> [ player M ]",
    "[ action player | N ] -> [ player | ]",
    "late down [ X | no blocking no agent ] -> [ | X ]",
    "late [ player X ] -> [ player M ]",
    "late D[ X | Y ] -> [ | M ]",
    "late D[ X | N ] -> [ X | ] again",
    "late [ mark no player ] -> [ M ]",
    "late [ player no mark ] -> [ player mark ]",
    "late once D[ X | Y ] -> [ Y | X ]",
    "late [ X N ] -> win",
    "late [ player N ] -> message Here",
    "late [ player X ] -> checkpoint",
    "[ zap player ] -> restart",
    "[ > player | X{tile.value = n} | X{tile.value = n} ] -> [ > player | | X{tile.value = n + 1} ]",
    "once [ > player | X{tile.value < 3} ] -> [ > player | X{tile.value = tile.value + 1} ]",
    "[ > player | N ] -> [ > player | N{tile.lit = true} ]",
    "[ zap player ] [ X{tile.value = n} ] -> [ player{tile.value = n} ] [ X{tile.value = 2 - n} ]",
    "late D[ X{tile.value = n} | Y{tile.value > n} ] -> [ X | Y{tile.value = n} ]",
    "late once [ player | tile{tile.lit = true} ] -> [ player | M{tile.value = 2} ]",
    "late once [ agent N ] -> [ agent{health.health = health.health - 1} N ]",
    "late [ agent{health.health < 3} | X ] -> [ agent{health.health = 3} | ]",
    "late [ player | health ] -> [ player | health{health.health = 0} ]",
    "late [ source{source.on = true} ] [ X ] -> [ source ] [ M ]",
    "[ zap player ] [ source{source.on = false} ] -> [ player ] [ source{source.on = true} ]",
    "late [ gate no blocking ] [ X ] -> [ gate ] [ ]",
    "[ zap player ] [ conveyor ] -> [ player ] [ conveyor{conveyor.facing = up} ]",
    "[ zap player ] [ laser ] -> [ player ] [ laser{laser.facing = left} ]",
    "late [ player X ] [ counter ] -> [ player ] [ counter{counter.amount = 4} ]",
    "random [ > player ] [ X ] -> [ > player ] [ randomdir X ]",
    "late random D[ player | no N ] -> [ player | M ]"};

constexpr std::array kEndingForms{"win all X on N",
                                  "win some X on N",
                                  "win no X",
                                  "win no X on N",
                                  "win some X on Y",
                                  "win all player on exit",
                                  "lose no X",
                                  "lose some X on N",
                                  "win some tile{tile.value >= 2}",
                                  "win some M",
                                  "win all tile{tile.value = n} on X{tile.value = n}"};

class RuleStrewing : Strewing {
 public:
  explicit RuleStrewing(std::uint32_t seed) : Strewing(~seed) { level = one_in(3) ? plain_level() : mixed_level(seed); }
  RuleStrewing(Level base, std::uint32_t seed) : Strewing(seed), most_(2), keeps_goal_(true) {
    level = std::move(base);
  }

  Level make() && {
    add_rule_pieces(level);
    for (int count = between(1, most_); count > 0; --count) place_own_piece();
    list_prefabs();
    level.rules = {"action zap"};
    if (one_in(5)) add_line(among({"layer rock pawn", "layer agent rock box", "layer X Y", "layer gem mark"}));
    if (one_in(5)) add_line(among({"player = agent or X", "player = X", "player = pawn or rock"}));
    if (one_in(12)) add_line(among({"run_rules_on_level_start", "require_player_movement"}));
    for (int count = between(1, most_); count > 0; --count) add_line(one_in(3) ? any_form() : one_of(kRuleForms));
    if (keeps_goal_ && !one_in(4)) return finished();
    if (one_in(2)) level.objective = {};
    for (int count = among({0, 1, 1, 2}); count > 0; --count) add_line(one_of(kEndingForms));
    return finished();
  }

 private:
  Level finished() {
    drop_faulty_lines();
    return std::move(level);
  }

  template <class List>
  typename List::value_type one_of(const List& list) {
    return list[random.below(static_cast<std::uint32_t>(list.size()))];
  }

  /// With so little in it that the solver takes its shortcuts.
  Level plain_level() {
    level = make_level({between(3, 5), between(2, 3)});
    level.seed = random.next();
    level.objective.name = among({"exit", "push"});
    place_apart(EntitySpec::of("agent").named("hero"));
    place(EntitySpec::of("exit"));
    for (int count = between(1, 2); count > 0; --count) place_apart(EntitySpec::of("box"));
    if (one_in(2)) place_apart(EntitySpec::of(among({"wall", "coin", "key"})));
    return level;
  }

  void place_own_piece() {
    EntitySpec spec = EntitySpec::of(among({"rock", "rock", "boulder", "gem", "gem", "pawn", "box", "crate"}));
    if (one_in(3)) spec.set("tile", "value", between(0, 2));
    const int side = spec.prefab == "crate" ? 2 : 1;
    place_apart(spec, {side, side});
  }

  void list_prefabs() {
    std::set<std::string> names;
    level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      for (const EntitySpec& spec : stack) names.insert(spec.prefab);
    });
    for (const char* name : {"", "floor", "agent"}) names.erase(name);
    prefabs_.assign(names.begin(), names.end());
  }

  std::string filled(std::string_view form) {
    if (one_in(2)) {
      made_ = among({"rock",  "gem",  "mark",     "box",   "wall",   "monster", "spike", "key",
                     "agent", "exit", "core",     "coin",  "crate",  "plate",   "ice",   "bomb",
                     "guard", "twin", "conveyor", "laser", "turret", "shield",  "pit"});
    }
    const std::map<char, std::string> words{
        {'X', one_of(prefabs_)},
        {'Y', one_of(prefabs_)},
        {'N', one_in(2) ? one_of(prefabs_) : among({"blocking", "collidable", "pushable", "collectible", "exit"})},
        {'M', made_},
        {'D', among({"", "", "up ", "down ", "right ", "horizontal "})}};
    std::string line;
    for (const char letter : form) line += words.contains(letter) ? words.at(letter) : std::string(1, letter);
    return line;
  }

  void add_line(std::string_view form) {
    level.rules.push_back(filled(form));

    if (form.find("random") != std::string_view::npos) level.turn_limit = between(3, 6);
  }

  std::string any_term(bool is_late, bool is_right, const std::string& name) {
    std::string term = name;
    if (one_in(7)) return "no " + term;
    if (!is_late && one_in(3)) term = among({"> ", "> ", "< ", "^ ", "stationary ", "zap ", "wait ", "down "}) + term;
    if (!one_in(8)) return term;
    return term + (is_right ? among({"{tile.value = 1}", "{tile.value = 2}", "{tile.lit = true}"})
                            : among({"{tile.value < 2}", "{tile.value = 1}", "{position.x > 1}"}));
  }

  /// Terms at random. Those of the left stay, go to another cell, or go.
  std::string any_form() {
    const bool is_late = one_in(3);
    const auto cells = static_cast<std::size_t>(among({1, 2, 2, 2, 3}));
    std::vector<std::string> left(cells);
    std::vector<std::string> right(cells);
    const auto any_cell_of = [&](std::vector<std::string>& side) -> std::string& {
      return side[random.below(static_cast<std::uint32_t>(cells))];
    };
    for (std::size_t i = 0; i < cells + (one_in(3) ? 1U : 0U); ++i) {
      const std::string name = among({"player", "X", "X", "Y", "N"});
      left[i % cells] += any_term(is_late, false, name) + " ";
      if (one_in(6)) continue;
      const std::string term = any_term(is_late, true, name) + " ";
      (one_in(3) ? any_cell_of(right) : right[i % cells]) += term;
    }
    if (one_in(4)) {
      const std::string term = any_term(is_late, true, "M") + " ";
      any_cell_of(right) += term;
    }
    const char* between_cells = among({"| ", "| ", "| ", "| ... | ", "] [ "});
    const std::string prefix = is_late ? "late " : among({"", "", "", "rigid "});
    // Many such rules would go on making pieces up to the cap.
    return prefix + "once D[ " + join(left, between_cells) + "] -> [ " + join(right, between_cells) + "]";
  }

  /// Such as one that makes what is only a component.
  void drop_faulty_lines() {
    while (true) {
      const Problems problems = validate(level, standard_catalog());
      if (!first_error(problems)) return;
      if (!problems[0].path.starts_with("/rules/")) throw std::logic_error(problems[0].message);
      level.rules.erase(level.rules.begin() + std::stoi(problems[0].path.substr(problems[0].path.rfind('/') + 1)));
    }
  }

  int most_ = 4;  ///< Of its own pieces, and of rules.
  bool keeps_goal_ = false;
  std::vector<std::string> prefabs_;
  std::string made_ = "rock";
};

}  // namespace

void add_rule_pieces(Level& level) {
  static const Value tile = must(parse_json(R"({"fields": [
    {"name": "value", "type": "int", "min": 0, "max": 9}, {"name": "lit", "type": "bool"},
    {"name": "colour", "type": "enum", "choices": ["red", "blue", "green"]}, {"name": "label", "type": "string"}]})"));
  level.components.set("tile", tile);
  for (const std::string name : {"rock", "sleeper", "gem", "mark", "pawn", "apple", "berry"}) {
    EntitySpec spec = EntitySpec().set("appearance", "name", name);
    if (name == "rock" || name == "sleeper") spec.add("blocking").add("collidable");
    level.prefabs.push_back({name, spec});
  }
  level.prefabs.push_back({"boulder", EntitySpec::of("rock")});
}

Level ruled_level(std::uint32_t seed) { return RuleStrewing(seed).make(); }

Level with_random_rules(Level level, std::uint32_t seed) { return RuleStrewing(std::move(level), seed).make(); }

}  // namespace gridwright::testing
