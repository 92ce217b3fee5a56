#include "engine/solver/fess/features.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::uint16_t kFar = 60;

Tiles without(Tiles all, Tiles some) {
  std::ranges::sort(some);
  std::erase_if(all, [&](Tile tile) { return std::ranges::binary_search(some, tile); });
  return all;
}

}  // namespace

std::uint64_t Features::rank(const Style& style) const {
  std::uint64_t rank = 0;
  const auto append = [&](int value, unsigned bits) {
    rank = rank << bits | static_cast<std::uint64_t>(std::clamp(value, 0, (1 << bits) - 1));
  };
  if (style.strays_first) append(strays, 7);
  append(1023 - packed, 10);
  if (!style.strays_first) append(strays, 7);
  append(regions, 7);
  append(doors, 6);
  append(hotspots, 8);
  append(style.noise != 0 ? 0 : 4095 - area, 12);
  append(distance, 14);
  return rank;
}

Rater::Rater(Direction& direction, const Style& style)
    : board_(&direction.board()),
      direction_(&direction),
      hotspots_(&direction.hotspots()),
      style_(style),
      paths_(*board_),
      heat_(board_->floor().count() + 1U),
      completes_(heat_.size()) {
  if (style.counts_loops) loops_.emplace(*board_);
}

Rater Rater::for_packing(Direction& direction, const PackingOrder& order, const Style& style) {
  Rater rater(direction, style);
  rater.add_stages(order);
  return rater;
}

Rater Rater::for_clearing(Direction& direction, const Tiles& full, const Style& style) {
  Rater rater(direction, style);
  rater.boxes_to_clear_ = static_cast<int>(full.size());
  std::vector<Worth> worth(rater.heat_.size(), {.distance = kFar});
  direction.board().set({});
  // A box is best parked near where it was.
  for (const BoxPaths::Arrival& arrival : rater.paths_.from_any(direction.motion(), full)) {
    worth[arrival.box].distance = std::min(worth[arrival.box].distance, arrival.length);
    worth[arrival.box].is_door = direction.board().floor().is_door(arrival.box);
  }
  for (const Tile tile : full) worth[tile].is_stray = style.empties;
  rater.stages_.push_back({std::move(worth)});
  return rater;
}

std::uint64_t Rater::bytes() const { return stages_.size() * heat_.size() * sizeof(Worth); }

void Rater::add_stages(const PackingOrder& order) {
  const Floor& floor = board_->floor();
  std::vector<int> last_use(heat_.size(), -1);  // The last stage that a box on a tile could be packed in.
  int last_filling = 0;
  int packed = 0;
  for (std::size_t i = 0; i < order.size() && (i == 0 || !board_->is_out_of_time()); ++i) {
    const Tiles& following = order[std::min(i + 1, order.size() - 1)];
    const Tiles next = without(following, order[i]);
    Stage stage{std::vector<Worth>(heat_.size(), {.distance = kFar}), order[i], packed};
    packed += static_cast<int>(next.size());
    const bool fills = following.size() > order[i].size();
    if (fills) last_filling = static_cast<int>(i);
    board_->set(without(following, next));
    for (const BoxPaths::Arrival& arrival : paths_.from_any(reverse_of(direction_->motion()), next)) {
      stage.worth[arrival.box].distance = std::min(stage.worth[arrival.box].distance, arrival.length);
      if (fills) last_use[arrival.box] = static_cast<int>(i);
    }
    for (const Tile tile : order[i]) stage.worth[tile] = {.is_needed = true};
    for (const Tile tile : next) stage.worth[tile] = {.is_next = true};
    stages_.push_back(std::move(stage));
  }
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    const int horizon = style_.is_shortsighted ? std::min(last_filling, static_cast<int>(i) + 2) : last_filling;
    for (Tile tile = 0; tile < floor.count(); ++tile) {
      Worth& worth = stages_[i].worth[tile];
      if (worth.is_needed || worth.is_next) continue;
      worth.is_stray = last_use[tile] < horizon;
      worth.is_door = floor.is_door(tile);
    }
  }
}

