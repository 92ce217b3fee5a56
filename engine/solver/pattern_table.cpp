#include "engine/solver/pattern_table.hpp"

#include <algorithm>

#include "engine/solver/tile_set.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t kMostPatternEntries = 1U << 30U;
constexpr TileNumber kMostPatternTiles = TileSet<4>::kRoom;

/// Calls `work` with the number as a constant.
template <std::size_t Size = PatternTable::kLargestPattern, class Work>
auto with_constant(std::size_t size, Work work) {
  if constexpr (Size > 1) {
    if (size < Size) return with_constant<Size - 1>(size, work);
  }
  return work(std::integral_constant<std::size_t, Size>());
}

/// Whether a ring of drifts is so short that a pattern and the agent could fill it, and go round all at once.
bool has_short_ring(const FloorPlan& plan) {
  using Tiles = TileSet<4>;
  for (TileNumber start = 0; start < plan.count(); ++start) {
    Tiles reached = Tiles::of(start);
    for (std::size_t length = 0; length <= PatternTable::kLargestPattern; ++length) {
      std::exchange(reached, {}).each([&](TileNumber from) {
        for (const TileNumber to : plan.carried(from)) reached.add(to);
      });
      if (reached.has(start)) return true;
    }
  }
  return false;
}

}  // namespace

/// Breadth-first from all the ways of being home, with the agent walking and pulling. All the tiles from which one
/// pattern is equally far are taken together.
template <std::size_t Pieces, class Tiles>
class PatternTable::Builder {
 public:
  Builder(PatternTable& table, const FloorPlan& plan, const PushDistances& distances)
      : table_(&table),
        rows_(table.patterns_),
        tiles_(plan.count()),
        detours_(plan.has_only_steps() ? 0 : plan.count()),
        has_drifts_(plan.has_drifts()) {
    for (TileNumber tile = 0; tile < plan.count(); ++tile) {
      floor_.add(tile);
      if (!distances.is_dead(tile)) live_.add(tile);
      tiles_[tile].around = plan.neighbours(tile);
      for (std::size_t i = 0; i < Pieces; ++i) tiles_[tile].offsets[i] = table.offsets_[i][table.places_[tile]];
      for (std::size_t side = 0; side < 4; ++side) {
        const TileNumber next = plan.neighbours(tile)[side];
        if (plan.lets_walk(tile, side)) tiles_[next].beside.add(tile);
        const bool pushes = !distances.is_dead(tile) && can_push(plan, tile, side);
        if (pushes) tiles_[next].pulling_places.add(tile);
        if (!detours_.empty()) add_leaps(plan, tile, side, pushes);
      }
      for (const TileNumber to : plan.carried(tile)) detours_[to].carried_from.add(tile);
    }
  }

  [[gnu::flatten]] void run(std::vector<TileNumber> goals, const std::function<bool()>& is_stopped) {
    std::ranges::sort(goals);
    seed(goals, {}, Pieces);
    std::vector<Wave> waves;
    // Short of kNever the count stands still, which only weakens the bound.
    for (int actions = 0; stirred_count_ > 0 && !is_stopped(); actions = std::min(actions + 1, kNever - 1)) {
      waves.resize(stirred_count_);
      for (std::size_t i = 0; i < waves.size(); ++i)
        waves[i] = {stirred_[i], std::exchange(rows_[stirred_[i].number].next, {})};
      if (has_drifts_) drift_back(waves);
      stirred_count_ = 0;
      for (const Wave& wave : waves) step_back(wave, static_cast<std::uint8_t>(actions));
    }
  }

 private:
  /// Tiles in rising order, which is that of their places too.
  using Pattern = std::array<std::uint8_t, Pieces>;
  struct Numbered {
    std::uint32_t number;
    Pattern pattern;
  };
  struct Wave {
    Numbered row;
    Tiles agents;
  };
  struct Row {
    Tiles reached;
    Tiles next;
  };
  struct Surroundings {
    Tiles beside;
    Tiles pulling_places;
    std::array<TileNumber, 4> around;
    std::array<std::uint32_t, Pieces> offsets;
  };

  /// A push from a tile after which the piece or the agent jumps.
  struct Leap {
    TileNumber from;
    TileNumber pusher;
    Tiles passed;  ///< These two, and the tile that the piece enters.
    Tiles agents;  ///< Where the agent may end.
  };
  /// The ways to a tile other than a plain step.
  struct Detours {
    std::vector<Leap> leaps;
    Tiles carried_from;
  };

