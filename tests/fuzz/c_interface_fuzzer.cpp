#include <array>
#include <vector>

#include "engine/c/gridwright.h"
#include "tests/fuzz/support/exercise.hpp"

using namespace gridwright::testing;

namespace {

/// Cuts off all up to a line "====".
std::string_view next_part(std::string_view& input) {
  constexpr std::string_view kRule = "\n====\n";
  const std::string_view part = input.substr(0, input.find(kRule));
  input.remove_prefix(std::min(input.size(), part.size() + kRule.size()));
  return part;
}

const std::uint8_t* bytes_in(std::string_view part) { return reinterpret_cast<const std::uint8_t*>(part.data()); }

int32_t sound(int32_t answer) {
  require(answer != GRIDWRIGHT_FAILED, std::string("no call fails unexpectedly: ") + gridwright_error());
  return answer;
}

template <class Element>
std::vector<Element> listed(int32_t (*function)(int32_t, Element*, int32_t), int32_t play) {
  std::vector<Element> list(static_cast<std::size_t>(std::max(0, sound(function(play, nullptr, 0)))));
  sound(function(play, list.data(), static_cast<int32_t>(list.size())));
  return list;
}

void check_drawing(int32_t game, int32_t play, int32_t number) {
  sound(gridwright_draw(play, number - 2, -1, 8, 8));
  const auto points = std::ssize(listed(gridwright_draw_points, play));
  for (const GridwrightItem& item : listed(gridwright_draw_items, play)) {
    require(item.first_point + item.point_count <= points, "an item's points are in the list");
    std::array<std::uint8_t, 64> pixels{};
    require(item.shape != GRIDWRIGHT_SPRITE || gridwright_sprite_pixels(game, item.sprite, pixels.data(), 64) > 0,
            "an item's sprite can be had");
  }
}

void check_saving(int32_t play) {
  const char* text = gridwright_save(play);
  if (text == nullptr) return;
  const std::string saved = text;
  const std::string state = gridwright_play_text(play, GRIDWRIGHT_PLAY_STATE);
  require(gridwright_restore(play, saved.c_str()) == 0, std::string("a save is restored: ") + gridwright_error());
  require(gridwright_play_text(play, GRIDWRIGHT_PLAY_STATE) == state, "a restored play is as it was");
}

void check_entities(int32_t play, int32_t number) {
  for (const GridwrightEntity& each : listed(gridwright_entities, play))
    require(gridwright_entity_text(play, each.entity, GRIDWRIGHT_ENTITY_KIND) != nullptr, "a listed entity is there");
  gridwright_entity_text(play, number, number % 4);
  gridwright_field(play, number, "inventory", "items");
}

/// A byte's low half picks the function, and its high half gives a number from -1.
void call(int32_t game, int32_t& play, std::uint8_t byte, const std::string& saved) {
  const int32_t number = (byte >> 4U) - 1;
  GridwrightView view;
  switch (byte & 15U) {
    case 0: sound(gridwright_undo(play)); break;
    case 1: sound(gridwright_restart(play)); break;
    case 2: check_drawing(game, play, number); break;
    case 3: sound(gridwright_advance(play, 0.03F * static_cast<float>(number))); break;
    case 4: check_saving(play); break;
    case 5: check_entities(play, number); break;
    case 6: gridwright_event_text(play, static_cast<int32_t>(listed(gridwright_events, play).size()) - number); break;
    case 7: gridwright_play_text(play, number % 5); break;
    case 8:
      sound(gridwright_view(play, &view));
      sound(gridwright_is_ticking(play));
      sound(gridwright_action_is_useful(play, number));
      break;
    case 9: sound(gridwright_restore(play, saved.c_str())); break;
    case 10:
      gridwright_level_text(game, number % 2, number % 7);
      play = sound(gridwright_play_open(game, number % 2));
      break;
    default: sound(gridwright_step(play, number)); break;
  }
}

bool is_small(int32_t game) {
  for (int32_t index = 0; index < gridwright_level_count(game); ++index) {
    GridwrightLevel level{};
    if (sound(gridwright_level(game, index, &level)) < 0 || level.width * level.height > 256) return false;
  }
  return true;
}

}  // namespace

/// The parts of an input are calls, a saved play, and then the files in the order in which they are asked for.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kMostCalls = 48;
  std::string_view input = as_text(data, size);
  const std::string_view calls = next_part(input).substr(0, kMostCalls);
  const std::string saved(next_part(input));
  std::string_view file = next_part(input);
  const int32_t game = sound(gridwright_game_open("first", bytes_in(file), static_cast<int32_t>(file.size())));
  while (game > 0 && !input.empty()) {
    const std::string name = std::string("/") + gridwright_game_next_file(game) + "/";
    require(name.find("/../") == std::string::npos && (name == "//" || name.find("//") == std::string::npos),
            "no file is outside the folder");
    file = next_part(input);
    sound(gridwright_game_add_file(game, bytes_in(file), static_cast<int32_t>(file.size())));
  }
  int32_t play = is_small(game) ? sound(gridwright_play_open(game, 0)) : 0;
  for (const char byte : play > 0 ? calls : "") call(game, play, static_cast<std::uint8_t>(byte), saved);
  gridwright_game_close(game);
  return 0;
}
