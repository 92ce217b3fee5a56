#pragma once

#include "engine/mechanisms/arguments.hpp"

namespace gridwright {

/// What a node of a behaviour tree is.
enum class BehaviourKind {
  selector,   ///< Gives the first result among its children.
  condition,  ///< Gives whatever the branch that it chooses gives.
  leaf,
};

/// Evaluates a tree of the game's own nodes, remembering nothing. A node is a handle, such as an index or a pointer.
/// `tree` has `BehaviourKind kind(node)`; for a selector `children(node)`, a list of nodes; for a condition
/// `bool test(node)`, `then_branch(node)` and `else_branch(node)`, the last an optional node; and for a leaf
/// `leaf(node)`, an optional result. Going deeper than `max_depth`, as a cycle would, is invalid at that point.
template <class Tree, class Node>
auto evaluate_behaviour(Tree&& tree, const Node& node, int max_depth = 1000) -> decltype(tree.leaf(node)) {
  require_argument(max_depth >= 1, "a behaviour tree is too deep, or has a cycle");
  const auto descend = [&](const Node& child) { return evaluate_behaviour(tree, child, max_depth - 1); };
  switch (tree.kind(node)) {
    case BehaviourKind::leaf: return tree.leaf(node);
    case BehaviourKind::condition:
      if (tree.test(node)) return descend(tree.then_branch(node));
      if (const auto otherwise = tree.else_branch(node)) return descend(*otherwise);
      break;
    case BehaviourKind::selector:
      for (const auto& child : tree.children(node)) {
        if (auto result = descend(child)) return result;
      }
      break;
  }
  return {};
}

}  // namespace gridwright
