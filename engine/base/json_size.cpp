#include "engine/base/json_size.hpp"

#include "engine/base/json_tokens.hpp"

namespace gridwright {

JsonCounts count_json(std::string_view text) {
  JsonCounts counts;
  std::vector<std::size_t> open;
  char before = ',';
  each_json_token(text, [&](std::size_t /*offset*/, std::string_view token) {
    if (is_json_comment(token)) return;
    const char first = token.front();
    if (first == ']' || first == '}') {
      if (!open.empty()) open.pop_back();
    } else if (before == ',' || before == '[' || before == '{') {
      ++counts.values;
      if (!open.empty()) ++counts.lengths[open.back()];
    }
    if ((first == '[' || first == '{') && counts.lengths.size() < kMostValues) {
      open.push_back(counts.lengths.size());
      counts.lengths.push_back(0);
    }
    before = first;
  });
  return counts;
}

JsonSize json_size(const Value& value) {
  JsonSize size{1, value.text().size()};
  const auto add = [&](const Value& part, std::size_t key_bytes) {
    const JsonSize inner = json_size(part);
    size = {size.values + inner.values, size.text_bytes + inner.text_bytes + key_bytes};
  };
  for (const Value& item : value.items()) add(item, 0);
  for (const Value::Member& member : value.members()) add(member.value, member.key.size());
  return size;
}

}  // namespace gridwright
