#include "engine/c/play_show.hpp"

#include <algorithm>

#include "engine/play/game_keys.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::c {

void PlayShow::start(const Playthrough& play, const LatestTurn& turn, bool follows_on) {
  const State& state = play.state();
  const Journal& journal = play.journal();
  scene_.look_again();
  shown_.reset();
  round_starts_.clear();
  if (!follows_on || !play.has_latest_turn()) animation_.clear();
  if (play.actions_used() == 0) {
    shown_ = as_drawn(state);
  } else if (plays_as_puzzlescript(state) && turn.round_starts.size() > 1) {
    round_starts_ = turn.round_starts;
    round_ = 1;
    seconds_in_round_ = 0;
    shown_ = state;
    shown_->world().undo(journal, round_starts_[round_], journal.size());
    round_screen_ = screen_of(*shown_, round_screen_);
  } else {
    animation_.show(state, journal, journal.changes().subspan(play.first_write()), turn.notes);
  }
  if (!is_showing_rounds()) round_screen_ = screen_of(state, round_screen_);
}

void PlayShow::advance(const Playthrough& play, double seconds) {
  // The painter's clock stops well beyond this, and a frame would then never be timely.
  constexpr double kLongestPause = 3600;
  seconds = std::min(seconds, kLongestPause);
  seconds_ += seconds;
  animation_.advance(seconds);
  if (!is_showing_rounds()) return;
  const std::size_t shown = round_;
  for (seconds_in_round_ += seconds; seconds_in_round_ >= seconds_a_round_ && is_showing_rounds(); ++round_)
    seconds_in_round_ -= seconds_a_round_;
  // A minute skips to the end of any turn.
  if (seconds >= 60) round_ = round_starts_.size();
  if (round_ == shown) return;
  scene_.look_again();
  if (is_showing_rounds()) {
    shown_->world().redo(play.journal(), round_starts_[shown], round_starts_[round_]);
  } else {
    shown_.reset();
  }
  round_screen_ = screen_of(shown_ ? *shown_ : play.state(), round_screen_);
}

std::vector<BoardScene::Item> PlayShow::draw(const Playthrough& play, Painter& painter, const Headings& headings,
                                             std::span<const DecorationLayer> decoration, Screen window) {
  return scene_.draw({shown_ ? *shown_ : play.state(), painter, headings, animation_, decoration, seconds_}, window);
}

}  // namespace gridwright::c
