#include "screen.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/level/from_state.hpp"
#include "engine/rules/damage.hpp"

namespace tiny_game {

using namespace gridwright;

namespace {

struct Look {
  std::string_view component;
  char symbol;
};

/// A cell shows the first of these that anything on it has.
constexpr auto kLooks = std::to_array<Look>({{"agent", '@'},
                                             {"twin", '@'},
                                             {"pushable", '$'},
                                             {"locked", 'D'},
                                             {"guard", 'M'},
                                             {"moving", 'M'},
                                             {"blocking", '#'},
                                             {"key", 'k'},
                                             {"lethal_damage", '!'},
                                             {"damage", '!'},
                                             {"pit", '!'},
                                             {"required", 'R'},
                                             {"portal", 'O'},
                                             {"collectible", 'c'},
                                             {"exit", 'E'},
                                             {"ice", '~'},
                                             {"plate", '_'},
                                             {"conveyor", '='},
                                             {"switch", '/'}});

char symbol_at(const State& state, Cell cell) {
  const auto* best = kLooks.end();
  for (const Entity entity : state.entities_at(cell)) {
    const Piece piece = piece_of(state, entity);
    best = std::find_if(kLooks.begin(), best, [&](const Look& look) { return piece.find(look.component) != nullptr; });
  }
  return best == kLooks.end() ? '.' : best->symbol;
}

}  // namespace

std::string screen(const Play& play) {
  const World& world = play.state.world();
  std::string text = "\n";
  for (int y = 0; y < world.size().height; ++y) {
    for (int x = 0; x < world.size().width; ++x) text += {' ', symbol_at(play.state, {x, y})};
    text += '\n';
  }
  const PlayView view = Reducer::view(play);
  text += "Actions " + std::to_string(view.actions_used) + ", score " + std::to_string(view.score);
  if (const auto* health = world.try_get<Health>(play.state.agent()))
    text += ", health " + std::to_string(health->health);
  for (const CounterView& counter : view.counters)
    text += ", " + plain(counter.name) + " " + std::to_string(counter.amount);
  for (const std::string& message : view.messages) text += '\n' + plain(message);
  return text + '\n';
}

std::string plain(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
  return text;
}

}  // namespace tiny_game
