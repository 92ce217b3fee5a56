#include "engine/solver/pattern_table.hpp"

#include <algorithm>

namespace gridwright {
namespace {

constexpr std::uint8_t kPiece = 0;
constexpr std::uint8_t kHome = 1;
constexpr std::uint8_t kUnreached = PatternTable::kNever + 1;
constexpr std::uint64_t kMostEntries = 1U << 30U;
constexpr Tile kMostTiles = 0xFFFF;

/// Calls `work` with the number as a constant.
template <std::size_t Size = PatternTable::kLargestPattern, class Work>
auto with_constant(std::size_t size, Work work) {
  if constexpr (Size > 1) {
    if (size < Size) return with_constant<Size - 1>(size, work);
  }
  return work(std::integral_constant<std::size_t, Size>());
}

}  // namespace

/// Breadth-first from all the ways of being home, with the agent walking and pulling.
template <std::size_t Pieces>
class PatternTable::Builder {
 public:
  Builder(PatternTable& table, const FloorPlan& plan) : table_(&table), plan_(&plan) {}

  void run(std::vector<Tile> goals, const std::function<bool()>& is_stopped) {
    std::ranges::sort(goals);
    seed(goals, {}, Pieces);
    for (std::uint8_t actions = kHome; next_size_ > 0 && !is_stopped();) {
      // Beyond this the count stands still, which only weakens the bound.
      if (actions < kNever) ++actions;
      layer_.swap(next_);
      const std::size_t size = std::exchange(next_size_, 0);
      for (std::size_t i = 0; i < size; ++i) step_back(layer_[i], actions);
    }
  }

 private:
  using Pattern = std::array<std::uint16_t, Pieces>;  ///< Tiles in rising order, which is that of their places too.
  struct Node {
    std::uint32_t row;
    std::uint16_t agent;
    Pattern pattern;
  };

  /// Marks the row's pieces, and `nowhere` as if it had been reached.
  std::uint32_t open_row(const Pattern& pattern) {
    std::uint32_t row = 0;
    for (std::size_t i = 0; i < Pieces; ++i) row += table_->offsets_[i][table_->places_[pattern[i]]];
    std::uint8_t* entries = &table_->actions_[row];
    for (const Tile tile : pattern) entries[tile] = kPiece;
    entries[plan_->nowhere()] = kHome;
    return row;
  }

  void seed(std::span<const Tile> goals, Pattern pattern, std::size_t missing) {
    if (missing == 0) {
      const std::uint32_t row = open_row(pattern);
      for (Tile agent = 0; agent < plan_->count(); ++agent) {
        make_room();
        reach({row, 0, pattern}, agent, kHome);
      }
      return;
    }
    for (std::size_t last = missing - 1; last < goals.size(); ++last) {
      pattern[missing - 1] = static_cast<std::uint16_t>(goals[last]);
      seed(goals.first(last), pattern, missing - 1);
    }
  }

  void make_room() {
    constexpr std::size_t kMostSteps = 8;
    if (next_size_ + kMostSteps >= next_.size()) next_.resize(next_.size() * 3 / 2 + 256);
  }

  /// Without a branch, as whether an entry is new cannot be predicted.
  void reach(const Node& like, Tile agent, std::uint8_t actions) {
    std::uint8_t& entry = table_->actions_[like.row + agent];
    const std::uint8_t known = entry;
    Node& node = next_[next_size_];
    node = like;
    node.agent = static_cast<std::uint16_t>(agent);
    next_size_ += known == kUnreached ? 1 : 0;
    entry = std::min(known, actions);
  }

  void step_back(const Node node, std::uint8_t actions) {
    make_room();
    const std::array<Tile, 4> around = plan_->neighbours(node.agent);
    const std::uint8_t* entries = &table_->actions_[node.row];
    unsigned pieces = 0;
    unsigned open = 0;
    for (std::size_t side = 0; side < 4; ++side) {
      const unsigned is_piece = entries[around[side]] == kPiece ? 1 : 0;
      pieces |= is_piece << side;
      open |= (around[side] != plan_->nowhere() ? is_piece ^ 1U : 0U) << (side ^ 1U);
      reach(node, around[side], actions);
    }
    for (unsigned pulls = pieces & open; pulls != 0; pulls &= pulls - 1) {
      const auto side = static_cast<std::size_t>(std::countr_zero(pulls));
      Node pulled = node;
      for (std::uint16_t& tile : pulled.pattern) tile = tile == around[side] ? node.agent : tile;
      sort(pulled.pattern);
      pulled.row = open_row(pulled.pattern);
      reach(pulled, around[side ^ 1U], actions);
    }
  }

