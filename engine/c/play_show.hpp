#pragma once

#include <optional>
#include <vector>

#include "engine/play/latest_turn.hpp"
#include "engine/render/board_scene.hpp"

namespace gridwright::c {

/// A play as it is seen, which is behind its state while pieces glide or a PuzzleScript game's rounds follow each
/// other.
class PlayShow {
 public:
  explicit PlayShow(double seconds_a_round) : seconds_a_round_(seconds_a_round) {}

  /// Starts to show what has happened. `follows_on` if that is one turn since the last time. Until the next time, the
  /// play must stay as it is.
  void start(const Playthrough& play, const LatestTurn& turn, bool follows_on);
  void advance(const Playthrough& play, double seconds);
  /// Whether the turn is still being shown.
  bool is_busy() const { return animation_.is_busy() || is_showing_rounds(); }
  bool is_showing_rounds() const { return round_ < round_starts_.size(); }
  /// Whether the last picture had sprites that animate.
  bool is_animated() const { return scene_.is_animated(); }

  /// Of the round that is showing, if one is.
  std::optional<Screen> screen_of_round() const { return is_showing_rounds() ? round_screen_ : std::nullopt; }
  std::vector<BoardScene::Item> draw(const Playthrough& play, Painter& painter, const Headings& headings,
                                     std::span<const DecorationLayer> decoration, Screen window);

 private:
  BoardScene scene_;
  Animation animation_;
  double seconds_ = 0;
  std::optional<State> shown_;  ///< Where that is not the play's own.
  std::vector<std::size_t> round_starts_;
  std::size_t round_ = 0;  ///< The one whose start is showing.
  std::optional<Screen> round_screen_;
  double seconds_a_round_;
  double seconds_in_round_ = 0;
};

}  // namespace gridwright::c
