#include "engine/rules/joint_moves.hpp"

#include <numeric>

#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

bool overlap(Cell a, Size size_a, Cell b, Size size_b) {
  return a.x < b.x + size_b.width && b.x < a.x + size_a.width && a.y < b.y + size_b.height && b.y < a.y + size_a.height;
}

bool paths_meet(const Mover<std::size_t>& a, const Mover<std::size_t>& b) {
  return overlap(a.to, a.footprint, b.to, b.footprint) || overlap(a.to, a.footprint, b.from, b.footprint) ||
         overlap(a.from, a.footprint, b.to, b.footprint);
}

bool is_stopped_by(const World& world, const JointMove& move, Entity other) {
  return stops(world, other, {move.piece, move.to, move.direction, room_needed(world, move.piece)});
}

/// The mechanism takes all its movers to collide, so it is given one crowd at a time: pieces that do, directly or
/// through others.
class Crowds {
 public:
  void judge(const World& world, std::span<JointMove> moves) {
    movers_.clear();
    for (const JointMove& move : moves) {
      const Footprint size = footprint_of(world, move.piece);
      movers_.push_back({movers_.size(), world.cell_of(move.piece), move.to, move.priority, {size.width, size.height}});
    }
    for (std::size_t first = 0; first < moves.size();) {
      const std::size_t end = gather_crowd(world, moves, first);
      for (const auto& outcome : mechanism_.resolve(std::span(movers_).subspan(first, end - first), AlwaysFalse{})) {
        moves[outcome.id].verdict = outcome.verdict;
      }
      first = end;
    }
  }

 private:
  /// Brings the crowd of the mover at `first` together behind it, and returns where it ends.
  std::size_t gather_crowd(const World& world, std::span<const JointMove> moves, std::size_t first) {
    std::size_t end = first + 1;
    for (std::size_t member = first; member < end; ++member) {
      const JointMove& a = moves[movers_[member].id];
      for (std::size_t other = end; other < movers_.size(); ++other) {
        const JointMove& b = moves[movers_[other].id];
        if (paths_meet(movers_[member], movers_[other]) &&
            (is_stopped_by(world, a, b.piece) || is_stopped_by(world, b, a.piece))) {
          std::swap(movers_[end++], movers_[other]);
        }
      }
    }
    return end;
  }

  SimultaneousMoves<std::size_t> mechanism_;
  std::vector<Mover<std::size_t>> movers_;
};

const char* why_stopped(MoveVerdict verdict) {
  switch (verdict) {
    case MoveVerdict::held_up: return "is held up by a piece that cannot move";
    case MoveVerdict::head_on: return "meets another piece head on";
    case MoveVerdict::outranked: return "gives way to another piece";
    default: return nullptr;
  }
}

}  // namespace

void judge_together(const World& world, std::span<JointMove> moves) {
  thread_local Crowds crowds;
  crowds.judge(world, moves);
}

void note_stopped(const Turn& turn, const JointMove& move) {
  if (const char* reason = why_stopped(move.verdict)) turn.note({Note::Kind::refused, move.piece, {}, move.to, reason});
}

}  // namespace gridwright
