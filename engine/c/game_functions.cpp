// The functions of gridwright.h for games and their levels.
#include <limits>

#include "engine/c/gridwright.h"
#include "engine/c/handles.hpp"
#include "engine/language/program.hpp"

using namespace gridwright;
using namespace gridwright::c;

namespace {

std::optional<std::string_view> bytes_of(const uint8_t* bytes, int32_t size) {
  if (size < 0 || (bytes == nullptr && size > 0)) return std::nullopt;
  return size == 0 ? "" : std::string_view(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
}

Failure no_bytes() { return fail(GRIDWRIGHT_BAD_ARGUMENT, "the bytes must not be null, nor their size below 0"); }

void finish_loading(GameSlot& slot) {
  if (!slot.loader->is_done()) return;
  slot.game = std::make_shared<OpenGame>(std::move(*slot.loader).take());
  slot.loader.reset();
}

int32_t threshold(std::int64_t actions) {
  return static_cast<int32_t>(std::clamp<std::int64_t>(actions, 0, std::numeric_limits<int32_t>::max()));
}

}  // namespace

int32_t gridwright_interface_version() { return GRIDWRIGHT_INTERFACE_VERSION; }

const char* gridwright_error() { return latest_error().c_str(); }

int32_t gridwright_error_code() { return latest_error_code(); }

int32_t gridwright_game_open(const char* name, const uint8_t* bytes, int32_t size) {
  return guarded<int32_t>([&]() -> int32_t {
    const std::optional<std::string_view> file = bytes_of(bytes, size);
    if (name == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "the name must not be null");
    if (!file) return no_bytes();
    Result<ExportLoader> loader = ExportLoader::open(name, *file);
    if (!loader) return fail(GRIDWRIGHT_BAD_FILE, loader.error().text());
    GameSlot slot{*std::move(loader)};
    finish_loading(slot);
    return add_game(std::move(slot));
  });
}

const char* gridwright_game_next_file(int32_t game) {
  return guarded<const char*>([&]() -> const char* {
    const GameSlot* slot = find_game(game);
    if (slot == nullptr) return no_such_handle("game", game);
    return give_text(slot->game ? "" : slot->loader->next_file());
  });
}

int32_t gridwright_game_add_file(int32_t game, const uint8_t* bytes, int32_t size) {
  const int32_t answer = guarded<int32_t>([&]() -> int32_t {
    GameSlot* slot = find_game(game);
    const std::optional<std::string_view> file = bytes_of(bytes, size);
    if (slot == nullptr) return no_such_handle("game", game);
    if (slot->game) return fail(GRIDWRIGHT_BAD_ARGUMENT, "the game needs no more files");
    if (!file) return no_bytes();
    if (const Result<Done> added = slot->loader->add_file(*file); !added)
      return fail(GRIDWRIGHT_BAD_FILE, added.error().text());
    finish_loading(*slot);
    return 0;
  });
  // It may have been left half loaded.
  if (answer == GRIDWRIGHT_NO_MEMORY || answer == GRIDWRIGHT_FAILED) close_game(game);
  return answer;
}

int32_t gridwright_game_close(int32_t game) {
  return guarded<int32_t>([&]() -> int32_t { return close_game(game) ? 0 : no_such_handle("game", game).code; });
}

const char* gridwright_game_text(int32_t game, int32_t which) {
  return with_game(game, [&](const OpenGame& open) -> const char* {
    switch (which) {
      case GRIDWRIGHT_GAME_NAME: return give_text(open.contents().name);
      case GRIDWRIGHT_GAME_AUTHOR: return give_text(open.contents().author);
      case GRIDWRIGHT_GAME_ENDING: return give_text(open.contents().ending);
      default: return no_such("text", which);
    }
  });
}

int32_t gridwright_level_count(int32_t game) {
  return with_game(game, [](const OpenGame& open) { return static_cast<int32_t>(open.contents().levels.size()); });
}

int32_t gridwright_level(int32_t game, int32_t level, GridwrightLevel* out) {
  return with_game(game, [&](const OpenGame& open) -> int32_t {
    if (!has_index(open.contents().levels, level)) return no_such("level", level);
    if (out == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "out must not be null");
    const auto index = static_cast<std::size_t>(level);
    const Level& found = open.level(index);
    const auto program = open.program(index);
    *out = {found.size().width,
            found.size().height,
            found.minimum.value_or(-1),
            found.stars ? threshold(found.stars->three) : -1,
            found.stars ? threshold(found.stars->two) : -1,
            found.turn_limit.value_or(-1),
            found.seed,
            packed(open.background(index).value_or(Rgba{0, 0, 0, 0})),
            program ? static_cast<float>(program->settings().realtime_interval.value_or(0)) : 0};
    return 0;
  });
}

const char* gridwright_level_text(int32_t game, int32_t level, int32_t which) {
  return with_game(game, [&](OpenGame& open) -> const char* {
    const Export& contents = open.contents();
    if (!has_index(contents.levels, level)) return no_such("level", level);
    const auto index = static_cast<std::size_t>(level);
    const auto fact = [&](std::string OpenGame::Facts::*member) -> const char* {
      const Result<OpenGame::Facts>& facts = open.facts(index);
      // A level that cannot be played is still listed. `gridwright_play_open` says what is wrong with it.
      return give_text(facts ? (*facts).*member : "");
    };
    switch (which) {
      case GRIDWRIGHT_LEVEL_NAME: return give_text(open.level(index).name);
      case GRIDWRIGHT_LEVEL_MESSAGE: return give_text(open.level(index).message);
      case GRIDWRIGHT_LEVEL_CHAPTER:
        return give_text(has_index(contents.chapters, level) ? contents.chapters[index] : "");
      case GRIDWRIGHT_LEVEL_SOLUTION: return fact(&OpenGame::Facts::solution);
      case GRIDWRIGHT_LEVEL_FINGERPRINT: return fact(&OpenGame::Facts::fingerprint);
      case GRIDWRIGHT_LEVEL_GOAL: return fact(&OpenGame::Facts::goal);
      default: return no_such("text", which);
    }
  });
}
