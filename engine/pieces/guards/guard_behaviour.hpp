#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

inline constexpr int kDeepestBehaviour = 8;
inline constexpr int kMostBehaviourNodes = 64;

enum class GuardTest { sees_target, is_alert, beside_target, at_post, has_route, way_is_clear, has_power };
enum class GuardDeed { chase, search, patrol, go_back, flee, forward, turn_left, turn_right, turn_round, wait };

struct BehaviourWord {
  std::string_view name;
  std::string_view help;
};

/// In the order of GuardTest, and of GuardDeed.
std::span<const BehaviourWord> guard_tests();
std::span<const BehaviourWord> guard_deeds();

/// A guard's behaviour tree, or a part of one.
struct Behaviour {
  enum class Kind { selector, condition, leaf };

  Kind kind = Kind::leaf;
  GuardTest test = GuardTest::sees_target;  ///< Of a condition.
  GuardDeed deed = GuardDeed::wait;         ///< Of a leaf.
  std::vector<Behaviour> children{};        ///< A condition's are its `then` and, if it has one, its `else`.

  /// Such as "first of", "if sees_target" or "chase".
  std::string text() const;
  std::string_view help() const;
  /// As a file holds it.
  Value to_value() const;
  /// An error's place is a JSON pointer into the tree.
  static Result<Behaviour> parse(const Value& tree);
};

SharedValue default_behaviour();
/// Parsed once for each thread, and valid as long as that runs. A tree with an error in it only waits.
const Behaviour& compiled(SharedValue tree);

}  // namespace gridwright
