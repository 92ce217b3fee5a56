#include "engine/c/play_trail.hpp"

#include <algorithm>

#include "engine/play/game_keys.hpp"

namespace gridwright::c {
namespace {

constexpr std::size_t kTurnsBetweenMoments = 16;
constexpr std::size_t kMostMoments = 32;

/// A player may cross screens in the rounds that `again` adds, before it is lost.
class ScreenFollower : public TurnObserver {
 public:
  ScreenFollower(const State& state, std::optional<Screen>& screen) : state_(&state), screen_(&screen) {}

  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
  void round_started() override { *screen_ = screen_of(*state_, *screen_); }

 private:
  const State* state_;
  std::optional<Screen>* screen_;
};

}  // namespace

void PlayTrail::follow(const Playthrough& play) {
  std::vector<Action> actions = play.actions();
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(actions, actions_).in1 - actions.begin());
  if (kept_.empty()) kept_.push_back({0, play.start(), {}, screen_of(play.start())});
  while (kept_.back().turn > shared) kept_.pop_back();
  if (!now_ || now_->turn > shared) now_ = kept_.back();
  actions_ = std::move(actions);
  while (now_->turn < actions_.size()) play_on(actions_[now_->turn]);
}

void PlayTrail::play_on(Action action) {
  State& state = now_->state;
  ScreenFollower follower(state, now_->screen);
  journal_.clear();
  state.world().attach(&journal_);
  step(state, action, now_->screen ? &follower : nullptr);
  state.world().attach(nullptr);
  if (!keys_are_turns(state)) state.past = kept_.front().state.past;
  now_->headings.follow(state, journal_, journal_.changes());
  now_->screen = screen_of(state, now_->screen);
  if (++now_->turn % kTurnsBetweenMoments != 0) return;
  // Undo seldom goes far back, and then plays from the start.
  if (kept_.size() == kMostMoments) kept_.erase(kept_.begin() + 1);
  kept_.push_back(*now_);
}

}  // namespace gridwright::c
