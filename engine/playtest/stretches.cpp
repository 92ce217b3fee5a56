#include "engine/playtest/stretches.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace gridwright::playtest {
namespace {

class StretchFinder {
 public:
  StretchFinder(AttemptReport& report, const Winnability* states, MoveTeller& tell, const Step& start)
      : report_(&report), states_(states), tell_(&tell) {
    if (fate(start) == Fate::winnable) winnable_at_start_ = winnable_ = 0;
  }

  Fate fate(const Step& step) const { return states_ != nullptr ? states_->fate(step.node) : Fate::unknown; }

  void take(const Step& before, const Step& step) {
    step.goes_forward() ? go_forward(before, step) : go_back(step);
    if (fate(step) == Fate::winnable) winnable_ = step.moment.actions;
    if (fate(step) == Fate::unknown && states_ != nullptr) {
      std::optional<int>& least = winnable_by_state_.try_emplace(key_of(step), winnable_).first->second;
      least = std::min(least, winnable_);
    }
    if (open_) stretch_by_state_[step.node] = *open_;
  }

  void close(StretchEnd end, Moment moment) {
    if (!open_) return;
    Stretch& stretch = report_->stretches[*std::exchange(open_, std::nullopt)];
    stretch.end = end;
    stretch.ended = moment;
    stretch.time += moment.time - opened_at_;
  }

 private:
  static std::pair<Winnability::Node, int> key_of(const Step& step) { return {step.node, step.moment.actions}; }

  void go_forward(const Step& before, const Step& step) {
    const bool was_hopeless = fate(before) == Fate::unwinnable;
    if (was_hopeless && !open_) reopen(before);
    if (open_ && step.effect == Effect::move) ++report_->stretches[*open_].moves;
    if (step.status == GameStatus::lost) {
      if (!was_hopeless) report_->losses.push_back({step.moment, (*tell_)(before, step)});
      close(StretchEnd::lost, step.moment);
    } else if (!was_hopeless && fate(step) == Fate::unwinnable) {
      begin(step, fate(before) == Fate::winnable ? std::optional((*tell_)(before, step)) : std::nullopt);
    } else if (step.status == GameStatus::playing && fate(step) == Fate::unknown) {
      // Of ticks, only the one that ends what is proved.
      if (step.effect == Effect::move || fate(before) == Fate::winnable) ++report_->unknown_moves;
    }
  }

  void go_back(const Step& step) {
    const auto known = winnable_by_state_.find(key_of(step));
    winnable_ = known != winnable_by_state_.end() ? known->second : winnable_at_start_;
    if (fate(step) != Fate::unwinnable)
      close(step.effect == Effect::undo ? StretchEnd::undid : StretchEnd::restarted, step.moment);
  }

  void begin(const Step& step, std::optional<Move> move) {
    open_ = report_->stretches.size();
    opened_at_ = step.moment.time;
    report_->stretches.push_back({.began = step.moment, .move = std::move(move), .winnable_actions = winnable_});
  }

  /// The player has gone back to an unwinnable state, and plays on from it. Only a checkpoint can be a new one.
  void reopen(const Step& from) {
    const auto known = stretch_by_state_.find(from.node);
    if (known == stretch_by_state_.end()) return begin(from, std::nullopt);
    open_ = known->second;
    opened_at_ = from.moment.time;
  }

  AttemptReport* report_;
  const Winnability* states_;
  MoveTeller* tell_;
  std::optional<std::size_t> open_;
  std::int64_t opened_at_ = 0;
  std::map<Winnability::Node, std::size_t> stretch_by_state_;
  /// How many of the actions that stand are proved to have left a win. Undo brings an earlier count back.
  std::optional<int> winnable_;
  std::optional<int> winnable_at_start_;
  std::map<std::pair<Winnability::Node, int>, std::optional<int>> winnable_by_state_;
};

}  // namespace

void find_stretches(Trace& trace, const Winnability* states, MoveTeller& tell) {
  StretchFinder finder(trace.report, states, tell, trace.steps.front());
  // No move is to blame in a level that never had a win.
  if (finder.fate(trace.steps.front()) == Fate::unwinnable) return;
  for (std::size_t i = 1; i < trace.steps.size(); ++i) finder.take(trace.steps[i - 1], trace.steps[i]);
  finder.close(StretchEnd::left, trace.report.end);
}

}  // namespace gridwright::playtest
