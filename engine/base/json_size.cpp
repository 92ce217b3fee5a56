#include "engine/base/json_size.hpp"

#include "engine/base/json_tokens.hpp"

namespace gridwright {

std::size_t count_json_values(std::string_view text) {
  std::size_t count = 0;
  char before = ',';
  each_json_token(text, [&](std::size_t /*offset*/, std::string_view token) {
    if (is_json_comment(token)) return;
    const char first = token.front();
    if ((before == ',' || before == '[' || before == '{') && first != ']' && first != '}') ++count;
    before = first;
  });
  return count;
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
