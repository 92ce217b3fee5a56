#pragma once

#include <functional>

#include "engine/solver/slots/abstract_round.hpp"

namespace gridwright::slots {

/// All the abstract states that some can lead to, and the rounds between them.
struct AbstractGraph {
  static constexpr std::uint8_t kNever = 255;
  /// As the end of an edge: the `win` command.
  static constexpr std::uint32_t kWon = ~0U;

  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t input = 0;
    std::uint32_t remedied = 0;  ///< Where the bits of its round start in `remedies`.

    bool is_tick() const { return input == AbstractRound::kTick; }
  };
  struct Limits {
    std::uint32_t states = 0;
    Effort* effort = nullptr;
    const std::function<bool()>* is_stopped = nullptr;
  };

  Abstraction abstraction;
  AbstractStates states{};
  std::vector<Edge> edges{};              ///< In the order of their ends.
  std::vector<std::uint32_t> arrivals{};  ///< By state: the first edge that ends there. The last is that of wins.
  std::vector<Word> remedies{};           ///< See SideEffects. Only where nothing is followed.
  std::vector<std::uint32_t> goals{};     ///< The states in which the win conditions may hold.

  /// From the states that it has. False if it outgrows the limits, or a tracked kind multiplies: `states` are then
  /// those that are to blame.
  bool explore(const std::vector<RuleModel::Goal>& conditions, const Limits& limits);

  std::span<const Edge> edges_to(std::uint32_t state) const {
    return std::span(edges).subspan(arrivals[state], arrivals[state + 1] - arrivals[state]);
  }
  std::span<const Edge> winning_edges() const { return std::span(edges).subspan(arrivals.back()); }
  bool has_remedied(const Edge& edge, std::uint32_t place) const {
    return has_bit(remedies[edge.remedied + place / 64], place % 64);
  }
  /// By state: how many edges that count a win takes, or kNever.
  std::vector<std::uint8_t> distances(const std::function<bool(const Edge&)>& counts) const;
};

/// Lowers each distance to what its edges allow, each of which costs 0 or 1. Distances stop growing below kNever.
class DistanceSpreader {
 public:
  DistanceSpreader(const AbstractGraph& graph, const std::function<bool(const AbstractGraph::Edge&)>& counts);

  static std::uint8_t plus(std::uint8_t distance, bool counts) {
    return static_cast<std::uint8_t>(distance + (counts && distance + 1 < AbstractGraph::kNever ? 1 : 0));
  }
  void spread(std::span<std::uint8_t> distances);

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> sources_;  ///< Each is twice a state's number, plus the cost.
  std::array<std::vector<std::uint32_t>, AbstractGraph::kNever + 1> waiting_;
};

}  // namespace gridwright::slots
