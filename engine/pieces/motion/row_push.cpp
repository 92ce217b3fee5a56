#include "engine/pieces/motion/row_push.hpp"

#include <algorithm>

#include "engine/pieces/motion/shoving.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool covers(const World& world, Entity piece, Cell cell) {
  return footprint_of(world, piece).covers(world.cell_of(piece), cell);
}

}  // namespace

Cell next_cell(const State& state, Entity piece, Offset direction) {
  const World& world = state.world();
  const Cell next = world.cell_of(piece) + direction;
  return state.setup().move.wraps && !world.has<Footprint>(piece) ? wrapped(world.size(), next) : next;
}

Cell RowPush::cell_beyond(const State& state, Cell cell, Group group) const {
  const auto is_under = [&](Entity box) { return covers(state.world(), box, cell); };
  while (std::ranges::any_of(members(group), is_under)) cell = cell + step_.direction;
  return state.setup().move.wraps ? wrapped(state.world().size(), cell) : cell;
}

void RowPush::add_boxes_at(const World& world, Cell cell, Entity pusher) {
  each_covering(world, cell, [&](Entity box) {
    if (world.has<Pushable>(box) && box != step_.mover && masks_meet(world, pusher, box) &&
        std::ranges::count(moving_, box) == 0) {
      moving_.push_back(box);
    }
  });
}

bool RowPush::is_jammed(const Turn& turn, Group group) const {
  return std::ranges::any_of(members(group), [&](Entity box) {
    const Cell to = next_cell(turn.state(), box, step_.direction);
    const std::optional<Entity> obstacle = find_obstacle(turn.world(), {box, to, step_.direction, Room::own}, moving_);
    if (obstacle) turn.note({Note::Kind::blocked, box, *obstacle, to});
    return obstacle.has_value();
  });
}

bool RowPush::can_follow(const Turn& turn) {
  const World& world = turn.world();
  const std::size_t count = moving_.size();
  // As in a level without these rules, the agent can push a box out of a wall that it started in.
  if (step_.mover == turn.agent() && !chain_.links().empty()) {
    world.each_at(step_.to, [&](Entity wall) {
      const auto is_stuck = [&](Entity box) { return masks_meet(world, box, wall); };
      if (world.has<Blocking>(wall) && std::ranges::any_of(members(chain_.links().front().metadata), is_stuck)) {
        moving_.push_back(wall);
      }
    });
  }
  const bool is_clear = !find_obstacle(world, step_, moving_);
  moving_.resize(count);
  return is_clear;
}

bool RowPush::plan(const Turn& turn, const Approach& step, std::span<const Entity> others) {
  const World& world = turn.world();
  step_ = step;
  moving_.assign(others.begin(), others.end());
  first_box_ = moving_.size();
  Cell start = step.to;
  while (world.has<Footprint>(step.mover) && covers(world, step.mover, start)) start = start + step.direction;
  add_boxes_at(world, start, step.mover);

  std::size_t front = first_box_;
  bool jammed = false;
  const auto has_boxes = [&](Cell /*cell*/) { return front < moving_.size(); };
  const auto destination = [&](Cell cell, Offset /*direction*/) {
    const Group group{front, moving_.size()};
    return PushDestination<Group>{cell_beyond(turn.state(), cell, group), group};
  };
  const auto blocked = [&](const PushDestination<Group>& next) {
    // The boxes on the next cell are not in the way, since they go too.
    for (; front < next.metadata.end; ++front) add_boxes_at(world, next.to, moving_[front]);
    return jammed = is_jammed(turn, next.metadata);
  };
  if (chain_.plan(start, step.direction, strength_of(world, step.mover), has_boxes, destination, blocked)) {
    return can_follow(turn);
  }
  if (!jammed)
    turn.note({Note::Kind::refused, step.mover, moving_[front], step.to, "is too weak to push the row up to"});
  return false;
}

void RowPush::commit(Turn& turn) const {
  const auto move = [&](const PushLink<Group>& link) {
    for (const Entity box : members(link.metadata)) {
      turn.move(box, next_cell(turn.state(), box, step_.direction), step_.direction);
    }
  };
  const auto arrive = [&](const PushLink<Group>& link) {
    for (const Entity box : members(link.metadata)) turn.tell(step_.mover, "pushes", box, turn.world().cell_of(box));
  };
  chain_.commit(move, arrive);
  turn.move(step_.mover, step_.to, step_.direction);
}

}  // namespace gridwright
