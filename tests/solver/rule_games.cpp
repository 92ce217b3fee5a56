#include "tests/solver/rule_games.hpp"

#include <algorithm>
#include <random>

#include "engine/base/text.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_rules.hpp"

namespace gridwright::testing {
namespace {

struct GameKind {
  std::string_view rules;   ///< With semicolons between them.
  std::string_view pieces;  ///< Each is placed once.
  char ground = '.';
  const char* objective = "default";
};

constexpr std::array kGameKinds = std::to_array<GameKind>({
    {"[ > agent | stubble ] -> cancel;late [ agent grass ] -> [ agent stubble ];win no grass", "a", 'g'},
    {"[ > agent | stubble ] -> [ agent | stubble ];[ > agent | grass ] -> [ > agent | stubble ];win no grass", "a.",
     'g'},
    {"[ > agent | grass ] -> [ rock | agent ];win no grass", "@", 'g'},
    {"[ > agent | no blocking ] -> [ > agent rock | ];late [ agent grass ] -> [ agent ];win no grass", "@.", 'g'},
    {"late [ agent grass ] -> [ agent mark ];late [ mark no agent ] -> [ stubble ];win no grass;lose some agent on "
     "stubble",
     "AG", 'g', "exit"},
    {"[ > agent | mark ] -> cancel;late [ agent no mark ] -> [ agent mark ];win all grass on mark;win all agent on "
     "exit",
     "AE", 'g'},
    {"layer agent rock wall;layer grass stubble;late [ agent ] -> [ agent stubble ];late [ stubble no agent ] -> [ "
     "rock ];win no grass;win no stubble",
     "a..", 'g'},
    {"late [ agent grass ] -> [ agent stubble ];win no grass", "@..", 'g'},
    {"win no crumbling", "@..", 'w'},
    {"late [ agent gem ] -> [ agent ];win no gem", "@eee", 'w'},
    {"late [ mark no agent ] -> [ rock ];late [ agent gem ] -> [ agent ];late [ agent no mark ] -> [ agent mark ];win "
     "no gem",
     "Aee"},
    {"[ > agent | rock ] -> [ > agent | > rock ];win all rock on exit", "@rREE"},
    {"[ > agent | rock ] -> [ > agent | > rock ];win all exit on rock", "@rRE"},
    {"[ > agent | rock ] -> [ > agent | > rock ];[ > rock | rock ] -> [ > rock | > rock ];win all rock on exit",
     "@rREE"},
    {"layer agent pawn wall;[ > agent | pawn ] -> [ > agent | > pawn ];win all pawn on mark", "@ppmmm"},
    {"[ > agent | rock | no blocking ] -> [ > agent | | rock ];win all mark on rock", "@rrm"},
    {"[ < agent | rock ] -> [ < agent | < rock ];win all rock on exit", "@rREE"},
    {"[ < agent | box ] -> [ < agent | < box ]", "@$*E", '.', "push"},
    {"mover = agent or rock;[ moving mover | rock ] -> [ moving mover | moving rock ];win some rock on exit", "@rrE"},
    {"late down [ box | no blocking no agent ] -> [ | box ]", "@$*EE", '.', "push"},
    {"[ > agent | rock ] -> [ > agent | > rock ];late [ rock gem ] -> [ ];win no gem", "@rre"},
    {"[ > agent | sleeper ] -> [ agent | ];win no sleeper", "@zzz"},
    {"late [ agent | gem ] -> [ agent | ];win no gem;win some agent on mark", "@eeem"},
    {"late [ agent gem ] -> win", "@e$"},
    {"[ > agent | rock ] -> [ > agent | > rock ]", "@rrCCE"},
    {"late [ agent no mark ] -> [ agent mark ]", "@$*EE", '.', "push"},
    {"player = agent or sleeper;win all sleeper on exit", "@zzEEE"},
    {"late [ agent gem ] [ sleeper ] -> [ agent ] [ ];win some agent on exit", "@ezzE"},
});

constexpr std::string_view kExtraLines =
    "late [ agent no apple ] -> [ agent apple ];[ > agent ] -> [ > agent berry ];[ berry no agent ] -> [ ] again;"
    "random [ floor no berry ] -> [ floor berry ];[ > agent | wall ] -> message Ouch;[ > agent | rock ] -> sfx0;"
    "[ left agent ] -> [ left agent{appearance.name = \"west\"} ];late [ rock exit ] -> [ rock exit apple ];"
    "late [ apple no rock ] -> [ ];[ wait agent | stubble ] -> [ wait agent | grass ];[ > agent | gem ] -> [ agent | "
    "gem ];"
    "[ > agent mark ] -> [ < agent mark ];[ > agent | sleeper ] -> [ sleeper | agent ];late [ agent | grass ] -> [ "
    "agent | ];"
    "[ > agent | rock ] -> [ agent | > rock ];[ stationary rock ] -> [ down rock ];[ > agent | pawn ] -> [ > agent | > "
    "pawn ];"
    "[ > agent | ... | rock ] -> [ > agent | ... | > rock ];late [ agent gem ] [ rock ] -> [ agent ] [ ];"
    "late [ agent gem ] [ stubble ] -> [ agent gem ] [ ];late [ gem | no blocking ] -> [ gem | mark ];"
    "[ > agent | box | wall ] -> [ > agent | | wall box ];late [ agent mark ] -> [ agent box ];lose some rock on mark;"
    "lose some agent on gem;win no gem;win some agent on mark;win no rock on mark;require_player_movement;"
    "run_rules_on_level_start;layer rock sleeper wall;layer agent gem;layer grass stubble mark;layer box rock pawn;"
    "[ action agent | rock ] -> [ action agent | > rock ];late [ box exit ] -> [ rock exit ];[ agent gem ] -> [ up "
    "agent gem ] again;"
    "rigid [ > agent | sleeper ] -> [ > agent | > sleeper ];late [ rock | rock ] -> [ | ];late [ rock mark ] -> win;"
    "[ stationary sleeper ] -> [ randomdir sleeper ];late [ agent gem ] -> [ agent boots ];[ > agent | gem ] -> "
    "restart";

constexpr std::string_view kNames = "agent rock grass stubble mark gem pawn sleeper box wall exit blocking apple";

class Mutator {
 public:
  explicit Mutator(std::uint32_t seed) : random_(seed) {}

