#include "engine/solver/slot_estimates.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/slots/kind_choice.hpp"
#include "engine/solver/slots/push_plan.hpp"
#include "engine/solver/slots/slot_table.hpp"
#include "engine/solver/slots/slot_walks.hpp"

namespace gridwright {
namespace {

using slots::AbstractGraph;
using slots::KindSet;

/// With `none`, it only weighs an expansion.
enum class Table { none, tracked, shapes, followed, tour };

/// One table, and when it is made.
struct Rung {
  Table table{};
  std::uint64_t expansions = 0;
  std::uint32_t entries = 0;  ///< At most. For a graph, these are its states.
  std::int64_t effort = 0;
  int most_pieces = 0;  ///< Of a kind that is tracked.
};

constexpr std::array kLadder{
    Rung{Table::none, 3'000, 1},
    Rung{Table::tracked, 24'000, 1'500, 1'200'000, 1},
    Rung{Table::shapes, 24'000, 1'000},
    Rung{Table::tour, 24'000, 1U << 16U},
    Rung{Table::followed, 32'000, 4'000, 2'000'000},
    Rung{Table::tracked, 36'000, 3'000, 6'000'000, 2},
    Rung{Table::tour, 40'000, 1U << 20U},
    Rung{Table::tracked, 60'000, 24'000, 60'000'000, 1},
    Rung{Table::followed, 100'000, 20'000, 10'000'000},
    Rung{Table::tour, 120'000, 1U << 23U},
    Rung{Table::tracked, 1'500'000, 200'000, 400'000'000, 4},
    Rung{Table::followed, 2'000'000, 200'000, 200'000'000},
    Rung{Table::tour, 2'000'000, 1U << 26U},
};
/// With its edges, while the graph is made.
constexpr std::uint64_t kBytesForAState = 2560;

/// However few states a row of a tour has, filling it costs as much as this many.
constexpr std::size_t kWorkForARow = 32;

/// About how many plain expansions one is worth whose walks are folded.
std::uint64_t expansion_weight(const SearchSpace& space) {
  constexpr std::uint64_t kMostWeight = 6;
  std::optional<slots::SlotWalks> walks = slots::SlotWalks::of(space);
  language::SlotBoard board = slots_of(space.start.world());
  if (!walks || !walks->explore(board)) return 1;
  return std::min<std::uint64_t>(1 + walks->stops().size() / 8, kMostWeight);
}

/// Says nothing until the search has cost about as much as its first table.
class SlotBound final : public Bound {
 public:
  explicit SlotBound(const SearchSpace& space) : space_(std::make_shared<const SearchSpace>(space)) {}

  std::unique_ptr<Bound> copy() const override { return std::make_unique<SlotBound>(*this); }

  int of(const World& world) override { return std::min(without_restart(slots_of(world)), by_restart_); }

  std::uint64_t next_table_entries() const override { return rung_ < kLadder.size() ? kLadder[rung_].entries : 0; }
  std::uint64_t next_table_bytes() const override {
    return next_table_entries() * (rung_ < kLadder.size() && kLadder[rung_].table == Table::tour ? 1 : kBytesForAState);
  }
  std::uint64_t expansions_for_next_table() const override {
    return kLadder[std::min(rung_, kLadder.size() - 1)].expansions / weight_;
  }
  std::uint64_t bytes() const override { return bytes_; }

  void strengthen(const std::function<bool()>& is_stopped) override {
    const Rung& rung = kLadder[rung_++];
    slots::Effort effort(rung.effort);
    const AbstractGraph::Limits limits{rung.entries, &effort, &is_stopped};
    switch (rung.table) {
      case Table::none: weight_ = expansion_weight(*space_); return;
      case Table::tracked: add_tracked(rung.most_pieces, limits); break;
      case Table::shapes: add_shapes(); break;
      case Table::followed: add_followed(limits); break;
      case Table::tour: add_tour(rung.entries, is_stopped); break;
    }
    if (level_ == nullptr) {
      rung_ = kLadder.size();
      return;
    }
    if (level_->restart_board) by_restart_ = std::min(kDead, 1 + without_restart(*level_->restart_board));
    bytes_ = tour_ != nullptr ? tour_->bytes() : 0;
    for (const auto& table : tables_) bytes_ += table->bytes();
  }

 private:
  int without_restart(const language::SlotBoard& board) const {
    int most = tour_ != nullptr ? tour_->of(board) : 0;
    for (auto table = tables_.begin(); table != tables_.end() && most < kDead; ++table)
      most = std::max(most, (*table)->of(board));
    return most;
  }

  void add(AbstractGraph graph) {
    if (auto table = slots::make_distance_table(std::move(graph), level_->board.rules()))
      tables_.push_back(std::move(table));
  }

  void add_tracked(int most_pieces, const AbstractGraph::Limits& limits) {
    if (level_ == nullptr)
      level_ = slots::SlotLevel::of(space_->start,
                                    slots::RuleModel::of(*space_->start.setup().slot_rules, space_->first_actions));
    if (level_ == nullptr) return;
    std::optional<AbstractGraph> graph =
        level_->explore_some(slots::kinds_to_track(*level_, most_pieces, limits.states), tracked_, limits);
    if (!graph) return;
    tracked_ = graph->abstraction.tracked;
    if (graph_ == nullptr || graph_->states.size() == 1) {
      toured_ = 0;
      graph_ = std::make_shared<const AbstractGraph>(*graph);
      landmarks_ = slots::count_landmarks(*graph_, level_->board);
      to_follow_ = slots::kinds_to_follow(*level_, tracked_);
    }
    add(*std::move(graph));
  }

  void add_shapes() {
    if (auto table = slots::make_cluster_table(*level_)) {
      // Pieces that move each other leave the other tables with little to say.
      if (table->of(level_->board) > 0) rung_ = kLadder.size();
      tables_.push_back(std::move(table));
    }
    if (auto table = graph_ != nullptr ? slots::make_lawn_table(*level_, *graph_) : nullptr)
      tables_.push_back(std::move(table));
  }

  void add_followed(const AbstractGraph::Limits& limits) {
    std::erase_if(to_follow_, [&](const KindSet& followed) {
      std::optional<AbstractGraph> graph = level_->explore(graph_->abstraction.tracked, followed, limits);
      if (!graph) return false;
      add(*std::move(graph));
      return true;
    });
  }

  void add_tour(std::uint32_t entries, const std::function<bool()>& is_stopped) {
    if (landmarks_ == 0) return;
    const std::size_t room =
        entries / std::max<std::size_t>({graph_->states.size(), graph_->edges.size() / 4, kWorkForARow});
    const std::size_t count = std::min<std::size_t>(landmarks_, std::bit_width(room / 2));
    if (count <= toured_) return;
    if (auto tour = slots::make_tour_table(*graph_, level_->board, toured_ = count, is_stopped))
      tour_ = std::move(tour);
  }

  std::shared_ptr<const SearchSpace> space_;
  std::uint64_t weight_ = 1;
  std::size_t rung_ = 0;
  std::shared_ptr<const slots::SlotLevel> level_;
  std::shared_ptr<const AbstractGraph> graph_;  ///< Of the players and the rarest kinds.
  KindSet tracked_;                             ///< By the latest graph.
  std::vector<KindSet> to_follow_;
  std::size_t landmarks_ = 0;
  std::size_t toured_ = 0;
  std::shared_ptr<const slots::SlotTable> tour_;
  std::vector<std::shared_ptr<const slots::SlotTable>> tables_;
  int by_restart_ = kDead;  ///< No win that restarts is shorter.
  std::uint64_t bytes_ = 0;
};

}  // namespace

Estimates slot_estimates_for(const SearchSpace& space) {
  if (space.keeps_all) return {};
  Estimates estimates{slots::push_plan_of(space), nullptr};
  if (estimates.plan != nullptr) estimates.bound = make_push_bound(*estimates.plan, space.start.world());
  if (estimates.bound == nullptr) return {nullptr, std::make_unique<SlotBound>(space)};
  return estimates;
}

}  // namespace gridwright
