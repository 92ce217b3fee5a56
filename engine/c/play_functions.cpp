// The functions of gridwright.h for playing.
#include <limits>

#include "engine/base/text.hpp"
#include "engine/c/gridwright.h"
#include "engine/c/handles.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/project.hpp"
#include "engine/play/counters.hpp"

using namespace gridwright;
using namespace gridwright::c;

namespace {

std::optional<Action> offered_action(const OpenPlay& play, int32_t action) {
  const std::span<const Action> offered = play.state().actions().offered();
  return has_index(offered, action) ? std::optional(offered[static_cast<std::size_t>(action)]) : std::nullopt;
}

std::string readout_text(OpenPlay& play) {
  std::vector<std::string> lines;
  for (const ShownCounter& counter : counters_in_use(play.state(), play.uses()))
    lines.push_back(printable(counter.name) + "\t" + counter.value);
  std::vector<std::string> held;
  for (const auto& [piece, caption] : held_pieces(play.state())) {
    const std::optional<Appearance> look = piece.get<Appearance>();
    std::string name = look ? look->name.text() : piece.prefab;
    std::ranges::replace(name, '_', ' ');
    if (name.empty()) name = "something";
    held.push_back(caption.empty() ? name : name.append(" (").append(caption).append(")"));
  }
  if (!held.empty()) lines.push_back("Carrying\t" + printable(join(held, ", ")));
  return join(lines, "\n");
}

const char* transcript_text(const OpenPlay& play) {
  const Result<Transcript> transcript =
      make_transcript(play.level(), play.state().setup().seed, play.playthrough().actions());
  Result<std::string> text = transcript ? write_transcript(*transcript) : transcript.error();
  if (!text) return fail(GRIDWRIGHT_FAILED, text.error().text());
  return give_text(*std::move(text));
}

}  // namespace

int32_t gridwright_play_open(int32_t game, int32_t level) {
  return with_game(game, [&](OpenGame& open) -> int32_t {
    if (!has_index(open.contents().levels, level)) return no_such("level", level);
    const auto index = static_cast<std::size_t>(level);
    Result<Play> start = open.start(index);
    if (!start) return fail(GRIDWRIGHT_BAD_FILE, start.error().text());
    return add_play(game, std::make_unique<OpenPlay>(find_game(game)->game, index, *std::move(start)));
  });
}

int32_t gridwright_play_close(int32_t play) {
  return guarded<int32_t>([&]() -> int32_t { return close_play(play) ? 0 : no_such_handle("play", play).code; });
}

int32_t gridwright_action_count(int32_t play) {
  return with_play(play,
                   [](const OpenPlay& open) { return static_cast<int32_t>(open.state().actions().offered().size()); });
}

const char* gridwright_action_text(int32_t play, int32_t action, int32_t which) {
  return with_play(play, [&](const OpenPlay& open) -> const char* {
    const std::optional<Action> known = offered_action(open, action);
    if (!known) return no_such("action", action);
    if (which == GRIDWRIGHT_ACTION_NAME) return give_text(open.state().actions().name(*known));
    if (which == GRIDWRIGHT_ACTION_KEY) return give_text(open.state().actions()[*known].key);
    return no_such("text", which);
  });
}

int32_t gridwright_action_is_useful(int32_t play, int32_t action) {
  return with_play(play, [&](OpenPlay& open) -> int32_t {
    const std::optional<Action> known = offered_action(open, action);
    if (!known) return no_such("action", action);
    return open.masks().useful[static_cast<std::size_t>(*known)] ? 1 : 0;
  });
}

int32_t gridwright_step(int32_t play, int32_t action) {
  return with_play(play, [&](OpenPlay& open) -> int32_t {
    const std::optional<Action> known = offered_action(open, action);
    if (!known && action != GRIDWRIGHT_TICK) return no_such("action", action);
    return open.give([&](Playthrough& played) { return known ? played.step(*known) : played.tick(); }) ? 1 : 0;
  });
}

int32_t gridwright_undo(int32_t play) {
  return with_play(play,
                   [](OpenPlay& open) { return open.give([](Playthrough& played) { return played.undo(); }) ? 1 : 0; });
}

int32_t gridwright_restart(int32_t play) {
  return with_play(
      play, [](OpenPlay& open) { return open.give([](Playthrough& played) { return played.restart(); }) ? 1 : 0; });
}

int32_t gridwright_is_ticking(int32_t play) {
  return with_play(play, [](OpenPlay& open) { return open.is_ticking() ? 1 : 0; });
}

const char* gridwright_save(int32_t play) {
  return with_play(play, [](const OpenPlay& open) { return give_text(open.save()); });
}

int32_t gridwright_restore(int32_t play, const char* saved) {
  return guarded<int32_t>([&]() -> int32_t {
    OpenPlay* open = find_play(play);
    if (open == nullptr) return no_such_handle("play", play);
    if (saved == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "the saved play must not be null");
    if (const Result<Done> restored = open->restore(saved); !restored)
      return fail(GRIDWRIGHT_BAD_FILE, restored.error().in_file("the saved play").text());
    return 0;
  });
}

int32_t gridwright_view(int32_t play, GridwrightView* out) {
  static_assert(static_cast<int>(GameStatus::won) == GRIDWRIGHT_WON &&
                static_cast<int>(GameStatus::lost) == GRIDWRIGHT_LOST);
  return with_play(play, [&](OpenPlay& open) -> int32_t {
    if (out == nullptr) return fail(GRIDWRIGHT_BAD_ARGUMENT, "out must not be null");
    using Limits = std::numeric_limits<int32_t>;
    const Screen screen = open.screen();
    const Playthrough& played = open.playthrough();
    const Game game = played.state().game();
    *out = {static_cast<int32_t>(game.status),
            played.actions_used(),
            game.turn,
            static_cast<int32_t>(std::clamp<std::int64_t>(game.score, Limits::min(), Limits::max())),
            played.stars().value_or(0),
            played.can_undo() ? 1 : 0,
            screen.corner.x,
            screen.corner.y,
            screen.size.width,
            screen.size.height};
    return 0;
  });
}

const char* gridwright_play_text(int32_t play, int32_t which) {
  return with_play(play, [&](OpenPlay& open) -> const char* {
    switch (which) {
      case GRIDWRIGHT_PLAY_MESSAGES: return give_text(join(open.playthrough().readout().messages, "\n"));
      case GRIDWRIGHT_PLAY_READOUT: return give_text(readout_text(open));
      case GRIDWRIGHT_PLAY_STATE: return give_text(write_level(standalone(from_state(open.state(), open.level()))));
      case GRIDWRIGHT_PLAY_TRANSCRIPT: return transcript_text(open);
      default: return no_such("text", which);
    }
  });
}
