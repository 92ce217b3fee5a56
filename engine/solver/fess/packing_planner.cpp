#include "engine/solver/fess/packing_planner.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gridwright::fess {
namespace {

/// The last tier of starts: those that are targets too.
constexpr int kOnTarget = 2;

Board& emptied(Board& board) {
  board.set({});
  return board;
}

}  // namespace

PackingPlanner::PackingPlanner(Direction& unpacking, const std::vector<Situation>& ends, const Style& style)
    : board_(&unpacking.board()),
      unpacking_(&unpacking),
      paths_(*board_),
      reach_(emptied(*board_), unpacking.motion(), unpacking.targets()),
      start_numbers_(board_->floor().count() + 1U, -1),
      is_used_(unpacking.targets().size()),
      has_spare_starts_(is_used_.size() > ends.front().position.boxes.size()),
      search_(unpacking, Rater::for_clearing(unpacking, ends.front().position.boxes, style), *this) {
  rank_starts(ends.front().position.boxes, style);
  for (const Situation& end : ends) {
    if (is_complete() || board_->is_out_of_time()) break;
    const Situation full{end.position, std::vector<Word>((is_used_.size() + 63) / 64)};
    Situation root = full;
    take_off_all(root, nullptr);
    const Node node = search_.add_root(root);
    if (node != kNoNode) ends_.push_back(full);
    note(node);
  }
}

/// The main basin is the largest set of starts whose boxes can meet on one tile while the targets are full.
void PackingPlanner::rank_starts(const Tiles& targets, const Style& style) {
  const Tiles& starts = unpacking_->targets();
  board_->set(targets);
  const TargetReach outside(*board_, unpacking_->motion(), starts);
  TargetSet basin = style.any_start ? ~TargetSet{0} : 0;
  for (Tile tile = 0; tile < board_->floor().count(); ++tile) {
    if (std::popcount(outside.from(tile)) > std::popcount(basin)) basin = outside.from(tile);
  }
  for (std::size_t i = 0; i < starts.size(); ++i) {
    start_numbers_[starts[i]] = static_cast<int>(i);
    const int tier = (basin & target_bit(i)) != 0 ? 0 : 1;
    tiers_.push_back(board_->is_blocked(starts[i]) ? kOnTarget : tier);
  }
}

void PackingPlanner::note(Node node) {
  if (node == kNoNode) return;
  search_.tree().read(node, noted_);
  if (noted_.position.boxes.empty()) emptied_ = node;
}

bool PackingPlanner::play(Move move, Situation& situation) {
  situation.position.apply(move);
  take_off_all(situation, nullptr);
  return true;
}

/// A situation's notes have a bit for each start that is used up.
void PackingPlanner::take_off_all(Situation& situation, PackingOrder* stages) {
  for (std::size_t i = 0; i < is_used_.size(); ++i) is_used_[i] = (situation.notes[i / 64] & target_bit(i)) != 0;
  do {
    if (stages != nullptr) stages->push_back(situation.position.boxes);
  } while (!board_->is_out_of_time() && take_off_layer(situation));
  for (std::size_t i = 0; i < is_used_.size(); ++i) situation.notes[i / 64] |= is_used_[i] ? target_bit(i) : 0;
}

/// Takes off boxes that can each leave while the others stay, and so can be packed in any order.
bool PackingPlanner::take_off_layer(Situation& situation) {
  Position& position = situation.position;
  int tier = kOnTarget;
  for (std::size_t i = 0; i < is_used_.size(); ++i) tier = is_used_[i] ? tier : std::min(tier, tiers_[i]);
  // Where starts are left over, no tier need be used up.
  if (has_spare_starts_) tier = kOnTarget;
  board_->enter(position);
  Tiles left = position.boxes;
  // A box that stands on a start may never have to move.
  for (const bool is_on_start : {tier == kOnTarget, tier != kOnTarget}) {
    for (const Tile box : position.boxes) {
      if ((start_numbers_[box] >= 0) != is_on_start) continue;
      std::erase(left, box);
      if (!use_up_start(box, position, left, tier)) left.push_back(box);
    }
    if (left.size() < position.boxes.size()) {
      position.boxes = std::move(left);
      return true;
    }
  }
  return false;
}

/// The furthest that the box can reach, of those that leave one for each of the others.
bool PackingPlanner::use_up_start(Tile box, const Position& position, const Tiles& others, int tier) {
  const SideMasks& live = unpacking_->live_sides();
  if (start_numbers_[box] < 0 && !can_move(*board_, unpacking_->motion(), box, live)) return false;
  std::vector<TargetSet> choices;
  const std::span<const BoxPaths::Arrival> arrivals = paths_.of(unpacking_->motion(), box, position.agent, live);
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const int number = start_numbers_[arrivals[tier == kOnTarget ? i : arrivals.size() - 1 - i].box];
    const auto start = static_cast<std::size_t>(number);
    if (number < 0 || is_used_[start] || tiers_[start] > tier) continue;
    if (choices.empty()) {
      for (const Tile other : others) choices.push_back(reach_.from(other));
    }
    is_used_[start] = true;
    board_->spend(4 * others.size());
    if (matching_.exists(choices, is_used_)) return true;
    is_used_[start] = false;
  }
  return false;
}

PackingOrder PackingPlanner::order() {
  PackingOrder stages;
  Situation situation = ends_[search_.tree().root_of(emptied_)];
  take_off_all(situation, &stages);
  for (const Move move : search_.tree().line_to(emptied_)) {
    situation.position.apply(move);
    if (move.from == move.to) stages.pop_back();
    take_off_all(situation, &stages);
  }
  if (!stages.back().empty()) stages.emplace_back();
  std::ranges::reverse(stages);
  return stages;
}

}  // namespace gridwright::fess
