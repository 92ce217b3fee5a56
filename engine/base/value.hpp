#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gridwright {

/// JSON-shaped data whose objects keep their order. It spares the engine's headers a JSON library.
/// Asking for the wrong kind gives that kind's empty value, so readers test first and never throw.
class Value {
 public:
  enum class Kind : std::uint8_t { null, boolean, integer, real, text, list, object };
  struct Member;
  using List = std::vector<Value>;
  using Members = std::vector<Member>;

  Value();
  Value(bool flag);
  template <std::integral Integer>
  Value(Integer number) : Value(std::in_place, static_cast<std::int64_t>(number)) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value list(List items = {});
  static Value object();
  static Value object(Members members);

  Kind kind() const { return static_cast<Kind>(data_.index()); }
  bool is_null() const { return kind() == Kind::null; }
  bool is_bool() const { return kind() == Kind::boolean; }
  bool is_number() const { return kind() == Kind::integer || kind() == Kind::real; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_object() const { return kind() == Kind::object; }

  bool flag() const;
  /// The number if it is whole, as 11 and 11.0 both are.
  std::optional<std::int64_t> integer() const;
  double number() const;
  const std::string& text() const;
  const List& items() const;
  const Members& members() const;
  /// What is added to the items of anything but a list is dropped, and likewise for members.
  List& items();
  Members& members();

  const Value* find(std::string_view key) const;
  Value* find(std::string_view key);
  /// The member, or null.
  const Value& operator[](std::string_view key) const;
  /// Replaces or appends a member, first making this an object if it is not one.
  Value& set(std::string_view key, Value value);
  void erase(std::string_view key);

  /// Numbers compare by value, and the order of an object's members does not count.
  bool operator==(const Value& other) const;

 private:
  Value(std::in_place_t /*tag*/, std::int64_t number);

  /// In the order of Kind.
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Members> data_;
};

struct Value::Member {
  std::string key;
  Value value;
};

/// An interned Value, so that a component with a list or free JSON in it is still copied as plain bytes.
class SharedValue {
 public:
  constexpr SharedValue() = default;
  explicit SharedValue(const Value& value);

  const Value& value() const;

 private:
  const Value* value_ = nullptr;
};

}  // namespace gridwright
