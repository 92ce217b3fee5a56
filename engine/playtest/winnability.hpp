#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/playtest/digest.hpp"
#include "engine/playtest/report.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::playtest {

/// Whether a win can be reached without undo or restart. The first two are proofs.
enum class Fate : std::uint8_t { winnable, unwinnable, unknown };

/// The states that a level's players have been in, the moves between them, and what is proved of each. A state that
/// leads to a winnable one is winnable, and all that follow an unwinnable one are unwinnable, so few need a search.
class Winnability {
 public:
  using Node = std::uint32_t;

  explicit Winnability(const ReportOptions& options) : options_(options) {}

  /// Any state. States with different seeds are kept apart.
  Node add(const State& state);
  /// The state that an action led to.
  Node add(Node from, Action action, const State& after);
  /// Learns from actions that may win. They are played, not trusted.
  void add_win(Node from, std::span<const Action> actions);

  /// Finds by bisection where a line of play stops being winnable, with searches of at most `max_states`.
  void settle(std::span<const Node> line, std::uint64_t max_states);
  /// Searches for the minimum.
  Solution solve_fully(Node node);

  Fate fate(Node node) const { return nodes_[node].fate; }
  /// One with the same future as those that were added.
  State state_of(Node node) const;
  std::uint64_t states_searched() const { return searched_; }

 private:
  struct Edge {
    Action action;
    Node node;
  };
  struct Entry {
    std::vector<Edge> next{};
    std::vector<Edge> previous{};  ///< The first is how it was found, unless it is a root.
    std::optional<Edge> to_win{};
    std::uint64_t tried_states = 0;
    std::uint32_t depth = 0;  ///< From its root.
    Fate fate = Fate::unknown;
  };

  Node find_or_add(const State& state, std::uint32_t depth);
  void mark_winnable(Node node, Edge to_win);
  void mark_unwinnable(Node node);
  std::vector<Action> guess_win(Node node) const;
  Solution search(Node node, std::uint64_t max_states, bool any_win);
  Fate probe(Node node, std::uint64_t max_states);

  ReportOptions options_;
  std::vector<Entry> nodes_;
  std::map<Digest, Node> index_;
  std::map<Node, State> roots_;  ///< Every other state is played again when it is needed.
  std::uint64_t searched_ = 0;
  std::uint64_t work_ = 0;  ///< Those states, and what it took to set the searches up.
};

}  // namespace gridwright::playtest
