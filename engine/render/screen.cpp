#include "engine/render/screen.hpp"

#include <algorithm>

#include "engine/language/players.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

std::optional<Cell> followed_cell(const State& state) {
  std::optional<Cell> first;
  for (const Entity player : players_of(state)) {
    const auto* place = state.world().try_get<Position>(player);
    if (place != nullptr && (!first || std::pair(place->x, place->y) < std::pair(first->x, first->y))) first = *place;
  }
  return first;
}

}  // namespace

std::optional<Screen> screen_of(const State& state, std::optional<Screen> last) {
  if (!state.setup().program) return std::nullopt;
  const language::Settings& settings = state.setup().program->settings();
  const std::optional<Size> asked = settings.flickscreen ? settings.flickscreen : settings.zoomscreen;
  if (!asked) return std::nullopt;
  const Size board = state.world().size();
  const Size size{std::max(1, std::min(asked->width, board.width)), std::max(1, std::min(asked->height, board.height))};
  const std::optional<Cell> player = followed_cell(state);
  if (!player) return last.value_or(Screen{{}, size});
  const auto start = [&](int place, int length, int whole) {
    return settings.flickscreen ? place - place % length : std::max(0, std::min(place - length / 2, whole - length));
  };
  return Screen{{start(player->x, size.width, board.width), start(player->y, size.height, board.height)}, size};
}

}  // namespace gridwright
