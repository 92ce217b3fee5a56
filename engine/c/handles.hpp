#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "engine/c/open_play.hpp"

// What is behind the handles of gridwright.h, and what its functions share. The Python package builds on it too.
namespace gridwright::c {

/// A game's handle has one or the other.
struct GameSlot {
  std::optional<ExportLoader> loader{};
  std::shared_ptr<OpenGame> game{};
};

/// These give the new handle. The play is closed with `game`.
std::int32_t add_game(GameSlot slot);
std::int32_t add_play(std::int32_t game, std::unique_ptr<OpenPlay> play);
/// Null for a handle that is not open.
GameSlot* find_game(std::int32_t game);
OpenPlay* find_play(std::int32_t play);
/// Whether it was open.
bool close_game(std::int32_t game);
bool close_play(std::int32_t play);

/// A call that has failed. It converts to what either sort of function then returns.
struct Failure {
  std::int32_t code;

  operator std::int32_t() const { return code; }
  operator const char*() const { return nullptr; }
};

/// Leaves the message for `gridwright_error`.
Failure fail(GridwrightError code, std::string_view message);
const std::string& latest_error();
std::int32_t latest_error_code();
Failure no_such_handle(std::string_view kind, std::int32_t handle);
/// As in "there is no level 7".
Failure no_such(std::string_view kind, std::int32_t number);
/// Keeps the text until this thread's next.
const char* give_text(std::string text);

/// Calls `work`, which returns an `Answer` or a Failure, and lets no exception out.
template <class Answer, class Work>
Answer guarded(Work work) noexcept {
#ifdef __cpp_exceptions
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(GRIDWRIGHT_NO_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(GRIDWRIGHT_FAILED, error.what());
  }
#else
  return work();
#endif
}

/// The same with the `OpenGame&` of a handle, which must be loaded.
template <class Work, class Answer = std::invoke_result_t<Work, OpenGame&>>
Answer with_game(std::int32_t game, Work work) noexcept {
  return guarded<Answer>([&]() -> Answer {
    const GameSlot* slot = find_game(game);
    if (slot == nullptr) return no_such_handle("game", game);
    if (!slot->game) return fail(GRIDWRIGHT_NOT_LOADED, "the game still needs " + slot->loader->next_file());
    return work(*slot->game);
  });
}

/// The same with an `OpenPlay&`.
template <class Work, class Answer = std::invoke_result_t<Work, OpenPlay&>>
Answer with_play(std::int32_t play, Work work) noexcept {
  return guarded<Answer>([&]() -> Answer {
    OpenPlay* found = find_play(play);
    if (found == nullptr) return no_such_handle("play", play);
    if (!found->is_sound()) return fail(GRIDWRIGHT_FAILED, "a step of this play was cut short: restore it or close it");
    return work(*found);
  });
}

template <class List>
bool has_index(const List& list, std::int32_t index) {
  return index >= 0 && static_cast<std::size_t>(index) < list.size();
}

/// Fills `out` with what `convert` makes of the first elements, and gives their whole number.
template <class List, class Element, class Convert>
std::int32_t fill_list(const List& list, Element* out, std::int32_t capacity, Convert convert) {
  if (capacity < 0 || (out == nullptr && capacity > 0))
    return fail(GRIDWRIGHT_BAD_ARGUMENT, "the capacity must be 0 or more, and 0 if there is no room to fill");
  const auto count = static_cast<std::int32_t>(list.size());
  std::transform(list.begin(), list.begin() + std::min(count, capacity), out, convert);
  return count;
}

}  // namespace gridwright::c
