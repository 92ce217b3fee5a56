#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/c/gridwright.h"
#include "engine/c/open_game.hpp"
#include "engine/c/play_show.hpp"
#include "engine/c/play_trail.hpp"
#include "engine/play/agent_game.hpp"
#include "engine/play/level_uses.hpp"

namespace gridwright::c {

/// A level being played. All that is not the play itself is worked out when it is first asked for.
class OpenPlay {
 public:
  /// The latest draw list.
  struct Picture {
    std::vector<GridwrightItem> items{};
    std::vector<GridwrightPoint> points{};
  };

  /// `start` is of that level, with any seed.
  OpenPlay(std::shared_ptr<OpenGame> game, std::size_t level, Play start);

  OpenGame& game() const { return *game_; }
  const Level& level() const { return game_->level(level_); }
  const Playthrough& playthrough() const { return play_; }
  const State& state() const { return play_.state(); }

  /// Gives the playthrough one input, by `bool(Playthrough&)`.
  template <class Input>
  bool give(Input input) {
    is_sound_ = false;
    const bool had_turn = play_.has_latest_turn() && !play_.outcome().failed();
    const bool has_changed = input(play_);
    // A cancelled turn changes nothing, but what the one before it did is no longer the latest.
    if (has_changed || (had_turn && play_.outcome().failed())) note_change();
    is_sound_ = true;
    return has_changed;
  }
  /// Not after an input was cut short, as by a lack of memory.
  bool is_sound() const { return is_sound_; }

  std::string save() const;
  Result<Done> restore(std::string_view saved);

  const ActionMasks& masks();
  const LevelUses& uses();
  const std::vector<TurnEvent>& events();
  Screen screen();
  /// As `gridwright_is_ticking`.
  bool is_ticking();

  /// Its place in entity order, or -1 for none.
  std::int32_t number_of(Entity entity) const;
  /// The living one, or none.
  Entity entity_numbered(std::int32_t number);

  /// As `gridwright_advance`.
  GridwrightMotion advance(double seconds);
  void draw(Screen window);
  const Picture& picture() const { return picture_; }

 private:
  void note_change();
  const LatestTurn& latest_turn();
  const PlayTrail& trail();
  PlayShow& show();
  void add_to_picture(const BoardScene::Item& placed);

  std::shared_ptr<OpenGame> game_;
  std::size_t level_;
  Playthrough play_;
  bool is_sound_ = true;
  std::optional<LevelUses> uses_;
  std::vector<Entity> by_order_;  ///< The level's own.

  std::uint64_t revision_ = 1;
  std::optional<ActionMasks> masks_;
  std::optional<LatestTurn> latest_turn_;
  std::optional<std::vector<TurnEvent>> events_;
  PlayTrail trail_;
  std::uint64_t trail_revision_ = 0;
  std::unique_ptr<PlayShow> show_;
  std::uint64_t show_revision_ = 0;
  bool is_drawn_ = false;  ///< Since the last change.
  Picture picture_;
};

/// 0xRRGGBBAA.
std::uint32_t packed(Rgba colour);

}  // namespace gridwright::c
