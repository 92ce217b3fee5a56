#include "engine/solver/fess/features.hpp"

#include <algorithm>
#include <iterator>

namespace gridwright::fess {
namespace {

constexpr std::uint16_t kFar = 60;
/// The table of hotspots costs the square of this.
constexpr Tile kMostTilesForHotspots = 400;

Tiles without(const Tiles& all, const Tiles& some) {
  Tiles rest;
  std::ranges::copy_if(all, std::back_inserter(rest), [&](Tile tile) { return std::ranges::count(some, tile) == 0; });
  return rest;
}

}  // namespace

std::uint64_t Features::rank() const {
  std::uint64_t rank = 0;
  const auto append = [&](int value, unsigned bits) {
    rank = rank << bits | static_cast<std::uint64_t>(std::clamp(value, 0, (1 << bits) - 1));
  };
  append(strays, 7);
  append(1023 - packed, 10);
  append(regions, 7);
  append(doors, 6);
  append(hotspots, 8);
  append(4095 - area, 12);
  append(distance, 14);
  return rank;
}

Rater::Rater(Board& board, const Deadlocks& deadlocks, const PackingOrder& order, const Tiles& to_leave)
    : board_(&board),
      deadlocks_(&deadlocks),
      paths_(board),
      heat_(board.floor().count() + 1U),
      completes_(heat_.size()) {
  if (order.empty()) {
    add_emptying_stage(to_leave);
  } else {
    add_stages(order);
    find_hotspots();
  }
  tallies_.resize(stages_.size());
}

std::uint64_t Rater::bytes() const { return clashes_.size() + stages_.size() * heat_.size() * sizeof(Worth); }

void Rater::add_stages(const PackingOrder& order) {
  const Floor& floor = board_->floor();
  std::vector<int> last_use(heat_.size(), -1);  // The last stage that a box on a tile could be packed in.
  int last_filling = 0;
  int packed = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Tiles& following = order[std::min(i + 1, order.size() - 1)];
    const Tiles next = without(following, order[i]);
    Stage stage{std::vector<Worth>(heat_.size(), {.distance = kFar}), order[i], packed};
    packed += static_cast<int>(next.size());
    const bool fills = following.size() > order[i].size();
    if (fills) last_filling = static_cast<int>(i);
    board_->set(without(following, next));
    for (const BoxPaths::Arrival& arrival : paths_.from_any(reverse_of(deadlocks_->motion()), next)) {
      stage.worth[arrival.box].distance = std::min(stage.worth[arrival.box].distance, arrival.length);
      if (fills) last_use[arrival.box] = static_cast<int>(i);
    }
    for (const Tile tile : order[i]) stage.worth[tile] = {.is_needed = true};
    for (const Tile tile : next) stage.worth[tile] = {.is_next = true};
    stages_.push_back(std::move(stage));
  }
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    const int horizon = std::min(last_filling, static_cast<int>(i) + 1000);
    for (Tile tile = 0; tile < floor.count(); ++tile) {
      Worth& worth = stages_[i].worth[tile];
      if (worth.is_needed || worth.is_next) continue;
      worth.is_stray = last_use[tile] < horizon;
      worth.is_door = floor.is_door(tile);
    }
  }
}

void Rater::add_emptying_stage(const Tiles& to_leave) {
  Stage stage{std::vector<Worth>(heat_.size(), {.distance = kFar})};
  board_->set({});
  for (const BoxPaths::Arrival& arrival : paths_.from_any(deadlocks_->motion(), to_leave)) {
    Worth& worth = stage.worth[arrival.box];
    worth.distance = std::min(worth.distance, arrival.length);
    worth.is_door = board_->floor().is_door(arrival.box);
  }
  stages_.push_back(std::move(stage));
}

void Rater::find_hotspots() {
  const Tile count = board_->floor().count();
  if (count > kMostTilesForHotspots) return;
  const Tiles& targets = deadlocks_->targets();
  const auto matters = [&](Tile tile) {
    return deadlocks_->live_sides()[tile] != 0 && std::ranges::count(targets, tile) == 0;
  };
  Tiles tiles;
  for (Tile tile = 0; tile < count; ++tile) {
    if (matters(tile)) tiles.push_back(tile);
  }
  clashes_.resize(heat_.size() * heat_.size());
  board_->set({});
  const TargetReach unbarred(*board_, deadlocks_->motion(), targets);
  for (const Tile bar : tiles) {
    board_->set({&bar, 1});
    const TargetReach barred(*board_, deadlocks_->motion(), targets);
    for (const Tile box : tiles) {
      if (box == bar || barred.from(box) == unbarred.from(box)) continue;
      ++clashes_[bar * heat_.size() + box];
      ++clashes_[box * heat_.size() + bar];
    }
  }
}

/// Returns the hotspots.
int Rater::tally(const Position& position) {
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    tallies_[i] = {};
    for (const Tile tile : stages_[i].tiles) {
      if (board_->is_blocked(tile)) continue;
      ++tallies_[i].missing;
      tallies_[i].missing_sum += tile;
    }
    board_->spend(1 + stages_[i].tiles.size() / 4);
  }
  if (clashes_.empty()) return 0;
  std::ranges::fill(heat_, 0);
  for (const Tile box : position.boxes) {
    const std::uint8_t* row = &clashes_[box * heat_.size()];
    std::transform(heat_.begin(), heat_.end(), row, heat_.begin(),
                   [](std::uint16_t heat, std::uint8_t more) { return static_cast<std::uint16_t>(heat + more); });
  }
  int twice = 0;
  for (const Tile box : position.boxes) twice += heat_[box];
  return twice / 2;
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
  if (stages_.size() == 1) tally.sums.packed = static_cast<int>(deadlocks_->targets().size() - position.boxes.size());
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
  const int hotspots = tally(position);
  Features now = sums_at(stage_without(board_->floor().nowhere()), position);
  now.hotspots = hotspots;
  now.area = board_->area();
  now.regions = board_->flood_the_rest();
  moves.clear();
  for (const Tile box : position.boxes) {
    if (can_move(*board_, deadlocks_->motion(), box, deadlocks_->live_sides())) add_moves(position, box, now, moves);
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
    if (region != 0 && std::ranges::none_of(links.first(i), is_same)) --other_regions;
  }
  const std::size_t reached = stage_without(box);
  for (const BoxPaths::Arrival& arrival :
       paths_.of(deadlocks_->motion(), box, position.agent, deadlocks_->live_sides()).subspan(1)) {
    const std::size_t stage = std::max<std::size_t>(reached, completes_[arrival.box]);
    const Worth& was = stages_[stage].worth[box];
    const Worth& is = stages_[stage].worth[arrival.box];
    Features next = sums_at(stage, position);
    next.packed += int{is.is_next} - int{was.is_next};
    next.strays += int{is.is_stray} - int{was.is_stray};
    next.doors += int{is.is_door} - int{was.is_door};
    next.distance += is.distance - was.distance;
    next.regions = other_regions + paths_.cuts().pieces(arrival.box);
    next.area = paths_.cuts().area(arrival.box, arrival.agent);
    if (!clashes_.empty())
      next.hotspots = now.hotspots - heat_[box] + heat_[arrival.box] - clashes_[box * heat_.size() + arrival.box];
    moves.push_back({{box, arrival.box, arrival.agent}, next, next.rank()});
  }
}

}  // namespace gridwright::fess
