#include "engine/base/json_comments.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "engine/base/json.hpp"
#include "engine/base/json_tokens.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

/// Where the members of a JSON object, the elements of those, and the comments stand in its text.
class JsonOutline {
 public:
  struct Item {
    std::size_t offset = 0;
    std::size_t member = 0;
    std::optional<std::size_t> element{};
  };
  enum class Side { top, above, beside, below };
  struct Comment {
    std::string_view text;
    Side side = Side::top;
    std::size_t item = 0;  ///< Past the last for one at the end of the file.
  };

  explicit JsonOutline(std::string_view text) {
    each_json_token(text, [&](std::size_t offset, std::string_view token) {
      starts_line_ = starts_line_ || text.substr(end_, offset - end_).find('\n') != std::string_view::npos;
      end_ = offset + token.size();
      is_json_comment(token) ? take_comment(trim(token)) : take(offset, token.front());
    });
  }

  std::vector<Item> items;
  std::vector<Comment> comments;

 private:
  void take_comment(std::string_view text) {
    if (items.empty() && (depth_ == 0 || !starts_line_)) {
      comments.push_back({text, Side::top});
    } else if (depth_ > 2 || (depth_ > 0 && !starts_line_)) {
      comments.push_back({text, starts_line_ ? Side::above : Side::beside, items.size() - 1});
    } else {
      comments.push_back({text, Side::above, items.size()});
    }
  }

  void take(std::size_t offset, char first) {
    starts_line_ = false;
    const bool closes = first == ']' || first == '}';
    if (awaits_item_ && !closes && depth_ == 1) items.push_back({offset, members_++});
    if (awaits_item_ && !closes && depth_ == 2)
      items.push_back({offset, members_ - 1, items.back().element ? *items.back().element + 1 : 0});
    // What follows the last element of a section stays in that section.
    for (std::size_t i = comments.size(); closes && depth_ == 2 && i-- > 0 && comments[i].item == items.size();)
      comments[i] = {comments[i].text, Side::below, items.size() - 1};
    awaits_item_ = first == '[' || first == '{' || first == ',';
    if (first == '[' || first == '{') ++depth_;
    if (closes) --depth_;
  }

  std::size_t end_ = 0;
  std::size_t members_ = 0;
  int depth_ = 0;
  bool awaits_item_ = false;
  bool starts_line_ = true;
};

/// What tells an item from its neighbours in two versions of a file.
std::pair<std::string, std::string> identity_of(const JsonOutline::Item& item, const Value& document,
                                                ElementKey key_of) {
  const auto& [key, section] = document.members()[item.member];
  if (!item.element) return {key, ""};
  if (section.is_object()) return {key, "key " + section.members()[*item.element].key};
  const Value& element = section.items()[*item.element];
  return {key, key_of != nullptr ? key_of(key, *item.element, element) : to_json(element)};
}

struct CommentedLine {
  std::vector<std::string_view> above;
  std::string_view beside;
  std::vector<std::string_view> below;

  void add(const JsonOutline::Comment& comment) {
    if (comment.side == JsonOutline::Side::beside && beside.empty()) {
      beside = comment.text;
    } else {
      (comment.side == JsonOutline::Side::below ? below : above).push_back(comment.text);
    }
  }

  void write(std::string& out, std::string_view line) const {
    const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
    for (const std::string_view text : above) out.append(indent).append(text) += '\n';
    if (!line.empty()) out.append(line).append(beside.empty() ? "" : " ").append(beside) += '\n';
    const std::string_view deeper = line.ends_with('[') || line.ends_with('{') ? "  " : "";
    for (const std::string_view text : below) out.append(indent).append(deeper).append(text) += '\n';
  }
};

/// Where each item's line starts.
std::map<std::pair<std::string, std::string>, std::size_t> lines_of(std::string_view json, const Value& document,
                                                                    ElementKey key_of) {
  std::map<std::pair<std::string, std::string>, std::size_t> lines;
  std::size_t line = 0;
  std::size_t searched = 0;
  for (const JsonOutline::Item& item : JsonOutline(json).items) {
    const std::size_t end = json.substr(searched, item.offset - searched).rfind('\n');
    if (end != std::string_view::npos) line = searched + end + 1;
    searched = item.offset;
    lines.try_emplace(identity_of(item, document, key_of), line);
  }
  return lines;
}

}  // namespace

bool has_comments(std::string_view json) {
  if (json.find('/') == std::string_view::npos) return false;
  bool found = false;
  each_json_token(json, [&](std::size_t /*offset*/, std::string_view token) { found |= is_json_comment(token); });
  return found;
}

std::string with_comments(std::string_view commented, std::string json, ElementKey key_of) {
  if (commented.empty()) return json;
  const Result<Value> old_document = parse_json(commented);
  const Result<Value> document = parse_json(json);
  if (!old_document || !document || !old_document->is_object() || (*old_document)["format"] != (*document)["format"])
    return json;

  const JsonOutline old(commented);
  const auto lines = lines_of(json, *document, key_of);
  std::map<std::size_t, std::size_t> line_of_item{{old.items.size(), json.size()}};
  std::map<std::size_t, CommentedLine> by_line;
  for (const JsonOutline::Comment& comment : old.comments) {
    const bool is_top = comment.side == JsonOutline::Side::top;
    if (!is_top && !line_of_item.contains(comment.item)) {
      const auto identity = identity_of(old.items[comment.item], *old_document, key_of);
      const auto line = lines.contains(identity) ? lines.find(identity) : lines.find({identity.first, ""});
      line_of_item[comment.item] = line != lines.end() ? line->second : json.size();
    }
    const std::size_t line = is_top ? 0 : line_of_item[comment.item];
    by_line[line].add(line == json.size() ? JsonOutline::Comment{comment.text} : comment);
  }

  std::string out;
  std::size_t copied = 0;
  for (const auto& [start, comments] : by_line) {
    const std::size_t end = std::min(json.find('\n', start), json.size());
    out.append(json, copied, start - copied);
    comments.write(out, std::string_view(json).substr(start, end - start));
    copied = std::min(end + 1, json.size());
  }
  return out.append(json, copied);
}

}  // namespace gridwright
