#include "engine/pieces/guards/guard_behaviour.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

Behaviour any_tree(Strewing& strewing, int depth) {
  Behaviour node;
  node.deed = static_cast<GuardDeed>(strewing.between(0, static_cast<int>(guard_deeds().size()) - 1));
  node.test = static_cast<GuardTest>(strewing.between(0, static_cast<int>(guard_tests().size()) - 1));
  if (depth == 0 || strewing.one_in(4)) return node;
  node.kind = strewing.among({Behaviour::Kind::selector, Behaviour::Kind::condition});
  for (int count = strewing.between(1, 2); count > 0; --count) node.children.push_back(any_tree(strewing, depth - 1));
  return node;
}

}  // namespace

void strew_guards(Strewing& strewing) {
  for (int count = strewing.among({1, 1, 2}); count > 0; --count) {
    EntitySpec guard = EntitySpec::of("guard").set("guard", "facing", strewing.any_facing());
    guard = guard.set("guard", "range", strewing.between(0, 3));
    guard = guard.set("guard", "patience", strewing.between(0, 2));
    if (strewing.one_in(2))
      guard =
          guard.set("guard", "route", Value::list({Value::list({strewing.between(-2, 2), strewing.between(-2, 2)})}));
    if (strewing.one_in(2)) guard = guard.set("guard", "behaviour", any_tree(strewing, 3).to_value());
    if (strewing.one_in(5)) guard = guard.set("guard", "target", "hero");
    if (strewing.one_in(4)) guard.components.set("blocking", Value::object());
    strewing.place_apart(guard);
  }
}

}  // namespace gridwright::testing
