#include "tests/solver/slot_games.hpp"

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "tests/language/random_slot_games.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/puzzlescript_games.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

struct SlotMechanic {
  std::string_view rules;
  std::string_view pieces;
  std::string_view condition;
};

/// In the first two, pieces stick.
constexpr std::array kSlotMechanics{
    SlotMechanic{"[ > Player | A ] -> [ > Player | > A ]\n[ moving A | stationary A ] -> [ moving A | moving A ]\n"
                 "[ > A | Wall ] [ > Player | > A ] -> [ A | Wall ] [ > Player | A ]\n"
                 "[ > Player | stationary A ] [ moving A ] -> [ > Player | A ] [ A ]",
                 "AAAXXXXX", "all A on X"},
    SlotMechanic{"[ > Player | A ] -> [ > Player | > A ]\n[ moving A | stationary A ] -> [ moving A | moving A ]\n"
                 "[ > A | Wall ] -> cancel",
                 "AAXXX", "all A on X"},
    SlotMechanic{"[ > Player | Crate ] -> [ > Player | > Crate ]", "**XX", "all X on Crate"},
    SlotMechanic{"[ > Player | Crate ] -> [ > Player | > Crate ]", "**XXX", "all Crate on X"},
    SlotMechanic{"[ > Player | Crate ] -> [ > Player | > Crate ]\n[ > Crate | Crate ] -> [ > Crate | > Crate ]", "**XX",
                 "all Crate on X"},
    SlotMechanic{"[ < Player | Crate ] -> [ < Player | < Crate ]", "**XX", "all X on Crate"},
    SlotMechanic{"[ > Player | A ] -> [ > Player | > A ]\nlate [ A Y ] -> [ Y ]", "AAY", "no A"},
    SlotMechanic{"rigid [ > Player | A ] -> [ > Player | > A ]\n+ rigid [ moving A | A ] -> [ moving A | moving A ]",
                 "AAXX", "all A on X"},
    SlotMechanic{"[ action Player | B ] -> [ Player | ]", "BBB", "no B"},
    SlotMechanic{"late [ Player X ] -> [ Player ]", "XXX", "no X"},
    SlotMechanic{"[ > Player X ] -> [ > Player Y ]\nlate [ Player Y ] -> cancel", "XXXXXXXXX", "no X"},
    SlotMechanic{"[ > Player | X ] -> [ Wall | Player ]", "XXXX", "no X"},
    SlotMechanic{"down [ stationary Crate | no Wall no Crate ] -> [ down Crate | ] again", "*X", "some Player on X"},
    SlotMechanic{"late down [ Player | no Wall no Crate no Letter ] -> [ | Player ]", "X*", "all Player on X"},
    SlotMechanic{"[ > Player | ... | B ] -> [ B | ... | Player ]", "BX", "some B on X"},
    SlotMechanic{"[ action Player ] [ C ] -> [ C ] [ Player ]", "CXX", "all X on Player"},
    SlotMechanic{"[ > Player | C ] [ B ] -> [ > Player | ] [ ]", "CBX", "some Player on X"},
    SlotMechanic{"late [ Player Y ] -> restart", "YX", "all Player on X"},
    SlotMechanic{"[ > Player | C ] -> win", "C", ""},
    SlotMechanic{"[ > Player | A ] -> [ Player | B ] again\n[ stationary B ] -> [ C ] again", "AA", "no A"},
    SlotMechanic{"startloop\n[ > Player | A ] -> [ > Player | > A ]\n[ > A | B ] -> [ > A | > B ]\nendloop", "ABX",
                 "some B on X"},
    SlotMechanic{"[ > Player | Crate ] -> [ | > Player ]", "PX*", "all X on Player"},
    SlotMechanic{"late [ A | A ] -> [ | ]\n[ > Player | A ] -> [ > Player | > A ]", "AA", "no A"},
};

Result<puzzlescript::Game> game_of(std::string_view rules, std::string_view map, std::string_view conditions,
                                   std::string_view prelude) {
  std::string text = game_with(rules, map, conditions, prelude);
  const std::string_view apart = "Background\nX\nY";
  text.replace(text.find(apart), apart.size(), "Background\nX, Y");
  return puzzlescript::read_game(text, standard_catalog());
}

class SlotMutator : Strewing {
 public:
  using Strewing::Strewing;

