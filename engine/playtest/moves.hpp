#pragma once

#include <map>
#include <utility>

#include "engine/playtest/trace.hpp"

namespace gridwright::playtest {

/// Tells what moves did. Both arguments must outlive it.
class MoveTeller {
 public:
  /// Without `states` it can tell only the action and where the player stood.
  MoveTeller(const ActionTable& table, const Winnability* states) : table_(&table), states_(states) {}

  Move operator()(const Step& before, const Step& after);

 private:
  const ActionTable* table_;
  const Winnability* states_;
  std::map<std::pair<Winnability::Node, Action>, Move> told_;
};

}  // namespace gridwright::playtest
