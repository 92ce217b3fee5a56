#include "engine/pieces/guards/guard_behaviour.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

constexpr std::array<BehaviourWord, 7> kTests{{
    {"sees_target", "Its target is in its cone or on its cell, or is beside it while it is alert."},
    {"is_alert", "It sees its target, or lost sight of it no more than `patience` turns ago."},
    {"beside_target", "Its target is one step away, seen or not."},
    {"at_post", "It stands where it started."},
    {"has_route", "Its route has a stop."},
    {"way_is_clear", "It could enter the cell that it faces."},
    {"has_power", "It has the component `powered`, and that is on."},
}};

constexpr std::array<BehaviourWord, 10> kDeeds{{
    {"chase", "Steps toward its target, seen or not. Fails if there is no way."},
    {"search", "Steps toward where it last saw its target. Fails once it is there, or no longer alert."},
    {"patrol", "Steps toward the next stop of its route that it can reach. Fails if there is none."},
    {"return", "Steps toward its post, and there faces as it did. Fails once that is done, or if there is no way."},
    {"flee", "Steps away from its target. Fails if it is cornered."},
    {"forward", "Steps the way that it faces. Fails if it cannot."},
    {"turn_left", "Turns a quarter anticlockwise."},
    {"turn_right", "Turns a quarter clockwise."},
    {"turn_round", "Turns to face the other way."},
    {"wait", "Stays as it is."},
}};

constexpr std::string_view kDefault = R"({"first": [
  {"if": "sees_target", "then": "chase"},
  {"if": "is_alert", "then": {"first": ["search", "turn_right"]}},
  "patrol",
  "return",
  "wait"
]})";

template <class Choice>
Result<Choice> look_up(std::span<const BehaviourWord> words, std::string_view kind, const std::string& name,
                       const std::string& place) {
  const auto found = std::ranges::find(words, name, &BehaviourWord::name);
  if (found != words.end()) return static_cast<Choice>(found - words.begin());
  std::vector<std::string> names;
  for (const BehaviourWord& word : words) names.emplace_back(word.name);
  return Error{"", place, unknown_name(kind, name, names)};
}

class Parser {
 public:
  Result<Behaviour> node(const Value& value, const std::string& place, int depth) {
    if (depth > kDeepestBehaviour)
      return Error{"", place, fmt::format("a tree can be {} nodes deep at most", kDeepestBehaviour)};
    if (++nodes_ > kMostBehaviourNodes)
      return Error{"", place, fmt::format("a tree can have {} nodes at most", kMostBehaviourNodes)};
    if (value.find("first") != nullptr) return selector(value, place, depth);
    if (value.find("if") != nullptr) return condition(value, place, depth);
    if (!value.is_text()) {
      return Error{
          "", place,
          R"(a node must be a leaf's name, {"first": [...]} or {"if": ..., "then": ...}, not )" + excerpt(value)};
    }
    const Result<GuardDeed> deed = look_up<GuardDeed>(kDeeds, "leaf", value.text(), place);
    if (!deed) return deed.error();
    return Behaviour{.deed = *deed};
  }

 private:
  static std::optional<Error> stray_key(const Value& value, const std::vector<std::string>& keys,
                                        const std::string& place) {
    for (const Value::Member& member : value.members()) {
      if (std::ranges::count(keys, member.key) == 0) return Error{"", place, unknown_name("key", member.key, keys)};
    }
    return std::nullopt;
  }

  Result<Behaviour> selector(const Value& value, const std::string& place, int depth) {
    if (const std::optional<Error> error = stray_key(value, {"first"}, place)) return *error;
    if (!value["first"].is_list())
      return Error{"", place, R"("first" must be a list of nodes, not )" + excerpt(value["first"])};
    Behaviour made{Behaviour::Kind::selector};
    for (const Value& item : value["first"].items()) {
      Result<Behaviour> child = node(item, pointer_to(place + "/first", made.children.size()), depth + 1);
      if (!child) return child;
      made.children.push_back(*std::move(child));
    }
    return made;
  }

  Result<Behaviour> condition(const Value& value, const std::string& place, int depth) {
    if (const std::optional<Error> error = stray_key(value, {"if", "then", "else"}, place)) return *error;
    if (!value["if"].is_text()) return Error{"", place, R"("if" must name a condition, not )" + excerpt(value["if"])};
    if (value.find("then") == nullptr) return Error{"", place, R"(a condition needs a "then")"};
    const Result<GuardTest> test = look_up<GuardTest>(kTests, "condition", value["if"].text(), place);
    if (!test) return test.error();
    Behaviour made{Behaviour::Kind::condition, *test};
    for (const std::string_view key : {"then", "else"}) {
      if (value.find(key) == nullptr) continue;
      Result<Behaviour> child = node(value[key], pointer_to(place, key), depth + 1);
      if (!child) return child;
      made.children.push_back(*std::move(child));
    }
    return made;
  }

  int nodes_ = 0;
};

const BehaviourWord& word_of(const Behaviour& node) {
  static constexpr BehaviourWord kSelector{"first of", "Tries its nodes in order, and takes the first that acts."};
  if (node.kind == Behaviour::Kind::selector) return kSelector;
  return node.kind == Behaviour::Kind::leaf ? kDeeds.at(static_cast<std::size_t>(node.deed))
                                            : kTests.at(static_cast<std::size_t>(node.test));
}

}  // namespace

std::span<const BehaviourWord> guard_tests() { return kTests; }
std::span<const BehaviourWord> guard_deeds() { return kDeeds; }

std::string Behaviour::text() const {
  return (kind == Kind::condition ? "if " : "") + std::string(word_of(*this).name);
}

std::string_view Behaviour::help() const { return word_of(*this).help; }

Value Behaviour::to_value() const {
  if (kind == Kind::leaf) return word_of(*this).name;
  Value::List nodes;
  for (const Behaviour& child : children) nodes.push_back(child.to_value());
  if (kind == Kind::selector) return Value::object({{"first", Value::list(std::move(nodes))}});
  Value object = Value::object({{"if", word_of(*this).name}, {"then", nodes.at(0)}});
  if (nodes.size() > 1) object.set("else", nodes[1]);
  return object;
}

Result<Behaviour> Behaviour::parse(const Value& tree) { return Parser().node(tree, "", 1); }

[[gnu::noinline]] SharedValue default_behaviour() {
  static const SharedValue tree(*parse_json(kDefault));
  return tree;
}

[[gnu::noinline]] const Behaviour& compiled(SharedValue tree) {
  // Shared values are never freed, so an address stands for one tree in every game.
  thread_local std::unordered_map<const Value*, Behaviour> trees;
  if (const auto known = trees.find(&tree.value()); known != trees.end()) return known->second;
  // Stored only once it is whole, so that running out of memory leaves no empty tree behind.
  Result<Behaviour> parsed = Behaviour::parse(tree.value());
  return trees.emplace(&tree.value(), parsed ? *std::move(parsed) : Behaviour()).first->second;
}

}  // namespace gridwright