  Level run() && {
    const GameKind& kind = kGameKinds.at(below(kGameKinds.size()));
    std::vector<std::string> rules;
    for (const std::string_view line : split(kind.rules, ';')) rules.emplace_back(line);
    for (std::size_t more = below(3); more > 0; --more)
      rules.emplace(rules.begin() + static_cast<std::ptrdiff_t>(below(rules.size() + 1)), pick(kExtraLines, ';'));
    for (std::size_t changes = below(4) / 2 + below(4) / 3; changes > 0; --changes) mutate(rules[below(rules.size())]);
    if (below(20) == 0) {
      rules.emplace(rules.begin(), "startloop");
      rules.emplace_back("endloop");
    }
    const bool has_chance =
        std::ranges::any_of(rules, [](const std::string& line) { return line.find("random") != std::string::npos; });
    Level level = rule_game(rows_for(kind), std::move(rules));
    level.objective.name = kind.objective;
    if (has_chance) level.turn_limit = 7;
    if (below(20) == 0) level.judge = Judge::submove;
    if (below(20) == 0) level.move.name = pick("wrap mirror slippery", ' ');
    return level;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(std::string_view choices, char separator) {
    const std::vector<std::string_view> all = split(choices, separator);
    return std::string(all[below(all.size())]);
  }

  void mutate(std::string& line) {
    std::vector<std::string_view> words = split(line, ' ');
    const std::string word(words[below(words.size())]);
    const bool is_name = std::ranges::count(split(kNames, ' '), word) > 0;
    std::string other = word == ">" || word == "<" ? pick("> < ^ moving stationary", ' ') : word;
    if (is_name) other = below(3) != 0 ? pick(kNames, ' ') : word + pick(" no , ", ',') + pick(kNames, ' ');
    if (word == "all" || word == "some") other = pick("all some no", ' ');
    if (other == word && line.find("->") != std::string::npos) {
      line = below(2) == 0 ? pick("late ,once ,random ,horizontal ,+ ,rigid ", ',') + line
                           : line + pick(" again, cancel, win, restart", ',');
      return;
    }
    const bool is_everywhere = below(2) == 0;
    std::string changed;
    for (const std::string_view each : words)
      changed += (each == word && (is_everywhere || below(2) == 0) ? other : std::string(each)) + " ";
    line = changed;
  }

  std::vector<std::string> rows_for(const GameKind& kind) {
    const std::size_t width = 3 + below(kind.ground == '.' ? 3 : 2);
    std::string cells(kind.pieces);
    for (std::size_t more = below(3); more > 0; --more) cells += '#';
    for (std::size_t more = below(3); more > 0; --more) cells += pick("r z t m e p g $ E ~ b 12 > i o w kD", ' ');
    const std::size_t height = std::max(3 + below(2), cells.size() / width + 1);
    cells.resize(width * height, kind.ground);
    for (std::size_t i = cells.size(); i > 1; --i) std::swap(cells[i - 1], cells[below(i)]);
    const std::string wall(below(2), '#');
    std::vector<std::string> rows;
    for (std::size_t y = 0; y < height; ++y) rows.push_back(wall + cells.substr(y * width, width));
    return rows;
  }

  std::mt19937 random_;
};

}  // namespace

Level rule_game(const std::vector<std::string>& rows, std::vector<std::string> rules) {
  Symbols symbols;
  for (const std::string_view entry : split(
           "r rock,R exit rock,z sleeper,g grass,t stubble,m mark,e gem,p pawn,"
           "a stubble agent,A mark agent,G exit grass,> conveyor,i ice,o pit,w crumbling_floor,W crumbling_floor grass",
           ',')) {
    for (const std::string_view prefab : split(entry.substr(2), ' '))
      symbols[entry[0]].push_back(EntitySpec::of(std::string(prefab)));
  }
  Level level = board(rows, symbols);
  add_rule_pieces(level);
  for (const std::string name : {"grass", "stubble"})
    level.prefabs.push_back({name, EntitySpec().set("appearance", "name", name)});
  level.objective = {};
  level.rules = std::move(rules);
  return level;
}

Level mutated_game(std::uint32_t seed) { return Mutator(seed).run(); }

}  // namespace gridwright::testing
