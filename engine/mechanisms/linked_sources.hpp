#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// A source, and the node at which it enters a network.
template <class Node, class Source>
struct SourceLink {
  Node target{};
  Source source{};
};

/// Spreads each source over the network that it is linked to, such as a run of wire or of belts. It keeps its memory
/// between calls, and can be moved but not copied.
template <class Node, class Source, class Key = Node>
class LinkedSources {
 public:
  /// A node, and the sources that reach it.
  struct Reached {
    Node node;
    std::vector<Source> sources;
  };

  /// Walks depth first from each link's `target` over the nodes that are `member(node)`, told apart by `key_of(node)`.
  /// `neighbours(node, std::vector<Node>&)` appends a node's neighbours, of which the last is visited first. A node
  /// gets no two sources of equal `source_key`. Returns the nodes in order of first visit, valid until the next call.
  template <class Links, class Member, class Neighbours, class KeyOf = std::identity, class SourceKey = std::identity>
  std::span<const Reached> spread(const Links& links, Member&& member, Neighbours&& neighbours, KeyOf&& key_of = {},
                                  SourceKey&& source_key = {}) {
    while (!visits_.empty()) spare_.push_back(visits_.extract(visits_.begin()));
    std::size_t walk = 0;
    for (const auto& link : links) {
      ++walk;
      const auto is_same = [&](const Source& source) { return source_key(source) == source_key(link.source); };
      for (stack_.assign(1, link.target); !stack_.empty();) {
        const Node node = std::move(stack_.back());
        stack_.pop_back();
        const Key key = key_of(node);
        const auto known = visits_.find(key);
        if ((known != visits_.end() && known->second.walk == walk) || !member(node)) continue;
        Visit& visit = known != visits_.end() ? known->second : add(key, node);
        visit.walk = walk;
        std::vector<Source>& sources = reached_[visit.place].sources;
        if (std::none_of(sources.begin(), sources.end(), is_same)) sources.push_back(link.source);
        neighbours(node, stack_);
      }
    }
    return std::span(reached_).first(visits_.size());
  }

 private:
  struct Visit {
    std::size_t place = 0;  ///< In `reached_`.
    std::size_t walk = 0;   ///< The last that came here.
  };
  using Visits = std::map<Key, Visit>;

  Visit& add(const Key& key, const Node& node) {
    const Visit visit{visits_.size(), 0};
    if (visit.place == reached_.size()) reached_.push_back({node, {}});
    reached_[visit.place].node = node;
    reached_[visit.place].sources.clear();
    if (spare_.empty()) return visits_.emplace(key, visit).first->second;
    auto entry = std::move(spare_.back());
    spare_.pop_back();
    entry.key() = key;
    entry.mapped() = visit;
    return visits_.insert(std::move(entry)).position->second;
  }

  Visits visits_;
  std::vector<typename Visits::node_type> spare_;  ///< Entries of earlier calls, to be used again.
  std::vector<Reached> reached_;                   ///< Never shrinks, so that its lists keep their memory.
  std::vector<Node> stack_;
};

}  // namespace gridwright