void Rater::tally() {
  tallies_.resize(stages_.size());
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    tallies_[i] = {};
    for (const Tile tile : stages_[i].tiles) {
      if (board_->is_blocked(tile)) continue;
      ++tallies_[i].missing;
      tallies_[i].missing_sum += tile;
    }
    board_->spend(1 + stages_[i].tiles.size() / 4);
  }
}

/// The last stage that is reached without a box. Notes those that it could complete.
std::size_t Rater::stage_without(Tile box) {
  std::ranges::fill(completes_, 0);
  std::size_t reached = 0;
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    const bool is_needed = stages_[i].worth[box].is_needed;
    const int missing = tallies_[i].missing + (is_needed ? 1 : 0);
    if (missing == 0) reached = i;
    if (missing == 1) completes_[is_needed ? box : static_cast<Tile>(tallies_[i].missing_sum)] = static_cast<Tile>(i);
  }
  return reached;
}

/// The features that are sums over the boxes.
Features Rater::sums_at(std::size_t stage, const Position& position) {
  Tally& tally = tallies_[stage];
  if (std::exchange(tally.is_summed, true)) return tally.sums;
  tally.sums.packed = stages_[stage].packed;
  if (boxes_to_clear_ > 0) tally.sums.packed = boxes_to_clear_ - static_cast<int>(position.boxes.size());
  for (const Tile box : position.boxes) {
    const Worth& worth = stages_[stage].worth[box];
    tally.sums.packed += int{worth.is_next};
    tally.sums.strays += int{worth.is_stray};
    tally.sums.doors += int{worth.is_door};
    tally.sums.distance += worth.distance;
  }
  return tally.sums;
}

Features Rater::rate(const Position& position, std::vector<RatedMove>& moves) {
  board_->enter(position);
  tally();
  Features now = sums_at(stage_without(board_->floor().nowhere()), position);
  now.hotspots = hotspots_->sum(position.boxes, heat_);
  if (loops_) now.doors = loops_->shut_by(position.boxes, board_->floor().nowhere());
  now.area = board_->area();
  now.regions = board_->flood_the_rest();
  moves.clear();
  for (const Tile box : position.boxes) {
    if (can_move(*board_, direction_->motion(), box, direction_->live_sides())) add_moves(position, box, now, moves);
  }
  board_->spend(3 * moves.size());
  return now;
}

void Rater::add_moves(const Position& position, Tile box, const Features& now, std::vector<RatedMove>& moves) {
  const std::span<const Tile> links = board_->floor().links(box);
  int other_regions = now.regions;  // Those that the box does not touch.
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Tile region = board_->region(links[i]);
    const auto is_same = [&](Tile tile) { return board_->region(tile) == region; };
    if (region != Board::kBlocked && std::ranges::none_of(links.first(i), is_same)) --other_regions;
  }
  const std::size_t reached = stage_without(box);
  const int loops = loops_ ? loops_->shut_by(position.boxes, box) : 0;
  for (const BoxPaths::Arrival& arrival :
       paths_.of(direction_->motion(), box, position.agent, direction_->live_sides()).subspan(1)) {
    const std::size_t stage = std::max<std::size_t>(reached, completes_[arrival.box]);
    const Worth& was = stages_[stage].worth[box];
    const Worth& is = stages_[stage].worth[arrival.box];
    Features next = sums_at(stage, position);
    next.packed += int{is.is_next} - int{was.is_next};
    next.strays += int{is.is_stray} - int{was.is_stray};
    next.doors += int{is.is_door} - int{was.is_door};
    if (loops_) next.doors = loops + loops_->shut_too_by(arrival.box);
    next.distance += is.distance - was.distance;
    next.regions = other_regions + paths_.cuts().pieces(arrival.box);
    next.area = paths_.cuts().area(arrival.box, arrival.agent);
    next.hotspots = now.hotspots - heat_[box] + heat_[arrival.box] - hotspots_->between(box, arrival.box);
    if (style_.noise != 0)
      next.distance = static_cast<int>(scrambled(style_.noise + box * heat_.size() + arrival.box) % 1024);
    moves.push_back({{box, arrival.box, arrival.agent}, next, next.rank(style_)});
  }
}

}  // namespace gridwright::fess