  [[gnu::noinline]] void add_leaps(const FloorPlan& plan, TileNumber from, std::size_t side, bool pushes) {
    const TileNumber entered = plan.neighbours(from)[side];
    if (plan.lets_walk(from, side)) {
      for (const TileNumber landing : plan.landings(entered, side)) tiles_[landing].beside.add(from);
    }
    if (!pushes) return;
    Leap leap{from, plan.neighbours(from)[side ^ 1U], {}, {}};
    for (const TileNumber tile : {from, leap.pusher, entered}) leap.passed.add(tile);
    for (const TileNumber landing : plan.landings(from, side)) leap.agents.add(landing);
    if (!leap.agents.empty()) detours_[entered].leaps.push_back(leap);
    leap.agents.add(from);
    for (const TileNumber landing : plan.landings(entered, side)) detours_[landing].leaps.push_back(leap);
  }

  Numbered numbered(const Pattern& pattern) const {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < Pieces; ++i) number += tiles_[pattern[i]].offsets[i];
    return {number, pattern};
  }
  static Tiles covered_by(const Pattern& pattern) {
    Tiles covered;
    for (const TileNumber tile : pattern) covered.add(tile);
    return covered;
  }

  [[gnu::noinline]] void seed(std::span<const TileNumber> goals, Pattern pattern, std::size_t missing) {
    if (missing == 0) {
      make_room();
      return reach(numbered(pattern), floor_.without(covered_by(pattern)));
    }
    for (std::size_t last = missing - 1; last < goals.size(); ++last) {
      pattern[missing - 1] = static_cast<std::uint8_t>(goals[last]);
      seed(goals.first(last), pattern, missing - 1);
    }
  }

  void make_room() {
    if (stirred_count_ + 4 * Pieces + 1 >= stirred_.size()) grow();
  }
  [[gnu::noinline]] void grow() { stirred_.resize(stirred_.size() * 3 / 2 + 256); }

  /// Without a branch, as what is new cannot be predicted.
  void reach(const Numbered& pattern, Tiles agents) {
    Row& row = rows_[pattern.number];
    const Tiles fresh = agents.without(row.reached);
    stirred_[stirred_count_] = pattern;
    stirred_count_ += static_cast<std::size_t>(row.next.empty()) & static_cast<std::size_t>(!fresh.empty());
    row.reached |= fresh;
    row.next |= fresh;
  }

  void step_back(const Wave wave, std::uint8_t actions) {
    make_room();
    const Tiles covered = covered_by(wave.row.pattern);
    std::uint8_t* entries = &table_->actions_[wave.row.number];
    const std::size_t stride = table_->patterns_;
    const Surroundings* tiles = tiles_.data();
    Tiles beside;
    wave.agents.each([&](TileNumber agent) {
      entries[agent * stride] = actions;
      beside |= tiles[agent].beside;
    });
    reach(wave.row, beside.without(covered));
    for (const TileNumber piece : wave.row.pattern) {
      wave.agents.among(tiles[piece].pulling_places).each([&](TileNumber agent) {
        pull(wave.row.pattern, covered, piece, agent);
      });
    }
    if (!detours_.empty()) leap_back(wave, covered);
  }

  [[gnu::noinline]] void leap_back(const Wave& wave, Tiles covered) {
    for (const TileNumber piece : wave.row.pattern) {
      const Tiles others = covered.without(Tiles::of(piece));
      for (const Leap& leap : detours_[piece].leaps) {
        if (wave.agents.among(leap.agents).empty() || !others.among(leap.passed).empty()) continue;
        make_room();
        reach(moved(wave.row.pattern, piece, leap.from), Tiles::of(leap.pusher));
      }
    }
  }

  /// Adds the waves that are as far from home, but for being carried.
  [[gnu::noinline]] void drift_back(std::vector<Wave>& waves) {
    for (std::size_t i = 0; i < waves.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows in the loop
      const Wave wave = waves[i];
      const Tiles covered = covered_by(wave.row.pattern);
      const auto add = [&](const Numbered& pattern, Tiles agents) {
        Tiles& reached = rows_[pattern.number].reached;
        if (agents.without(reached).empty()) return;
        waves.push_back({pattern, agents.without(reached)});
        reached |= agents;
      };
      Tiles agents;
      wave.agents.each([&](TileNumber agent) { agents |= detours_[agent].carried_from; });
      add(wave.row, agents.without(covered));
      for (const TileNumber piece : wave.row.pattern) {
        detours_[piece].carried_from.among(live_).without(covered).each(
            [&](TileNumber from) { add(moved(wave.row.pattern, piece, from), wave.agents.without(Tiles::of(from))); });
      }
    }
  }

  void pull(const Pattern& pattern, Tiles covered, TileNumber piece, TileNumber agent) {
    const std::array<TileNumber, 4>& around = tiles_[piece].around;
    const std::size_t side =
        (around[1] == agent ? 1U : 0U) + (around[2] == agent ? 2U : 0U) + (around[3] == agent ? 3U : 0U);
    const Tiles behind = Tiles::of(tiles_[agent].around[side]);
    if (!behind.without(covered).empty()) reach(moved(pattern, piece, agent), behind);
  }

  Numbered moved(Pattern pattern, TileNumber piece, TileNumber to) const {
    for (std::uint8_t& tile : pattern) tile = tile == piece ? static_cast<std::uint8_t>(to) : tile;
    // All but one are in order already.
    const auto order = [&](std::size_t i) {
      const std::uint8_t low = std::min(pattern[i - 1], pattern[i]);
      pattern[i] = std::max(pattern[i - 1], pattern[i]);
      pattern[i - 1] = low;
    };
    for (std::size_t i = 1; i < Pieces; ++i) order(i);
    for (std::size_t i = Pieces - 1; i-- > 1;) order(i);
    return numbered(pattern);
  }

  PatternTable* table_;
  std::vector<Row> rows_;
  std::vector<Surroundings> tiles_;
  std::vector<Detours> detours_;  ///< By tile. None on a plan with only steps.
  bool has_drifts_;
  Tiles floor_;
  Tiles live_;                     ///< The tiles that are not dead.
  std::vector<Numbered> stirred_;  ///< The patterns that have tiles in `next`.
  std::size_t stirred_count_ = 0;
};