  /// All but one are in order already.
  static void sort(Pattern& pattern) {
    const auto order = [&](std::size_t i) {
      const std::uint16_t low = std::min(pattern[i - 1], pattern[i]);
      pattern[i] = std::max(pattern[i - 1], pattern[i]);
      pattern[i - 1] = low;
    };
    for (std::size_t i = 1; i < Pieces; ++i) order(i);
    for (std::size_t i = Pieces - 1; i-- > 1;) order(i);
  }

  PatternTable* table_;
  const FloorPlan* plan_;
  std::vector<Node> layer_;
  std::vector<Node> next_;
  std::size_t next_size_ = 0;
};

std::uint64_t PatternTable::entries_for(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces) {
  if (pieces > kLargestPattern || plan.count() >= kMostTiles) return 0;
  std::uint64_t places = 0;
  for (Tile tile = 0; tile < plan.count(); ++tile) places += distances.is_dead(tile) ? 0U : 1U;
  if (places < pieces) return 0;
  std::uint64_t patterns = 1;
  for (std::uint64_t i = 1; i <= pieces && patterns <= kMostEntries; ++i)
    patterns = patterns * (places - pieces + i) / i;
  const std::uint64_t entries = patterns * (plan.count() + 1);
  return entries <= kMostEntries ? entries : 0;
}

PatternTable::PatternTable(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces,
                           const std::function<bool()>& is_stopped)
    : pieces_(pieces), places_(plan.count()), actions_(entries_for(plan, distances, pieces), kUnreached) {
  std::uint32_t count = 0;
  for (Tile tile = 0; tile < plan.count(); ++tile) places_[tile] = distances.is_dead(tile) ? 0 : count++;
  for (std::size_t i = 0; i < pieces; ++i) {
    offsets_[i].resize(count);
    for (std::uint32_t place = 1; place < count; ++place) {
      offsets_[i][place] = offsets_[i][place - 1] + (i == 0 ? plan.count() + 1 : offsets_[i - 1][place - 1]);
    }
  }
  with_constant(pieces, [&](auto size) { Builder<size>(*this, plan).run(distances.goals(), is_stopped); });
}

template <std::size_t Left>
std::uint8_t PatternTable::worst_among(const std::uint32_t* places, std::size_t count,
                                       const std::uint8_t* entry) const {
  if constexpr (Left == 0) {
    return *entry;
  } else {
    std::uint8_t most = 0;
    for (std::size_t last = Left - 1; last < count; ++last) {
      most = std::max(most, worst_among<Left - 1>(places, last, entry + offsets_[Left - 1][places[last]]));
    }
    return most;
  }
}

template <std::size_t Left>
std::uint8_t PatternTable::worst_having(const std::uint32_t* places, std::size_t count, std::size_t index,
                                        const std::uint8_t* entry) const {
  std::uint8_t most = worst_among<Left - 1>(places, index, entry + offsets_[Left - 1][places[index]]);
  if constexpr (Left > 1) {
    for (std::size_t last = index + 1; last < count; ++last) {
      most = std::max(most, worst_having<Left - 1>(places, last, index, entry + offsets_[Left - 1][places[last]]));
    }
  }
  return most;
}

int PatternTable::worst(std::span<const std::uint32_t> places, Tile agent) const {
  return with_constant(pieces_,
                       [&](auto size) { return worst_among<size>(places.data(), places.size(), &actions_[agent]); }) -
         1;
}

int PatternTable::worst_with(std::span<const std::uint32_t> places, std::size_t index, Tile agent) const {
  return with_constant(
             pieces_,
             [&](auto size) { return worst_having<size>(places.data(), places.size(), index, &actions_[agent]); }) -
         1;
}

}  // namespace gridwright
