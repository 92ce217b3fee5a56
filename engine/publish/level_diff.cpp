#include "engine/publish/level_diff.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/project.hpp"
#include "engine/level/resolver.hpp"
#include "engine/publish/decoration_diff.hpp"
#include "engine/publish/rules_diff.hpp"

namespace gridwright {
namespace {

using ChangeKind = LevelChange::Kind;

/// A piece, wherever it is.
struct Description {
  std::string id;
  std::string prefab;
  Value components;
  std::string content{};  ///< The components as text, to compare.

  const std::string& appearance() const { return components["appearance"]["name"].text(); }
  const std::string& sort() const { return appearance().empty() ? prefab : appearance(); }
  const std::string& name() const { return prefab.empty() ? appearance() : prefab; }
  bool is_terrain() const { return components["appearance"]["background"].flag(); }
  bool operator==(const Description& other) const {
    return id == other.id && prefab == other.prefab && content == other.content;
  }
};

struct Item {
  const Description* what;
  Spot spot;
  const Item* partner = nullptr;
};

class Side {
 public:
  Side(const Level& level, const Catalog& catalog) : level_(&level), resolver_(level, catalog) {
    for (const PlacedSpec& stray : level.off_board)
      items.push_back({&strays_.emplace_back(describe(stray.spec)), {stray.at}});
  }

  const std::vector<Description>& at(Cell cell) {
    const Stack& stack = level_->board.at(cell);
    const auto [entry, is_new] = stacks_.try_emplace(stack.identity());
    for (std::size_t i = 0; is_new && i < stack.size(); ++i) entry->second.push_back(describe(stack[i]));
    return entry->second;
  }

  void take(Cell cell) {
    for (std::size_t index = 0; const Description& what : at(cell)) items.push_back({&what, {cell, index++}});
  }

  std::vector<Item> items;  ///< Those in cells that differ.

 private:
  Description describe(const EntitySpec& spec) const {
    Problems problems;
    EntitySpec full = written_out(resolver_.resolve(spec, "", problems));
    // The resolver skips a mistake, but making or mending one is a change too.
    for (const auto& [name, fields] : problems.empty() ? Value::Members() : spec.components.members()) {
      if (!fields.is_null() && full.components.find(name) == nullptr) full.components.set(name, fields);
      for (const auto& [field, value] : fields.members()) full.set(name, field, value);
    }
    for (const auto& [key, value] : spec.unread.members()) full.components.set(key, value);
    return {spec.id, spec.prefab, full.components, to_json(full.components)};
  }

