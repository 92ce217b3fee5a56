#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/base/geometry.hpp"
#include "engine/base/symbol.hpp"
#include "engine/base/value.hpp"
#include "engine/ecs/entity.hpp"

namespace gridwright {

class World;
struct Traits;

/// Numbers a component type within one run of the program. Never stored, and nothing may depend on its order.
using ComponentId = std::uint16_t;

/// A component's bytes, rounded up to whole words.
using Word = std::uint64_t;
using Row = std::vector<Word>;

/// Each with the C++ type that holds it.
enum class FieldType {
  integer,    ///< int or std::int64_t
  real,       ///< double
  boolean,    ///< bool
  text,       ///< Symbol
  choice,     ///< an enum class over int, named by `choices`
  link,       ///< Entity; an id in a file
  vector,     ///< Vec2
  vectors,    ///< SharedValue holding a list of [x, y]
  colour,     ///< Rgba
  rectangle,  ///< Rectangle
  json,       ///< SharedValue
  held,       ///< the entities that this one holds; they have rows of their own, so it takes no bytes
};

/// The control that the editor gives a field.
enum class Widget {
  usual,     ///< The one for its type.
  bits,      ///< For an integer whose maximum has all its bits set: a switch for each.
  cells,     ///< For `vectors`: whole cells.
  when_set,  ///< For a boolean parameter that only play sets. It is shown while true, so that it can be cleared.
};

inline constexpr std::int64_t kLargestAmount = 1'000'000'000;

/// One member of a component. `field` makes it, and the chained calls refine it.
struct Field {
  std::string name;
  std::string help;
  FieldType type = FieldType::integer;
  std::size_t offset = 0;
  std::size_t size = 0;
  double minimum = -kLargestAmount;
  double maximum = kLargestAmount;
  std::vector<std::string> choices{};
  std::vector<std::int64_t> allowed{};  ///< If not empty, the only values of an integer.
  bool turns = true;                    ///< Whether a vector follows flips and rotations of its entity.
  bool mutual = false;                  ///< An unset link takes the first entity whose same link names this one.
  bool changes_target = false;  ///< Systems may change or destroy what this link names, so that is never scenery.
  bool names_prefab = false;    ///< This text is a prefab's name, which systems may spawn.
  int file_version = 1;         ///< Of a rule's parameter: the version of the level file that first had it.
  Widget widget = Widget::usual;
  std::string item_name = "point";           ///< Of `vectors`, as is the next: what the editor calls one.
  std::size_t most_items = ~std::size_t{0};  ///< The editor offers to add no more.

  /// Sets `minimum` and `maximum`.
  Field range(double low, double high) &&;
  /// Sets `allowed`.
  Field one_of(std::vector<std::int64_t> values) &&;
  /// Sets `choices`, in the order of the enum.
  Field named(std::vector<std::string> names) &&;
  /// Sets `type`, where the C++ type does not tell.
  Field as(FieldType other) &&;
  /// Clears `turns`.
  Field unturned() &&;
  /// Sets `mutual`.
  Field both_ways() &&;
  /// Sets `changes_target`.
  Field changing_target() &&;
  /// Sets `names_prefab`.
  Field naming_prefab() &&;
  /// Sets `file_version`.
  Field since(int version) &&;
  /// Sets `widget`.
  Field shown_as(Widget control) &&;
  /// Sets `item_name` and `most_items`.
  Field listing(std::string item, std::size_t most) &&;
};

/// What the engine may assume of a component. Each promise enables a shortcut; with none it is slower but right.
struct Promises {
  bool still = false;      ///< It gives no system cause to change, move or destroy its entity.
  bool unread = false;     ///< No system lets it affect anything but the score and its own entity.
  bool unordered = false;  ///< No outcome depends on the entity order of those that have it.
  /// It gives systems cause to move its entity about the board, and to do nothing else to it.
  bool only_moved = false;
};

/// For data and looks that no system reads.
inline constexpr Promises kInert{.still = true, .unread = true, .unordered = true};

/// A component's one declaration. Files, the inspector, the tables and the solver's key all derive from it.
struct Schema {
  std::string name;
  std::string help;
  Promises promises{};
  std::vector<Field> fields{};
  Row defaults{};
  ComponentId id = 0;
  /// Entity order is compared among entities whose components share this name. Empty means the component's own.
  std::string ordered_with{};
  /// If not empty, that order matters only in a level that has one of the components named here.
  std::vector<std::string> ordered_for{};
  /// Turns fields that give a direction in some other way than as a vector.
  void (*reorient)(Word* row, Orientation orientation) = nullptr;
  /// Says what is wrong with a row whose fields are each in range, if anything is.
  std::optional<std::string> (*check)(const Word* row) = nullptr;
  /// While a live entity has this component, is told of every entity that is about to be destroyed.
  void (*before_destroy)(World& world, Entity doomed) = nullptr;
  /// The struct's `static const Traits traits`, if it has one. See engine/level/traits.hpp.
  const Traits* traits = nullptr;

