#include "engine/debug/debugger.hpp"

#include <algorithm>
#include <chrono>

#include "engine/base/edited_lines.hpp"
#include "engine/debug/rerun.hpp"
#include "engine/debug/rule_text.hpp"

namespace gridwright {
namespace {

constexpr double kSlowest = 0.1;
constexpr double kFastest = 10'000;
/// After a stall, playback goes on from where it was rather than leap.
constexpr double kLongestFrameSeconds = 0.25;
/// A run's stretches double in length until one takes this long.
constexpr std::chrono::milliseconds kStretchTime(15);
constexpr int kFirstStretchTurns = 32;

}  // namespace

void Debugger::advance(double seconds) {
  // After a jump, pieces that were gliding are somewhere else.
  if (std::exchange(animated_revision_, timeline_.revision()) != timeline_.revision()) animation_.clear();
  animation_.advance(seconds);
  if (playing_ && running_) {
    run_a_stretch();
  } else if (playing_ && seconds > 0) {
    turns_due_ += std::min(seconds, kLongestFrameSeconds) * turns_per_second_;
    const auto turns = static_cast<int>(turns_due_);
    turns_due_ -= turns;
    if (turns > 0) play_turns(turns);
  }
  for (History& each : watches_) each.update(timeline_);
}

void Debugger::set_playing(bool playing) {
  playing_ = playing && !timeline_.is_at_end();
  running_.reset();
  turns_due_ = 1;
}

void Debugger::set_turns_per_second(double speed) {
  turns_per_second_ = speed > kSlowest ? std::min(speed, kFastest) : kSlowest;
}

void Debugger::play_turns(int turns) {
  const Point from = timeline_.cursor();
  const int last = from.turn + turns - (from.is_mid_turn() ? 1 : 0);
  if (const auto found = next_hit(timeline_.recording(), breakpoints_, from, Heading::forwards, last))
    return stop_at(*found);
  if (!timeline_.is_at_end()) {
    timeline_.go_to({from.branch, last});
    if (turns == 1 && !from.is_mid_turn()) animate();
  }
  playing_ = !timeline_.is_at_end();
}

bool Debugger::act(Action action) {
  playing_ = false;
  if (!timeline_.act(action)) return false;
  const Point now = timeline_.cursor();
  if (const auto found =
          next_hit(timeline_.recording(), breakpoints_, {now.branch, now.turn - 1}, Heading::forwards, now.turn)) {
    stop_at(*found);
  } else {
    animate();
  }
  return true;
}

bool Debugger::step(Heading heading, Stride stride) {
  playing_ = false;
  const Point from = timeline_.cursor();
  if (!timeline_.step(heading, stride)) return false;
  if (heading == Heading::forwards && (stride != Stride::turn || !from.is_mid_turn())) animate();
  return true;
}

bool Debugger::run(Heading heading) {
  playing_ = false;
  const Point from = timeline_.cursor();
  const std::optional<Hit> found = next_hit(timeline_.recording(), breakpoints_, from, heading);
  if (found) {
    stop_at(*found);
  } else {
    timeline_.go_to({from.branch, heading == Heading::forwards ? timeline_.last_turn() : 0});
  }
  return found.has_value();
}

void Debugger::start_run(Heading heading) {
  playing_ = true;
  running_ = heading;
  stretch_turns_ = kFirstStretchTurns;
  run_a_stretch();
}

void Debugger::run_a_stretch() {
  const auto began = std::chrono::steady_clock::now();
  const Point from = timeline_.cursor();
  const int end = running_ == Heading::forwards ? timeline_.last_turn() : 0;
  const int last = from.turn + std::clamp(end - from.turn, -stretch_turns_, stretch_turns_);
  if (const auto found = next_hit(timeline_.recording(), breakpoints_, from, *running_, last)) return stop_at(*found);
  const bool can_stop = std::ranges::any_of(breakpoints_, &Breakpoint::enabled);
  timeline_.go_to({from.branch, can_stop ? last : end});
  playing_ = can_stop && last != end;
  if (!playing_) miss_ = running_;
  if (playing_ && std::chrono::steady_clock::now() - began < kStretchTime) stretch_turns_ *= 2;
}

void Debugger::stop_at(const Hit& hit) {
  playing_ = false;
  timeline_.go_to(hit.point);
  hit_ = hit;
  hit_revision_ = timeline_.revision();
}

void Debugger::animate() {
  if (timeline_.record().fault != nullptr) return;
  const Events events = timeline_.just_changed();
  animation_.show(timeline_.state(), *events.journal, events.changes, events.notes);
  animated_revision_ = timeline_.revision();
}

void Debugger::watch(const Probe& probe) {
  if (std::ranges::find(watches_, probe, &History::probe) != watches_.end()) return;
  watches_.emplace_back(probe).update(timeline_);
}

DebugSetup Debugger::setup() const {
  DebugSetup setup{breakpoints_, {}};
  for (const History& each : watches_) setup.watches.push_back(each.probe());
  return setup;
}

void Debugger::restore(const DebugSetup& setup) {
  breakpoints_.insert(breakpoints_.end(), setup.breakpoints.begin(), setup.breakpoints.end());
  for (const Probe& probe : setup.watches) watch(probe);
}

const CausalTree& Debugger::causes() {
  // Stepping within a turn leaves its tree as it is.
  const Point cursor = timeline_.cursor();
  const std::tuple turn(timeline_.recording().revision(), cursor.branch, cursor.turn);
  if (std::exchange(causes_turn_, turn) != turn)
    causes_ = causal_tree(timeline_.record(), Labels(timeline_.state(), timeline_.record().journal));
  return causes_;
}

const Debugger::Explanation& Debugger::why() {
  if (std::exchange(explained_revision_, timeline_.revision()) != timeline_.revision()) {
    explanation_ = {why_blocked(timeline_), why_ended(timeline_), what_is_lacking(timeline_.state()),
                    rule_notices(timeline_)};
  }
  return explanation_;
}

Result<Debugger::LevelChange> Debugger::change_level(const Level& level) {
  const Point cursor = timeline_.cursor();
  Result<Rerun> result = rerun(timeline_.recording(), level, cursor.branch);
  if (!result) return result.error();
  for (Breakpoint& each : breakpoints_)
    each.line = follow_line(timeline_.recording().level().rules, level.rules, each.line);
  std::erase_if(breakpoints_,
                [](const Breakpoint& each) { return each.kind == Breakpoint::Kind::rule_fires && each.line == 0; });
  timeline_ = Timeline(std::move(result->recording), cursor);

  EntityMatcher& matcher = result->matcher;
  for (const History& old : std::exchange(watches_, {})) {
    Probe probe = old.probe();
    probe.entity = matcher.of(probe.entity);
    if (probe.entity) watch(probe);
  }
  std::erase_if(breakpoints_,
                [&](const Breakpoint& each) { return each.probe.entity && !matcher.of(each.probe.entity); });
  for (Breakpoint& each : breakpoints_) each.probe.entity = matcher.of(each.probe.entity);
  return LevelChange{result->first_difference, result->edits_dropped, result->actions_dropped};
}

}  // namespace gridwright