  Level make() && {
    for (int count = among({1, 1, 2, 2, 3}); count > 0; --count)
      add(kSlotMechanics[place_among(kSlotMechanics.size())]);
    if (one_in(3)) mutate();
    const char* prelude = among({"", "", "", "noaction", "run_rules_on_level_start", "require_player_movement"});
    const std::string map = any_map();
    Result<puzzlescript::Game> game = game_of(join(rules_, "\n"), map, conditions_, prelude);
    return game ? game->levels.at(0) : slot_level("", map, conditions_);
  }

 private:
  std::size_t place_among(std::size_t count) { return random.below(static_cast<std::uint32_t>(count)); }

  void add(const SlotMechanic& mechanic) {
    for (const std::string_view line : split(mechanic.rules, '\n')) rules_.emplace_back(line);
    pieces_ += mechanic.pieces;
    if (conditions_.empty() || one_in(3)) conditions_ += std::string(mechanic.condition) + "\n";
  }

  void mutate() {
    std::string& line = rules_[place_among(rules_.size())];
    const std::string word = among({"Player", "Crate", "A", ">", ">", "Wall"});
    const std::size_t at = one_in(2) ? line.find(word) : line.rfind(word);
    if (line.find('[') == std::string::npos || line.find("rigid") != std::string::npos) return;
    if (one_in(4)) {
      line.clear();
    } else if (one_in(4)) {
      line += " again";
    } else if (at != std::string::npos && line[at - 1] != '-') {
      line.replace(at, word.size(), word == ">" ? among({"<", "^", "", "down"}) : among({"Player", "Crate", "A", "B"}));
    }
  }

  std::string any_map() {
    const Size size{between(3, 5), between(2, 4)};
    std::string cells(size.area(), '.');
    pieces_ = std::string(static_cast<std::size_t>(between(0, 2)), '#') + pieces_ + "P";
    for (const char piece : pieces_) {
      const std::size_t first = place_among(cells.size());
      const std::size_t free = cells.find('.', first);
      cells[free != std::string::npos ? free : first] = piece;
    }
    const std::string edge = one_in(3) ? "" : "#";
    const auto width = static_cast<std::size_t>(size.width);
    const std::string rim = edge.empty() ? "" : std::string(width + 2, '#') + "\n";
    std::string map = rim;
    for (std::size_t first = 0; first < cells.size(); first += width) {
      map += edge;
      map += cells.substr(first, width);
      map += edge + "\n";
    }
    return map + rim;
  }

  std::vector<std::string> rules_;
  std::string pieces_;
  std::string conditions_;
};

}  // namespace

Level slot_level(std::string_view rules, std::string_view map, std::string_view conditions, std::string_view prelude) {
  return must(game_of(rules, map, conditions, prelude)).levels.at(0);
}

Level mutated_slot_game(std::uint32_t seed) { return SlotMutator(seed).make(); }

Level sticky_slot_game(std::uint32_t seed) {
  constexpr int kWidth = 8;
  Strewing dice(seed);
  std::string map = "#######\n#.....#\n#.....#\n#.....#\n#.....#\n#######";
  const auto any_place = [&] {
    const int row = dice.between(1, 4);
    return row * kWidth + dice.between(1, 5);
  };
  const auto put = [&](int place, char piece) {
    char& cell = map[static_cast<std::size_t>(place)];
    return cell == '.' && (cell = piece) == piece;
  };
  const int pieces = dice.between(2, 3);
  // Mostly side by side.
  for (int left = pieces + dice.between(0, 1), place = any_place(); left > 0; --left) {
    while (!put(place, 'X')) place = any_place();
    place += dice.among({1, -1, kWidth, -kWidth});
  }
  for (const char piece : std::string(static_cast<std::size_t>(pieces), 'A') + dice.among({"P", "P#"})) {
    while (!put(any_place(), piece)) {
    }
  }
  return slot_level(kSlotMechanics[dice.one_in(2) ? 0 : 1].rules, map, "all A on X");
}

Level winnable_slot_game(std::uint32_t seed) {
  constexpr std::array kConditions{"win no b", "win all b on e", "win some a on d", "win all d on near", "win no e"};
  Level level = random_slot_game(seed);
  if (std::ranges::none_of(level.rules, [](const std::string& line) { return line.starts_with("win"); }))
    level.rules.emplace_back(kConditions[seed % kConditions.size()]);
  return level;
}

}  // namespace gridwright::testing
