#include "engine/base/json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

using Json = nlohmann::json;

std::string place_of(std::string_view text_before) {
  const std::size_t line_start = text_before.rfind('\n') + 1;
  return fmt::format("line {}, column {}", std::ranges::count(text_before, '\n') + 1,
                     text_before.size() - line_start + 1);
}

/// Builds a Value from the parser's events, which lets it refuse deep nesting before it costs anything.
class Builder {
 public:
  Builder(std::string_view text, std::vector<std::uint32_t> lengths) : text_(text), lengths_(std::move(lengths)) {}

  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(std::int64_t number) { return add(number); }
  bool number_unsigned(std::uint64_t number) {
    const bool fits = number <= static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    return fits ? add(number) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*spelling*/) { return add(number); }
  bool string(std::string& text) { return add(std::move(text)); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Value::object()); }
  bool start_array(std::size_t /*size*/) { return open(Value::list()); }
  bool key(std::string& name) {
    open_.back().members().push_back({std::move(name), {}});
    return true;
  }
  bool end_array() { return close(); }
  bool end_object() {
    if (open_.back().members().size() < 2) return close();
    std::vector<std::string_view> keys;
    keys.reserve(open_.back().members().size());
    for (const Value::Member& member : open_.back().members()) keys.emplace_back(member.key);
    std::ranges::sort(keys);
    const auto repeated = std::ranges::adjacent_find(keys);
    if (repeated == keys.end()) return close();
    error_ = {"", pointer_to(open_pointer(), *repeated), "this key is given twice"};
    return false;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& exception) {
    std::string_view cause = exception.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    error_ = {"", place_of(text_.substr(0, position == 0 ? 0 : position - 1)),
              fmt::format("not valid JSON: {}", cause.substr(0, 200))};
    return false;
  }

  Result<Value> finish(bool parsed) && { return parsed ? Result<Value>(std::move(root_)) : std::move(error_); }

 private:
  bool add(Value&& value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_list()) {
      open_.back().items().push_back(std::move(value));
    } else {
      open_.back().members().back().value = std::move(value);
    }
    return true;
  }

  bool open(Value container) {
    // Letting a list of millions grow takes as long as all the rest of its reading.
    const std::size_t length = opened_ < lengths_.size() ? lengths_[opened_++] : 0;
    container.is_list() ? container.items().reserve(length) : container.members().reserve(length);
    open_.push_back(std::move(container));
    if (open_.size() <= kMaxJsonDepth) return true;
    error_ = {"", open_pointer().substr(0, 60), fmt::format("nested more than {} deep", kMaxJsonDepth)};
    return false;
  }

  bool close() {
    Value done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  std::string open_pointer() const {
    std::string pointer;
    for (std::size_t i = 0; i + 1 < open_.size(); ++i) {
      const Value& parent = open_[i];
      pointer = parent.is_list() ? pointer_to(pointer, parent.items().size())
                                 : pointer_to(pointer, parent.members().back().key);
    }
    return pointer;
  }

  std::string_view text_;
  std::vector<std::uint32_t> lengths_;
  std::size_t opened_ = 0;
  std::vector<Value> open_;
  Value root_;
  Error error_;
};

std::string quote(const std::string& text) {
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return '"' + text + '"';
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

void write(std::string& out, const Value& value);

/// A list or an object, with `first` after its opening bracket, `between` between elements and `last` at the end.
void write_elements(std::string& out, const Value& value, std::string_view first, std::string_view between,
                    std::string_view last) {
  out += value.is_list() ? '[' : '{';
  bool any = false;
  for (const Value& item : value.items()) {
    out += std::exchange(any, true) ? between : first;
    write(out, item);
  }
  for (const auto& [key, member] : value.members()) {
    out += std::exchange(any, true) ? between : first;
    out += quote(key) + ": ";
    write(out, member);
  }
  if (any) out += last;
  out += value.is_list() ? ']' : '}';
}

void write(std::string& out, const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: out += "null"; break;
    case Value::Kind::boolean: out += value.flag() ? "true" : "false"; break;
    case Value::Kind::integer:
    case Value::Kind::real:
      out += value.integer() ? std::to_string(*value.integer()) : Json(value.number()).dump();
      break;
    case Value::Kind::text: out += quote(value.text()); break;
    case Value::Kind::list:
    case Value::Kind::object: write_elements(out, value, "", ", ", ""); break;
  }
}

using Opened = std::initializer_list<std::string_view>;

/// An element of an opened section. A list in it is opened too if `opened` has "section/key".
void write_inner(std::string& out, const Value& value, const std::string& section, std::string_view key,
                 Opened opened) {
  const auto write_member = [&](std::string_view name, const Value& member) {
    if (std::ranges::count(opened, pointer_to(section, name)) == 0 || !member.is_list()) return write(out, member);
    write_elements(out, member, "\n      ", ",\n      ", "\n    ");
  };
  if (!key.empty()) return write_member(key, value);
  if (value.members().empty()) return write(out, value);
  for (const Value::Member& member : value.members()) {
    out += (&member == value.members().data() ? "{" : ", ") + quote(member.key) + ": ";
    write_member(member.key, member.value);
  }
  out += '}';
}

void write_section(std::string& out, const std::string& name, const Value& section, Opened opened) {
  const auto is_within = [&](std::string_view path) { return path.starts_with(name + "/"); };
  if (std::ranges::none_of(opened, is_within) || (section.items().empty() && section.members().empty()))
    return write_elements(out, section, "\n    ", ",\n    ", "\n  ");
  for (const Value& item : section.items()) {
    out += &item == section.items().data() ? "[\n    " : ",\n    ";
    write_inner(out, item, name, "", opened);
  }
  for (const Value::Member& member : section.members()) {
    out += (&member == section.members().data() ? "{\n    " : ",\n    ") + quote(member.key) + ": ";
    write_inner(out, member.value, name, member.key, opened);
  }
  out += section.is_list() ? "\n  ]" : "\n  }";
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
  // The parser would take it for the end, and pass over the rest.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
    return Error{"", place_of(text.substr(0, zero)), "not valid JSON: a zero byte"};
  JsonCounts counts = count_json(text);
  if (counts.values > kMostValues) return Error{"", "", fmt::format("it has more than {} JSON values", kMostValues)};
  Builder builder(text, std::move(counts.lengths));
  const bool parsed = Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
  return std::move(builder).finish(parsed);
}

std::string to_json(const Value& value) {
  std::string out;
  write(out, value);
  return out;
}

std::string to_json_file(const Value& object, std::initializer_list<std::string_view> opened) {
  std::string out = "{";
  for (const auto& [key, member] : object.members()) {
    out += (out.size() > 1 ? ",\n  " : "\n  ") + quote(key) + ": ";
    if ((member.is_list() || member.is_object()) && std::ranges::find(opened, key) != opened.end()) {
      write_section(out, key, member, opened);
    } else {
      write(out, member);
    }
  }
  return out + "\n}\n";
}

std::string pointer_to(std::string_view parent, std::string_view key) {
  std::string pointer = std::string(parent) + '/';
  for (const char letter : key) {
    if (letter == '~' || letter == '/') {
      pointer += letter == '~' ? "~0" : "~1";
    } else {
      pointer += letter;
    }
  }
  return pointer;
}

std::string pointer_to(std::string_view parent, std::size_t index) { return fmt::format("{}/{}", parent, index); }

std::string excerpt(const Value& value) {
  constexpr std::size_t kLongest = 40;
  const std::string json = to_json(value);
  return json.size() <= kLongest ? json : printable(json.substr(0, kLongest)) + "...";
}

}  // namespace gridwright
