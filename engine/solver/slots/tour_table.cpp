#include "engine/mechanisms/paths.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/slots/piece_finder.hpp"
#include "engine/solver/slots/slot_table.hpp"

namespace gridwright::slots {
namespace {

/// A cell that is a witness against one of the win conditions.
struct Landmark {
  std::uint32_t goal = 0;
  std::uint32_t cell = 0;
  std::uint32_t place = 0;  ///< Among the bits of remedies.
};

/// Those that a tick, or many rounds, can remedy say too little of where the players must go.
std::vector<Landmark> landmarks_of(const AbstractGraph& graph, const language::SlotBoard& start) {
  const RuleModel& model = *graph.abstraction.model;
  std::vector<Landmark> found;
  // The command wins whatever the conditions say.
  for (std::uint32_t goal = 0; goal < model.goals.size() && graph.winning_edges().empty(); ++goal) {
    for (std::uint32_t cell = 0; cell < model.cells && !needs_witness(model.goals[goal]); ++cell) {
      if (!has_bit(witnesses_in(start, goal, cell / 64), cell % 64)) continue;
      const std::uint32_t place = goal * model.cells + cell;
      std::size_t count = 0;
      for (const AbstractGraph::Edge& edge : graph.edges) {
        if (graph.has_remedied(edge, place)) count += edge.is_tick() ? graph.edges.size() : 1;
      }
      if (2 * count < graph.edges.size()) found.push_back({goal, cell, place});
    }
  }
  return found;
}

/// Puts first some that are far from each other.
void spread_out(std::vector<Landmark>& landmarks, std::size_t count, const language::SlotRules& rules) {
  for (std::size_t chosen = 1; chosen < count; ++chosen) {
    const auto clearance = [&](const Landmark& landmark) {
      int least = rules.size.width + rules.size.height;
      for (const Landmark& other : std::span(landmarks).first(chosen)) {
        const Cell a = rules.cells[landmark.cell];
        const Cell b = rules.cells[other.cell];
        least = std::min(least, manhattan_distance(a, b));
      }
      return least;
    };
    const std::span<Landmark> rest = std::span(landmarks).subspan(chosen);
    std::swap(rest.front(), *std::ranges::max_element(rest, {}, clearance));
  }
}

/// An action that may remedy one of the counted landmarks is free in the tour, so that the two add up.
class TourTable final : public SlotTable {
 public:
  TourTable(const AbstractGraph& graph, const language::SlotRules& rules, std::span<const Landmark> toured,
            std::span<const Landmark> counted)
      : tracked_(*graph.abstraction.model, rules, graph.abstraction.tracked),
        states_(graph.states),
        bits_(toured.size()) {
    for (std::size_t i = 0; i < toured.size(); ++i) {
      Part& part = part_of(toured[i]);
      part.toured |= bit(toured[i].cell % 64);
      part.numbers[toured[i].cell % 64] = static_cast<std::uint8_t>(i);
    }
    for (const Landmark& landmark : counted) part_of(landmark).counted |= bit(landmark.cell % 64);
  }

  bool fill(const AbstractGraph& graph, std::span<const Landmark> toured, std::span<const Landmark> counted,
            const std::function<bool()>& is_stopped) {
    const auto count_of = [&](const AbstractGraph::Edge& edge) {
      return static_cast<int>(std::ranges::count_if(
          counted, [&](const Landmark& landmark) { return graph.has_remedied(edge, landmark.place); }));
    };
    const auto counts = [&](const AbstractGraph::Edge& edge) { return !edge.is_tick() && count_of(edge) == 0; };
    std::vector<Visit> visits;
    for (const AbstractGraph::Edge& edge : graph.edges) {
      at_once_ = std::max(at_once_, count_of(edge));
      Visit visit{edge.from, edge.to, 0, counts(edge)};
      for (std::size_t i = 0; i < toured.size(); ++i)
        visit.landmarks |= graph.has_remedied(edge, toured[i].place) ? 1U << i : 0;
      if (visit.landmarks != 0) visits.push_back(visit);
    }
    DistanceSpreader spreader(graph, counts);
    const std::size_t size = states_.size();
    actions_.assign(size << bits_, AbstractGraph::kNever);
    for (const std::uint32_t state : graph.goals) actions_[state] = 0;
    for (std::uint32_t left = 0; left < 1U << bits_; ++left) {
      if (left % 256 == 0 && is_stopped()) return false;
      const std::span<std::uint8_t> row(&actions_[left * size], size);
      for (const Visit& visit : visits) {
        const std::uint8_t rest = actions_[(left & ~visit.landmarks) * size + visit.to];
        row[visit.from] = std::min(row[visit.from], DistanceSpreader::plus(rest, visit.counts));
      }
      spreader.spread(row);
    }
    return true;
  }

  int of(const language::SlotBoard& board) const override {
    const std::optional<AbstractState> tracked = tracked_.all(board);
    const std::optional<std::uint32_t> state = tracked ? states_.find(*tracked) : std::nullopt;
    if (!state) return 0;
    std::size_t left = 0;
    int count = 0;
    for (const Part& part : parts_) {
      const Word cells = witnesses_in(board, part.goal, part.word);
      each_bit(cells & part.toured, [&](std::uint32_t place) { left |= bit(part.numbers[place]); });
      count += std::popcount(cells & part.counted);
    }
    const std::uint8_t tour = actions_[left * states_.size() + *state];
    return tour == AbstractGraph::kNever ? Bound::kDead : tour + (count + at_once_ - 1) / at_once_;
  }
  std::uint64_t bytes() const override { return states_.bytes() + actions_.size(); }

 private:
  /// The landmarks of one condition in one word of the planes.
  struct Part {
    std::uint32_t goal = 0;
    std::uint32_t word = 0;
    Word toured = 0;
    Word counted = 0;
    std::array<std::uint8_t, 64> numbers{};
  };
  struct Visit {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t landmarks = 0;
    bool counts = false;
  };

  Part& part_of(const Landmark& landmark) {
    const auto known = std::ranges::find_if(
        parts_, [&](const Part& part) { return part.goal == landmark.goal && part.word == landmark.cell / 64; });
    return known != parts_.end() ? *known : parts_.emplace_back(Part{landmark.goal, landmark.cell / 64});
  }

  PieceFinder tracked_;
  AbstractStates states_;
  std::size_t bits_;
  std::vector<Part> parts_;
  std::vector<std::uint8_t> actions_;  ///< By the set of landmarks that are left, and then by state.
  int at_once_ = 1;                    ///< The most of the counted ones that an action remedies.
};

}  // namespace

std::size_t count_landmarks(const AbstractGraph& graph, const language::SlotBoard& start) {
  return landmarks_of(graph, start).size();
}

std::unique_ptr<SlotTable> make_tour_table(const AbstractGraph& graph, const language::SlotBoard& start,
                                           std::size_t most, const std::function<bool()>& is_stopped) {
  std::vector<Landmark> landmarks = landmarks_of(graph, start);
  if (landmarks.empty()) return nullptr;
  const std::size_t count = std::min(most, landmarks.size());
  spread_out(landmarks, count, start.rules());
  const std::span<const Landmark> toured = std::span(landmarks).first(count);
  const std::span<const Landmark> counted = std::span(landmarks).subspan(count);
  auto table = std::make_unique<TourTable>(graph, start.rules(), toured, counted);
  if (!table->fill(graph, toured, counted, is_stopped)) return nullptr;
  return table;
}

}  // namespace gridwright::slots
