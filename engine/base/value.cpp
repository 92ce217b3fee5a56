#include "engine/base/value.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "engine/base/json.hpp"
#include "engine/base/mutex.hpp"

namespace gridwright {
namespace {

const Value& null_value() {
  static const Value null;
  return null;
}

template <class T>
const T& or_empty(const T* held) {
  if (held != nullptr) return *held;
  static const T empty;
  return empty;
}

template <class T>
T& or_scratch(T* held) {
  if (held != nullptr) return *held;
  thread_local T scratch;
  scratch.clear();
  return scratch;
}

bool same_members(const Value& a, const Value& b) {
  const Value::Members& ours = a.members();
  const Value::Members& theirs = b.members();
  if (ours.size() != theirs.size()) return false;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const Value* twin = theirs[i].key == ours[i].key ? &theirs[i].value : b.find(ours[i].key);
    if (twin == nullptr || *twin != ours[i].value) return false;
  }
  return true;
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::in_place_t /*tag*/, std::int64_t number) : data_(number) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

// Both go through a temporary, since `other` may be a part of this value.
Value& Value::operator=(const Value& other) { return *this = Value(other); }
Value& Value::operator=(Value&& other) noexcept {
  auto taken = std::move(other.data_);
  data_ = std::move(taken);
  return *this;
}

Value Value::list(List items) {
  Value value;
  value.data_ = std::move(items);
  return value;
}

Value Value::object() { return object({}); }

Value Value::object(Members members) {
  Value value;
  value.data_ = std::move(members);
  return value;
}

bool Value::flag() const { return is_bool() && std::get<bool>(data_); }

std::optional<std::int64_t> Value::integer() const {
  if (const auto* whole = std::get_if<std::int64_t>(&data_)) return *whole;
  constexpr double kLargestExact = 9007199254740992.0;
  const auto* real = std::get_if<double>(&data_);
  if (real == nullptr || std::trunc(*real) != *real || std::abs(*real) > kLargestExact) return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

double Value::number() const {
  if (const auto* whole = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*whole);
  return kind() == Kind::real ? std::get<double>(data_) : 0;
}

const std::string& Value::text() const { return or_empty(std::get_if<std::string>(&data_)); }
const Value::List& Value::items() const { return or_empty(std::get_if<List>(&data_)); }
const Value::Members& Value::members() const { return or_empty(std::get_if<Members>(&data_)); }
Value::List& Value::items() { return or_scratch(std::get_if<List>(&data_)); }
Value::Members& Value::members() { return or_scratch(std::get_if<Members>(&data_)); }

const Value* Value::find(std::string_view key) const {
  const Members& all = members();
  const auto found = std::ranges::find(all, key, &Member::key);
  return found == all.end() ? nullptr : &found->value;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

const Value& Value::operator[](std::string_view key) const {
  const Value* found = find(key);
  return found != nullptr ? *found : null_value();
}

Value& Value::set(std::string_view key, Value value) {
  if (!is_object()) *this = object();
  if (Value* found = find(key)) return *found = std::move(value);
  members().push_back({std::string(key), std::move(value)});
  return members().back().value;
}

void Value::erase(std::string_view key) {
  Members& all = members();
  if (const auto found = std::ranges::find(all, key, &Member::key); found != all.end()) all.erase(found);
}

bool Value::operator==(const Value& other) const {
  if (kind() != other.kind()) return is_number() && other.is_number() && number() == other.number();
  switch (kind()) {
    case Kind::null: return true;
    case Kind::boolean: return flag() == other.flag();
    case Kind::integer: return integer() == other.integer();
    case Kind::real: return number() == other.number();
    case Kind::text: return text() == other.text();
    case Kind::list: return items() == other.items();
    case Kind::object: break;
  }
  return same_members(*this, other);
}

SharedValue::SharedValue(const Value& value) {
  if (value.is_null()) return;
  static Mutex mutex;
  static auto* const values = new std::unordered_map<std::string, Value>();
  const std::lock_guard lock(mutex);
  value_ = &values->try_emplace(to_json(value), value).first->second;
}

const Value& SharedValue::value() const { return value_ != nullptr ? *value_ : null_value(); }

}  // namespace gridwright