  const Field* find(std::string_view field_name) const;
  std::vector<std::string> field_names() const;
  /// Compares field by field, so padding does not count.
  bool equal(const Word* a, const Word* b) const;
};

/// @cond internal
/// Hands out ids to C++ component types before main starts. Worlds cannot be used earlier than that.
ComponentId next_component_id();
ComponentId component_type_count();

namespace detail {

template <class T>
ComponentId assigned_id() {
  static const ComponentId id = next_component_id();
  return id;
}

template <class Member>
constexpr FieldType field_type() {
  if constexpr (std::is_same_v<Member, bool>) return FieldType::boolean;
  if constexpr (std::is_same_v<Member, double>) return FieldType::real;
  if constexpr (std::is_same_v<Member, Symbol>) return FieldType::text;
  if constexpr (std::is_same_v<Member, Entity>) return FieldType::link;
  if constexpr (std::is_same_v<Member, Vec2>) return FieldType::vector;
  if constexpr (std::is_same_v<Member, Rgba>) return FieldType::colour;
  if constexpr (std::is_same_v<Member, Rectangle>) return FieldType::rectangle;
  if constexpr (std::is_same_v<Member, SharedValue>) return FieldType::json;
  if constexpr (std::is_enum_v<Member>) return FieldType::choice;
  return FieldType::integer;
}

}  // namespace detail
/// @endcond

/// The id of a C++ component type.
template <class T>
inline const ComponentId component_id = detail::assigned_id<T>();

/// How many words a row of this component takes.
template <class T>
inline constexpr std::size_t kRowWords = std::is_empty_v<T> ? 0 : (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);

/// A component's bytes, for code that works from schemas.
template <class T>
Row to_row(const T& component) {
  static_assert(std::is_trivially_copyable_v<T>, "use Symbol for text and SharedValue for lists");
  Row row(kRowWords<T>);
  if constexpr (!std::is_empty_v<T>) std::memcpy(row.data(), &component, sizeof(T));
  return row;
}

/// The reverse of `to_row`.
template <class T>
T from_row([[maybe_unused]] const Word* row) {
  T component{};
  if constexpr (!std::is_empty_v<T>) std::memcpy(static_cast<void*>(&component), row, sizeof(T));
  return component;
}

/// Declares a member of a component, with its name in files and a line of help.
template <class T, class Member>
Field field(std::string name, Member T::*member, std::string help) {
  constexpr FieldType kType = detail::field_type<Member>();
  static_assert(kType != FieldType::integer || std::is_same_v<Member, int> || std::is_same_v<Member, std::int64_t>,
                "not a type that a field can have");
  static_assert(kType != FieldType::choice || sizeof(Member) == sizeof(int), "an enum field must be based on int");
  const T sample{};
  const auto offset = reinterpret_cast<const char*>(&(sample.*member)) - reinterpret_cast<const char*>(&sample);
  return {std::move(name), std::move(help), kType, static_cast<std::size_t>(offset), sizeof(Member)};
}

/// What a component's `static Schema declare()` returns. Every member of the struct must be listed.
template <class T>
Schema describe(std::string name, std::string help, Promises promises = {}, std::vector<Field> fields = {}) {
  return {std::move(name), std::move(help), promises, std::move(fields), to_row(T{}), component_id<T>};
}

/// What `T::declare()` returns. It lasts as long as the program.
template <class T>
const Schema& schema_of() {
  static const Schema schema = [] {
    Schema declared = T::declare();
    declared.id = detail::assigned_id<T>();  // Right even when called while statics are being initialised.
    if constexpr (requires { static_cast<const Traits*>(&T::traits); }) declared.traits = &T::traits;
    return declared;
  }();
  return schema;
}

}  // namespace gridwright
