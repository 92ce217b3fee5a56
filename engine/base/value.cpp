#include "engine/base/value.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "engine/base/json.hpp"

namespace gridwright {
namespace {

const Value& null_value() {
  static const Value null;
  return null;
}

}  // namespace

Value::Value() = default;
Value::Value(bool flag) : kind_(Kind::boolean), integer_(flag ? 1 : 0) {}
Value::Value(double number) : kind_(Kind::real), real_(number) {}
Value::Value(std::string text) : kind_(Kind::text), text_(std::move(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::list(List items) {
  Value value;
  value.kind_ = Kind::list;
  value.items_ = std::move(items);
  return value;
}

Value Value::object() { return object({}); }

Value Value::object(Members members) {
  Value value;
  value.kind_ = Kind::object;
  value.members_ = std::move(members);
  return value;
}

std::optional<std::int64_t> Value::integer() const {
  if (kind_ == Kind::integer) return integer_;
  constexpr double kLargestExact = 9007199254740992.0;
  if (kind_ != Kind::real || std::trunc(real_) != real_ || std::abs(real_) > kLargestExact) return std::nullopt;
  return static_cast<std::int64_t>(real_);
}

double Value::number() const { return kind_ == Kind::integer ? static_cast<double>(integer_) : real_; }

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

const Value& Value::operator[](std::string_view key) const {
  const Value* found = find(key);
  return found != nullptr ? *found : null_value();
}

Value& Value::set(std::string_view key, Value value) {
  if (!is_object()) *this = object();
  if (Value* found = find(key)) return *found = std::move(value);
  members_.push_back({std::string(key), std::move(value)});
  return members_.back().value;
}

void Value::erase(std::string_view key) {
  const auto found = std::ranges::find(members_, key, &Member::key);
  if (found != members_.end()) members_.erase(found);
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_) return is_number() && other.is_number() && number() == other.number();
  if (integer_ != other.integer_ || real_ != other.real_ || text_ != other.text_ || items_ != other.items_ ||
      members_.size() != other.members_.size()) {
    return false;
  }
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const bool same_place = other.members_[i].key == members_[i].key;
    const Value* twin = same_place ? &other.members_[i].value : other.find(members_[i].key);
    if (twin == nullptr || *twin != members_[i].value) return false;
  }
  return true;
}

SharedValue::SharedValue(const Value& value) {
  if (value.is_null()) return;
  static std::mutex mutex;
  static auto* const values = new std::unordered_map<std::string, Value>();
  const std::scoped_lock lock(mutex);
  value_ = &values->try_emplace(to_json(value), value).first->second;
}

const Value& SharedValue::value() const { return value_ != nullptr ? *value_ : null_value(); }

}  // namespace gridwright
