#include "engine/pieces/motion/twin_steps.hpp"

#include <algorithm>
#include <array>

#include "engine/mechanisms/claims.hpp"
#include "engine/pieces/motion/joint_moves.hpp"
#include "engine/pieces/motion/row_push.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

Offset mirrored(Offset direction, Mirroring mirror) {
  if (mirror == Mirroring::left_right || mirror == Mirroring::both) direction.x = -direction.x;
  if (mirror == Mirroring::up_down || mirror == Mirroring::both) direction.y = -direction.y;
  return direction;
}

JointMove wish_of(const Turn& turn, Entity walker) {
  const Submove& submove = turn.submove();
  if (walker == turn.agent()) return {walker, submove.target, submove.direction};
  const auto twin = turn.world().get<Twin>(walker);
  const Offset direction = mirrored(submove.direction, twin.mirror);
  return {walker, next_cell(turn.state(), walker, direction), direction, twin.priority};
}

/// Keeps its memory between submoves.
class JointStep {
 public:
  void make(Turn& turn, std::span<const Entity> walkers) {
    if (walkers.size() == 1) return step_alone(turn);
    plan(turn, walkers);
    if (boxes_.size() > 1) drop_disputed(turn);
    // A walker and its row go together or not at all, and giving up may stop others in turn.
    do {
      list_moves(turn.state());
      judge_together(turn.world(), moves_);
    } while (drop_broken_rows(turn));
    commit(turn);
  }

 private:
  struct Step {
    JointMove wish;
    bool stands = false;
    std::size_t first_box = 0;
    std::size_t box_count = 0;
  };
  /// All the boxes that are pushed one way. Those who push the same way do not dispute a crate.
  struct Claim {
    int id = 0;
    std::vector<std::uint32_t> resources{};
  };

  std::span<const Entity> row_of(const Step& step) const {
    return std::span(boxes_).subspan(step.first_box, step.box_count);
  }
  const JointMove* find_move(Entity piece) const {
    const auto found = std::ranges::find(moves_, piece, &JointMove::piece);
    return found != moves_.end() ? &*found : nullptr;
  }

  void step_alone(Turn& turn) {
    const Submove& submove = turn.submove();
    if (row_.plan(turn, {turn.agent(), submove.target, submove.direction})) row_.commit(turn);
  }

  void plan(const Turn& turn, std::span<const Entity> walkers) {
    steps_.clear();
    boxes_.clear();
    for (const Entity walker : walkers) {
      const JointMove wish = wish_of(turn, walker);
      const bool is_free = row_.plan(turn, {walker, wish.to, wish.direction}, walkers);
      steps_.push_back({wish, !is_free, boxes_.size(), is_free ? row_.boxes().size() : 0});
      if (is_free) boxes_.insert(boxes_.end(), row_.boxes().begin(), row_.boxes().end());
      if (!is_free && walker != turn.agent() && turn.is_observed()) note_blocked(turn, walker, wish.to);
    }
  }

  void drop_disputed(const Turn& turn) {
    for (Claim& claim : claims_) claim.resources.clear();
    for (const Step& step : steps_) {
      const auto way = static_cast<std::size_t>(facing_along(step.wish.direction));
      for (const Entity box : row_of(step)) claims_[std::min(way, claims_.size() - 1)].resources.push_back(box.index);
    }
    arbiter_.arbitrate(claims_);
    for (const auto& conflict : arbiter_.conflicts()) {
      for (Step& step : steps_) {
        const auto box = std::ranges::find(row_of(step), conflict.resource, &Entity::index);
        if (step.stands || box == row_of(step).end()) continue;
        step.stands = true;
        turn.note({Note::Kind::refused, step.wish.piece, *box, step.wish.to, "is not alone in pushing"});
      }
    }
  }

  void list_moves(const State& state) {
    moves_.clear();
    for (const Step& step : steps_) {
      moves_.push_back(step.wish);
      if (step.stands) moves_.back().to = state.world().cell_of(step.wish.piece);
      for (const Entity box : step.stands ? std::span<const Entity>() : row_of(step)) {
        if (find_move(box) != nullptr) continue;
        moves_.push_back({box, next_cell(state, box, step.wish.direction), step.wish.direction, step.wish.priority});
      }
    }
  }

  bool drop_broken_rows(const Turn& turn) {
    bool dropped = false;
    const auto goes = [&](Entity piece) { return find_move(piece)->goes(); };
    for (Step& step : steps_) {
      if (step.stands || step.box_count == 0 || (goes(step.wish.piece) && std::ranges::all_of(row_of(step), goes))) {
        continue;
      }
      step.stands = dropped = true;
      for (const Entity box : row_of(step)) note_stopped(turn, *find_move(box));
      note_stopped(turn, *find_move(step.wish.piece));
    }
    return dropped;
  }

  void commit(Turn& turn) const {
    for (const JointMove& move : moves_) {
      note_stopped(turn, move);
      if (move.goes()) turn.move(move.piece, move.to, move.direction);
    }
    for (const Step& step : steps_) {
      if (step.stands) continue;
      for (const Entity box : row_of(step)) turn.tell(step.wish.piece, "pushes", box, turn.world().cell_of(box));
    }
  }

  RowPush row_;
  std::vector<Step> steps_;
  std::vector<Entity> boxes_;
  std::vector<JointMove> moves_;
  std::array<Claim, kDirections.size()> claims_{{{0}, {1}, {2}, {3}}};
  ClaimArbiter<std::uint32_t> arbiter_;
};

}  // namespace

void step_together(Turn& turn, std::span<const Entity> walkers) {
  thread_local JointStep step;
  step.make(turn, walkers);
}

}  // namespace gridwright
