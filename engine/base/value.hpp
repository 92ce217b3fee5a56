#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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
  Value(Integer number) : Value() {
    kind_ = Kind::integer;
    integer_ = static_cast<std::int64_t>(number);
  }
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

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::null; }
  bool is_bool() const { return kind_ == Kind::boolean; }
  bool is_number() const { return kind_ == Kind::integer || kind_ == Kind::real; }
  bool is_text() const { return kind_ == Kind::text; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_object() const { return kind_ == Kind::object; }

  bool flag() const { return is_bool() && integer_ != 0; }
  /// The number if it is whole, as 11 and 11.0 both are.
  std::optional<std::int64_t> integer() const;
  double number() const;
  const std::string& text() const { return text_; }
  const List& items() const { return items_; }
  List& items() { return items_; }
  const Members& members() const { return members_; }
  Members& members() { return members_; }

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
  Kind kind_ = Kind::null;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string text_;
  List items_;
  Members members_;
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