  const Level* level_;
  Resolver resolver_;
  std::unordered_map<const void*, std::vector<Description>> stacks_;
  std::deque<Description> strays_;
};

using Items = std::vector<Item*>;

void pair_up(Item& before, Item& after) {
  if (before.partner != nullptr || after.partner != nullptr) return;
  before.partner = &after;
  after.partner = &before;
}

void pair_nearest(const Items& before, const Items& after) {
  constexpr std::size_t kMostPairs = 1'000'000;
  std::vector<std::tuple<std::int64_t, std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0; i < before.size() && before.size() * after.size() <= kMostPairs; ++i) {
    for (std::size_t j = 0; j < after.size(); ++j) {
      const Offset way = after[j]->spot.cell - before[i]->spot.cell;
      pairs.emplace_back(std::int64_t{std::abs(way.x)} + std::abs(way.y), i, j);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [distance, i, j] : pairs) pair_up(*before[i], *after[j]);
  // Too many to compare each with each are paired in order.
  for (std::size_t i = 0; pairs.empty() && i < std::min(before.size(), after.size()); ++i)
    pair_up(*before[i], *after[i]);
}

/// Among the items that are still single, pairs those with the same key. One with no key is left out.
using Key = std::optional<std::tuple<std::string_view, int, int>>;
void pair_by(Side& before, Side& after, const std::function<Key(const Description&, Cell)>& key_of) {
  std::map<Key, std::pair<Items, Items>> groups;
  for (Side* side : {&before, &after}) {
    for (Item& item : side->items) {
      const Key key = item.partner == nullptr ? key_of(*item.what, item.spot.cell) : std::nullopt;
      if (key) (side == &before ? groups[key].first : groups[key].second).push_back(&item);
    }
  }
  for (const auto& [key, group] : groups) pair_nearest(group.first, group.second);
}

void pair_up(Side& before, Side& after) {
  const auto key = [](const std::string& text, Cell cell = {}) { return Key(std::in_place, text, cell.x, cell.y); };
  const auto may_move = [](const Description& what) { return what.id.empty() && !what.is_terrain(); };
  pair_by(before, after,
          [&](const Description& what, Cell /*cell*/) { return what.id.empty() ? Key() : key(what.id); });
  pair_by(before, after, [&](const Description& what, Cell cell) { return key(what.content, cell); });
  pair_by(before, after, [&](const Description& what, Cell cell) { return key(what.sort(), cell); });
  pair_by(before, after,
          [&](const Description& what, Cell /*cell*/) { return may_move(what) ? key(what.content) : Key(); });
  pair_by(before, after,
          [&](const Description& what, Cell /*cell*/) { return may_move(what) ? key(what.sort()) : Key(); });
}

/// Adds a change like `subject` for each innermost value that differs.
void compare(const Value& before, const Value& after, const std::string& path, const LevelChange& subject,
             std::vector<LevelChange>& changes) {
  if (before == after) return;
  const auto inner = [&](const std::string& key) { return path.empty() ? key : path + "." + key; };
  if (before.is_object() && after.is_object()) {
    for (const auto& [key, value] : before.members()) compare(value, after[key], inner(key), subject, changes);
    for (const auto& [key, value] : after.members()) {
      if (before.find(key) == nullptr) compare({}, value, inner(key), subject, changes);
    }
  } else if (!before.items().empty() && before.items().size() == after.items().size() &&
             before.items()[0].is_object()) {
    for (std::size_t i = 0; i < before.items().size(); ++i)
      compare(before.items()[i], after.items()[i], inner(std::to_string(i)), subject, changes);
  } else {
    LevelChange& change = changes.emplace_back(subject);
    change.field = path;
    change.before = before;
    change.after = after;
  }
}

Value settings_of(Level level, const Catalog& catalog) {
  const Size size = level.size();
  level.board = Board();
  level.off_board.clear();
  level.legend.clear();
  level.decoration.clear();
  Value settings = level_to_value(level, catalog);
  settings.erase("rules");
  if (level.membership) settings.erase("project");  // It follows from where the file is.
  settings.erase("version");                        // It follows from the rest.
  settings.set("width", size.width);
  settings.set("height", size.height);
  // Spelt out, so that a change from one reads as a change.
  const Value defaults = Value::object({{"move", "default"},
                                        {"objective", "default"},
                                        {"judge", "turn"},
                                        {"seed", 0},
                                        {"turn", 0},
                                        {"score", 0},
                                        {"components", Value::object()},
                                        {"prefabs", Value::object()}});
  for (const auto& [key, value] : defaults.members()) {
    if (settings.find(key) == nullptr) settings.set(key, value);
  }
  return settings;
}

void report_pair(const Item& before, const Item& after, bool has_sunk, bool has_kinds,
                 std::vector<LevelChange>& changes) {
  LevelChange subject{ChangeKind::moved, after.what->name(), after.what->id, before.spot.cell, after.spot.cell};
  if (subject.from != subject.to) changes.push_back(subject);
  subject.kind = ChangeKind::changed;
  const auto id_of = [](const Item& item) { return item.what->id.empty() ? Value() : item.what->id; };
  compare(id_of(before), id_of(after), "id", subject, changes);
  // Only rules can tell a piece that names its prefab from one that is written out.
  const auto kind_of = [](const Item& item) { return item.what->prefab.empty() ? Value() : item.what->prefab; };
  if (has_kinds || (!before.what->prefab.empty() && !after.what->prefab.empty()))
    compare(kind_of(before), kind_of(after), "prefab", subject, changes);
  compare(before.what->components, after.what->components, "", subject, changes);
  if (has_sunk) compare(before.spot.index + 1, after.spot.index + 1, "place in its cell", subject, changes);
}

}  // namespace

std::vector<LevelChange> diff_settings(const Value& before, const Value& after) {
  std::vector<LevelChange> changes;
  compare(before, after, "", {}, changes);
  return changes;
}

std::vector<LevelChange> diff_levels(const Level& before, const Level& after, const Catalog& catalog) {
  std::vector<LevelChange> changes = diff_settings(settings_of(before, catalog), settings_of(after, catalog));
  const auto own_rules = [](const Level& level) { return std::span(level.rules).subspan(shared_lines(level)); };
  for (LevelChange& change : diff_rules(own_rules(before), own_rules(after))) changes.push_back(std::move(change));
  for (LevelChange& change : diff_decoration(before.decoration, after.decoration)) changes.push_back(std::move(change));
  Side first(before, catalog);
  Side second(after, catalog);
  const Size both{std::max(before.size().width, after.size().width),
                  std::max(before.size().height, after.size().height)};
  for (unsigned number = 0; number < both.area(); ++number) {
    const Cell cell = both.cell(number);
    if (first.at(cell) == second.at(cell)) continue;
    first.take(cell);
    second.take(cell);
  }
  pair_up(first, second);

  const Item* below = nullptr;  // The last piece that stayed in its cell, as it is afterwards.
  for (const Item& item : first.items) {
    if (item.partner == nullptr) {
      changes.push_back({ChangeKind::removed, item.what->name(), item.what->id, item.spot.cell});
      continue;
    }
    const Spot now = item.partner->spot;
    const bool stayed = now.cell == item.spot.cell;
    const bool has_sunk = stayed && below != nullptr && below->spot.cell == now.cell && now.index < below->spot.index;
    report_pair(item, *item.partner, has_sunk, !before.rules.empty() || !after.rules.empty(), changes);
    if (stayed && !has_sunk) below = item.partner;
  }
  for (const Item& item : second.items) {
    if (item.partner == nullptr)
      changes.push_back({ChangeKind::added, item.what->name(), item.what->id, {}, item.spot.cell});
  }
  std::ranges::stable_sort(changes, {}, &LevelChange::kind);
  return changes;
}

}  // namespace gridwright
