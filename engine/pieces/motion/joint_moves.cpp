#include "engine/pieces/motion/joint_moves.hpp"

#include "engine/base/hash_index.hpp"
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
class CollisionGroups {
 public:
  void judge(const World& world, std::span<JointMove> moves) {
    movers_.clear();
    by_cell_.clear();
    for (const JointMove& move : moves) {
      const Footprint size = footprint_of(world, move.piece);
      movers_.push_back({movers_.size(), world.cell_of(move.piece), move.to, move.priority, {size.width, size.height}});
      if (moves.size() == 1) break;
      each_cell_of(world, move,
                   [&](std::uint64_t cell) { by_cell_.add(cell, static_cast<std::uint32_t>(movers_.size() - 1)); });
    }
    is_gathered_.assign(moves.size(), 0);
    for (std::size_t first = 0; first < moves.size(); ++first) {
      if (is_gathered_[first] != 0) continue;
      gather_crowd(world, moves, first);
      for (const auto& outcome : mechanism_.resolve(crowd_, AlwaysFalse{})) moves[outcome.id].verdict = outcome.verdict;
    }
  }

 private:
  template <class Visit>
  static void each_cell_of(const World& world, const JointMove& move, Visit visit) {
    for (const Cell anchor : {world.cell_of(move.piece), move.to})
      each_cell_under(world, move.piece, anchor, [&](Cell cell) { visit(HashIndex::key_of(cell)); });
  }

  void gather_crowd(const World& world, std::span<const JointMove> moves, std::size_t first) {
    is_gathered_[first] = 1;
    crowd_.assign(1, movers_[first]);
    for (std::size_t next = 0; moves.size() > 1 && next < crowd_.size(); ++next) {
      const std::size_t member = crowd_[next].id;
      const auto consider = [&](std::size_t other) {
        if (is_gathered_[other] != 0 || !paths_meet(movers_[member], movers_[other]) ||
            !(is_stopped_by(world, moves[member], moves[other].piece) ||
              is_stopped_by(world, moves[other], moves[member].piece))) {
          return;
        }
        is_gathered_[other] = 1;
        crowd_.push_back(movers_[other]);
      };
      each_cell_of(world, moves[member], [&](std::uint64_t cell) { by_cell_.each(cell, consider); });
    }
  }

  SimultaneousMoves<std::size_t> mechanism_;
  std::vector<Mover<std::size_t>> movers_;
  HashIndex by_cell_;
  std::vector<char> is_gathered_;
  std::vector<Mover<std::size_t>> crowd_;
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
  thread_local CollisionGroups crowds;
  crowds.judge(world, moves);
}

void note_stopped(const Turn& turn, const JointMove& move) {
  if (const char* reason = why_stopped(move.verdict)) turn.note({Note::Kind::refused, move.piece, {}, move.to, reason});
}

}  // namespace gridwright
