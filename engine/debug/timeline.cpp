#include "engine/debug/timeline.hpp"

#include "engine/level/from_state.hpp"

namespace gridwright {

Timeline::Timeline(Recording recording, Point cursor)
    : recording_(std::make_unique<Recording>(std::move(recording))), replay_(*recording_, 0, 0, Timing::on) {
  go_to(cursor);
}

Point Timeline::cursor() const {
  return {replay_.branch(), replay_.turn(), next_system() == record().runs.size() ? Point::kWholeTurn : next_system()};
}

bool Timeline::is_stop(std::size_t systems, Stride stride) const {
  const std::vector<SystemRun>& runs = record().runs;
  if (systems == 0 || systems == runs.size() || stride == Stride::system) return true;
  if (stride == Stride::wave) return runs[systems].wave != runs[systems - 1].wave;
  if (stride == Stride::rule) return runs[systems].line != runs[systems - 1].line;
  if (stride == Stride::match) return runs[systems].line != 0 || runs[systems - 1].line != 0;
  return stride == Stride::submove && runs[systems].part != runs[systems - 1].part;
}

std::size_t Timeline::first_just_run() const {
  std::size_t first = next_system() == 0 ? 0 : next_system() - 1;
  while (!is_stop(first, stride_)) --first;
  return first;
}

bool Timeline::is_what_if() const {
  const Point at = cursor();
  if (at.is_mid_turn() && at.turn == 0) return false;
  return recording_->branch(recording_->owner(at.branch, at.is_mid_turn() ? at.turn - 1 : at.turn)).what_if;
}

int Timeline::actions_used() const {
  const std::optional<int> won = recording_->last_marked(replay_.branch(), replay_.turn(), Mark::win);
  return recording_->actions_used(replay_.branch(), won.value_or(replay_.turn()));
}

std::optional<int> Timeline::stars() const {
  const std::optional<StarThresholds>& thresholds = recording_->level().stars;
  if (state().status() != GameStatus::won || !thresholds || is_what_if()) return std::nullopt;
  return stars_for(actions_used(), *thresholds);
}

Level Timeline::to_level() const { return from_state(state(), recording_->level(), recording_->catalog()); }

void Timeline::go_to(Point point) {
  point = recording_->clamped(point);
  if (point.systems == 0 && point.turn > 0) point = {point.branch, point.turn - 1};
  if (point.branch == replay_.branch()) {
    replay_.seek(point.turn);
  } else {
    replay_ = Replay(*recording_, point.branch, point.turn, Timing::on);
  }
  replay_.wind_to(point.systems);
  stride_ = point.is_mid_turn() ? Stride::system : Stride::turn;
  revision_ = fresh_revision();
}

bool Timeline::step(Heading heading, Stride stride) {
  Point target = cursor();
  if (heading == Heading::backwards) {
    if (target.turn == 0 && next_system() == 0) return false;
    stride_ = stride;
    target.systems = first_just_run();
  } else {
    if (!target.is_mid_turn()) {
      if (!replay_.next()) return false;
      target = {target.branch, target.turn + 1, 0};
    }
    if (record().runs.empty()) {
      target.systems = Point::kWholeTurn;
    } else {
      while (!is_stop(++target.systems, stride)) {
      }
    }
  }
  go_to(target);
  stride_ = stride;
  return true;
}

std::size_t Timeline::branch_playing(Point from, Action action) {
  const std::size_t owner = recording_->owner(from.branch, from.turn);
  const auto plays_it = [&](std::size_t index) {
    const Branch& branch = recording_->branch(index);
    const bool goes_on_from_here =
        index == owner || (branch.parent == owner && branch.fork == from.turn && !branch.starts_with_edits);
    return goes_on_from_here && from.turn < branch.last_turn() &&
           branch.actions[static_cast<std::size_t>(from.turn - branch.fork)] == action;
  };
  // Stays on the cursor's branch where that can be, unless it would lead the player into a what-if unawares.
  if (from.turn < last_turn()) {
    const std::size_t next_owner = recording_->owner(from.branch, from.turn + 1);
    if (plays_it(next_owner)) return recording_->branch(from.branch).what_if ? next_owner : from.branch;
  }
  for (std::size_t index = owner; index < recording_->branches().size(); ++index) {
    if (plays_it(index)) return index;
  }
  const std::size_t grown = from.turn == recording_->branch(owner).last_turn() ? owner : recording_->fork(from);
  recording_->append(grown, action);
  return grown;
}

bool Timeline::act(Action action) {
  if (cursor().is_mid_turn()) go_to({replay_.branch(), replay_.turn()});
  if (state().status() != GameStatus::playing) return false;
  go_to({branch_playing(cursor(), action), replay_.turn() + 1});
  return true;
}

bool Timeline::take_back() {
  Point at = cursor();
  const auto owner = [&]() -> const Branch& { return recording_->branch(recording_->owner(at.branch, at.turn)); };
  const auto is_at_edits = [&] { return !at.is_mid_turn() && owner().starts_with_edits && owner().fork == at.turn; };
  while (!at.is_mid_turn() && !is_at_edits() && recording_->last_marked(at.branch, at.turn, Mark::cancel) == at.turn)
    --at.turn;
  if (is_at_edits()) {
    go_to({owner().parent, at.turn});
    return true;
  }
  const bool has_skipped = at != cursor();
  if (has_skipped) go_to(at);
  return step(Heading::backwards, Stride::turn) || has_skipped;
}

std::size_t Timeline::load(std::span<const Action> actions, std::string name, Point from) {
  const std::size_t branch = recording_->fork(from, std::move(name));
  go_to({branch, recording_->branch(branch).fork});
  GameStatus status = state().status();
  for (const Action action : actions) {
    if (status != GameStatus::playing) break;
    status = recording_->append(branch, action).status();
  }
  return branch;
}

Result<Done> Timeline::what_if(const Edit& edit) {
  const Point at{replay_.branch(), replay_.turn()};
  std::size_t branch = recording_->owner(at.branch, at.turn);
  if (!recording_->takes_edits(branch)) {
    // Tried first, so that an edit that is wrong or changes nothing leaves no branch behind.
    State trial = recording_->state_at(at);
    Journal written;
    Result<Done> tried = apply_edit(trial, recording_->components(), edit, written);
    if (!tried || written.empty()) return tried;
    branch = recording_->fork_what_if(at);
  }
  if (Result<Done> added = recording_->add_edit(branch, edit); !added) return added;
  replay_ = Replay(*recording_, branch, at.turn, Timing::on);
  stride_ = Stride::system;
  revision_ = fresh_revision();
  return Done{};
}

}  // namespace gridwright
