#pragma once

#include <vector>

#include "engine/base/throw_or_abort.hpp"
#include "engine/mechanisms/settlement.hpp"

namespace gridwright {

/// Nodes that set each other off in waves, each key at most once and each wave in the order it was set off.
/// It keeps its memory between runs.
template <class Node, class Key = Node>
class ChainReaction {
 public:
  /// A node that is waiting to react.
  struct Job {
    Node node;
    Key key;
    int kind = 0;
    int priority = 0;
    JobPolicy policy = JobPolicy::once;
  };
  /// Has `job.node`, `step`, `wave` and the `parent` step that set it off.
  using Step = typename Settlement<Job>::Step;

  /// `react(const Step&, std::vector<Node>& set_off)` appends to an empty list. Returns false if a node was still
  /// waiting after `max_reactions`, which is invalid below 1.
  template <class Nodes, class KeyOf, class React>
  [[nodiscard]] bool run(const Nodes& seeds, int max_reactions, KeyOf&& key_of, React&& react) {
    if (max_reactions < 1) throw_or_abort(std::invalid_argument("a chain reaction needs a limit of at least one"));
    seeds_.clear();
    for (const Node& node : seeds) seeds_.push_back({node, key_of(node)});
    const auto resolve = [&](const Step& step) {
      set_off_.clear();
      react(step, set_off_);
      for (const Node& node : set_off_) settlement_.enqueue({node, key_of(node)});
    };
    return settlement_.run(seeds_, max_reactions, resolve, WaveOrder::as_accepted);
  }

  int steps() const { return settlement_.steps(); }
  int waves() const { return settlement_.waves(); }
  const std::vector<Step>& trace() const { return settlement_.trace(); }
  /// The one that met the limit.
  const std::optional<Job>& unfinished() const { return settlement_.unfinished(); }

 private:
  Settlement<Job> settlement_;
  std::vector<Job> seeds_;
  std::vector<Node> set_off_;
};

}  // namespace gridwright
