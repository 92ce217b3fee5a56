#include "engine/c/handles.hpp"

#include <fmt/core.h>

#include <limits>
#include <unordered_map>

#include "engine/base/mutex.hpp"
#include "engine/base/text.hpp"

namespace gridwright::c {
namespace {

struct PlaySlot {
  std::int32_t game = 0;
  std::unique_ptr<OpenPlay> play;
};

struct Handles {
  Mutex mutex;
  std::unordered_map<std::int32_t, GameSlot> games;
  std::unordered_map<std::int32_t, PlaySlot> plays;
  std::int32_t last = 0;

  /// Games and plays share one count, so that neither is taken for the other.
  std::int32_t next() {
    do {
      last = last == std::numeric_limits<std::int32_t>::max() ? 1 : last + 1;
    } while (games.contains(last) || plays.contains(last));
    return last;
  }
};

/// Never destroyed, since a garbage collector may close a handle as the program ends.
Handles& handles() {
  static Handles& all = *new Handles;
  return all;
}

thread_local std::string error_text;
thread_local std::int32_t error_code = 0;
thread_local std::string given_text;

}  // namespace

std::int32_t add_game(GameSlot slot) {
  const std::lock_guard lock(handles().mutex);
  return handles().games.emplace(handles().next(), std::move(slot)).first->first;
}

std::int32_t add_play(std::int32_t game, std::unique_ptr<OpenPlay> play) {
  const std::lock_guard lock(handles().mutex);
  return handles().plays.emplace(handles().next(), PlaySlot{game, std::move(play)}).first->first;
}

GameSlot* find_game(std::int32_t game) {
  const std::lock_guard lock(handles().mutex);
  const auto found = handles().games.find(game);
  return found != handles().games.end() ? &found->second : nullptr;
}

OpenPlay* find_play(std::int32_t play) {
  const std::lock_guard lock(handles().mutex);
  const auto found = handles().plays.find(play);
  return found != handles().plays.end() ? found->second.play.get() : nullptr;
}

bool close_game(std::int32_t game) {
  const std::lock_guard lock(handles().mutex);
  std::erase_if(handles().plays, [&](const auto& entry) { return entry.second.game == game; });
  return handles().games.erase(game) > 0;
}

bool close_play(std::int32_t play) {
  const std::lock_guard lock(handles().mutex);
  return handles().plays.erase(play) > 0;
}

Failure fail(GridwrightError code, std::string_view message) {
  error_code = code;
  // Short enough to need no memory.
  if (code == GRIDWRIGHT_NO_MEMORY) {
    error_text = message;
  } else {
    error_text = printable(message);
  }
  return {code};
}

const std::string& latest_error() { return error_text; }

std::int32_t latest_error_code() { return error_code; }

Failure no_such_handle(std::string_view kind, std::int32_t handle) {
  return fail(GRIDWRIGHT_BAD_HANDLE, fmt::format("{} is no open {}", handle, kind));
}

Failure no_such(std::string_view kind, std::int32_t number) {
  return fail(GRIDWRIGHT_BAD_ARGUMENT, fmt::format("there is no {} {}", kind, number));
}

const char* give_text(std::string text) {
  given_text = std::move(text);
  return given_text.c_str();
}

}  // namespace gridwright::c
