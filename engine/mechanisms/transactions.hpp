#pragma once

#include <limits>
#include <span>
#include <string>

#include "engine/mechanisms/resources.hpp"

namespace gridwright {

/// An amount of one resource. An effect that spends it is negative.
template <class Id>
struct ResourceAmount {
  Id resource{};
  std::int64_t amount = 0;
};

/// Changes to balances that happen together or not at all.
template <class Id>
struct Transaction {
  std::string_view id;
  std::span<const ResourceAmount<Id>> requirements{};  ///< The least that there must be beforehand.
  std::span<const ResourceAmount<Id>> effects{};       ///< Added in order. The bounds must hold after each.
};

enum class TransactionFault { not_defined, requirement_not_met, arithmetic_overflow, bounds_exceeded };
enum class TransactionPhase { requirement, effect };

/// A transaction worked out in full before anything is written, so that it happens whole or not at all. Nothing is
/// clamped. It keeps its memory between plans.
template <class Id>
class TransactionPlan {
 public:
  /// What one effect does to its balance.
  struct Change {
    std::size_t effect = 0;
    Id resource{};
    std::int64_t previous = 0;
    std::int64_t delta = 0;
    std::int64_t current = 0;
  };
  /// The first requirement or effect that could not be met.
  struct Failure {
    TransactionFault fault{};
    TransactionPhase phase{};
    std::size_t index = 0;  ///< Of the requirement or effect.
    Id resource{};
    std::int64_t available = 0;
    std::int64_t wanted = 0;  ///< The amount required, or the balance that was out of bounds.
    ResourceDefinition definition{};
  };

  /// Says whether it can be done. A missing balance reads as its initial amount. Invalid, when they are met: a blank
  /// id, or a negative requirement.
  [[nodiscard]] bool plan(const Resources<Id>& resources, const Balances<Id>& balances,
                          const Transaction<Id>& transaction) {
    ok_ = false;
    failure_.reset();
    changes_.clear();
    require_argument(!is_blank_id(transaction.id), "a transaction's id is blank");
    for (const auto& entry : balances) require_argument(!is_blank_id(entry.first), "a balance's id is blank");
    id_ = transaction.id;
    working_ = balances;
    for (std::size_t i = 0; i < transaction.requirements.size() && !failure_; ++i) {
      failure_ = weigh(resources, TransactionPhase::requirement, i, transaction.requirements[i]);
    }
    for (std::size_t i = 0; i < transaction.effects.size() && !failure_; ++i) {
      failure_ = weigh(resources, TransactionPhase::effect, i, transaction.effects[i]);
    }
    ok_ = !failure_;
    if (!ok_) changes_.clear();
    balances_ = ok_ ? working_ : balances;
    return ok_;
  }

  /// Writes the changes without checking them again. A failed plan writes nothing, and returns false.
  bool commit(Balances<Id>& balances) const {
    if (!ok_) return false;
    for (const Change& change : changes_) balances.set(change.resource, change.current);
    return true;
  }

  const std::string& transaction_id() const { return id_; }
  const std::vector<Change>& changes() const { return changes_; }
  /// As they would be afterwards.
  const Balances<Id>& balances() const { return balances_; }
  const std::optional<Failure>& failure() const { return failure_; }

 private:
  static constexpr bool overflows(std::int64_t a, std::int64_t b) {
    using Limits = std::numeric_limits<std::int64_t>;
    return b > 0 ? a > Limits::max() - b : a < Limits::min() - b;
  }

  std::optional<Failure> weigh(const Resources<Id>& resources, TransactionPhase phase, std::size_t index,
                               const ResourceAmount<Id>& item) {
    const bool is_effect = phase == TransactionPhase::effect;
    require_argument(!is_blank_id(item.resource), "a resource's id is blank");
    require_argument(is_effect || item.amount >= 0, "a requirement is negative");
    const ResourceDefinition* definition = resources.find(item.resource);
    if (definition == nullptr) return Failure{TransactionFault::not_defined, phase, index, item.resource};
    const std::int64_t* balance = working_.find(item.resource);
    const std::int64_t available = balance != nullptr ? *balance : definition->initial;
    const auto fail = [&](TransactionFault fault, std::int64_t wanted) {
      return Failure{fault, phase, index, item.resource, available, wanted, *definition};
    };
    if (!is_effect) {
      if (available < item.amount) return fail(TransactionFault::requirement_not_met, item.amount);
      return std::nullopt;
    }
    if (overflows(available, item.amount)) return fail(TransactionFault::arithmetic_overflow, 0);
    const std::int64_t current = available + item.amount;
    if (!definition->allows(current)) return fail(TransactionFault::bounds_exceeded, current);
    working_.set(item.resource, current);
    changes_.push_back({index, item.resource, available, item.amount, current});
    return std::nullopt;
  }

  std::string id_;
  std::vector<Change> changes_;
  Balances<Id> working_;
  Balances<Id> balances_;
  std::optional<Failure> failure_;
  bool ok_ = false;
};

}  // namespace gridwright
