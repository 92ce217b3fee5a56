#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/cell.hpp"
#include "engine/base/value.hpp"

// Each file of vectors has a runner, which turns a case's input into its output by calling the library.

namespace gridwright::testing {

using Runners = std::map<std::string, Value (*)(const Value& input)>;

Runners motion_runners();
Runners logic_runners();
Runners reducer_runners();

/// A number that the library's type cannot hold counts as an invalid call.
template <class Number = int>
Number number_of(const Value& value, Number fallback = 0) {
  if (value.is_null()) return fallback;
  const std::optional<std::int64_t> number = value.integer();
  if (!number || !std::in_range<Number>(*number)) throw std::invalid_argument("the type cannot hold this number");
  return static_cast<Number>(*number);
}

inline int int_of(const Value& value) { return number_of(value); }
inline std::size_t index_of(const Value& value) { return number_of<std::size_t>(value); }
inline std::string text_of(const Value& value) { return value.text(); }
inline Cell cell_of(const Value& value) { return {int_of(value.items().at(0)), int_of(value.items().at(1))}; }
inline Offset offset_of(const Value& value) { return cell_of(value) - Cell{}; }
inline Value cell_value(Cell cell) { return Value::list({cell.x, cell.y}); }
inline Value error_value(std::string_view code) { return Value::object({{"error", code}}); }

template <class Enum>
Value name_of(Enum choice, const Value::List& names) {
  return names.at(static_cast<std::size_t>(choice));
}

template <class T>
Value or_null(const std::optional<T>& value) {
  return value ? Value(*value) : Value();
}

template <class Read>
auto vector_of(const Value& list, Read read) {
  std::vector<decltype(read(list))> items;
  for (const Value& item : list.items()) items.push_back(read(item));
  return items;
}

template <class Items, class Write = std::identity>
Value list_of(const Items& items, Write write = {}) {
  Value list = Value::list();
  for (const auto& item : items) list.items().push_back(write(item));
  return list;
}

/// The callbacks that were made, in order.
struct CallLog {
  Value lines = Value::list();

  template <class T>
  void add(const std::string& word, const T& argument) {
    if constexpr (std::is_integral_v<T>) {
      add(word, std::to_string(argument));
    } else {
      lines.items().emplace_back(word + " " + argument);
    }
  }
};

}  // namespace gridwright::testing