bool PatternTable::suits(const FloorPlan& plan) {
  if (plan.count() > kMostPatternTiles || !plan.pushes_one_by_one()) return false;
  return plan.has_only_steps() || !(plan.relaxation().may_cover_agent || has_short_ring(plan));
}

std::uint64_t PatternTable::entries_for(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces) {
  if (pieces > kLargestPattern) return 0;
  std::uint64_t places = 0;
  for (TileNumber tile = 0; tile < plan.count(); ++tile) places += distances.is_dead(tile) ? 0U : 1U;
  if (places < pieces) return 0;
  std::uint64_t patterns = 1;
  for (std::uint64_t i = 1; i <= pieces && patterns <= kMostPatternEntries; ++i)
    patterns = patterns * (places - pieces + i) / i;
  const std::uint64_t entries = patterns * plan.count();
  return entries <= kMostPatternEntries ? entries : 0;
}

PatternTable::PatternTable(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces,
                           const std::function<bool()>& is_stopped)
    : pieces_(pieces), places_(plan.count()), actions_(entries_for(plan, distances, pieces), kNever) {
  patterns_ = actions_.size() / plan.count();
  std::uint32_t count = 0;
  for (TileNumber tile = 0; tile < plan.count(); ++tile) places_[tile] = distances.is_dead(tile) ? 0 : count++;
  for (std::size_t i = 0; i < pieces; ++i) {
    offsets_[i].resize(count);
    for (std::uint32_t place = 1; place < count; ++place) {
      offsets_[i][place] = offsets_[i][place - 1] + (i == 0 ? 1 : offsets_[i - 1][place - 1]);
    }
  }
  with_constant(pieces, [&](auto size) {
    if (plan.count() <= TileSet<1>::kRoom)
      return Builder<size, TileSet<1>>(*this, plan, distances).run(distances.goals(), is_stopped);
    if (plan.count() <= TileSet<2>::kRoom)
      return Builder<size, TileSet<2>>(*this, plan, distances).run(distances.goals(), is_stopped);
    return Builder<size, TileSet<4>>(*this, plan, distances).run(distances.goals(), is_stopped);
  });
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

[[gnu::flatten]] int PatternTable::worst(std::span<const std::uint32_t> places, TileNumber agent) const {
  return with_constant(pieces_, [&](auto size) {
    return worst_among<size>(places.data(), places.size(), &actions_[agent * patterns_]);
  });
}

[[gnu::flatten]] int PatternTable::worst_with(std::span<const std::uint32_t> places, std::size_t index,
                                              TileNumber agent) const {
  return with_constant(pieces_, [&](auto size) {
    return worst_having<size>(places.data(), places.size(), index, &actions_[agent * patterns_]);
  });
}

}  // namespace gridwright
