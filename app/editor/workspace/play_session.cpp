#include "app/editor/workspace/play_session.hpp"

#include "app/editor/model/document.hpp"

namespace gridwright::editor {
namespace {

constexpr double kSecondsPerAction = 0.22;

}  // namespace

PlaySession::PlaySession(Level level, Play start) : level_(std::move(level)), revision_(unique_number()) {
  plays_.push_back(std::move(start));
}

void PlaySession::apply(Action action) {
  std::optional<Play> next = Reducer::apply(play(), action);
  if (!next) return script_.clear();
  plays_.push_back(std::move(*next));
  revision_ = unique_number();
}

void PlaySession::act(Action action) {
  script_.clear();
  apply(action);
}

void PlaySession::take_back() {
  script_.clear();
  if (plays_.size() > 1) plays_.pop_back();
  revision_ = unique_number();
}

void PlaySession::restart() {
  plays_.erase(plays_.begin() + 1, plays_.end());
  take_back();
}

void PlaySession::play_back(std::vector<Action> actions, double now) {
  restart();
  script_ = std::move(actions);
  next_due_ = now + 2 * kSecondsPerAction;
}

void PlaySession::advance(double now) {
  if (!is_playing_back() || now < next_due_) return;
  next_due_ = now + kSecondsPerAction;
  apply(script_[plays_.size() - 1]);
}

}  // namespace gridwright::editor
