#include "engine/playtest/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/encodings.hpp"
#include "engine/play/transcript.hpp"
#include "engine/playtest/reader.hpp"

namespace gridwright::playtest {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kAskForFile = "ask the player for the saved file";

/// Mail breaks long lines anywhere, may end them with "=", and starts those that it quotes with ">". JSON needs no
/// line ends, so all of that can go.
struct JoinedLines {
  std::string text;
  std::vector<std::size_t> starts;

  explicit JoinedLines(std::string_view lines) {
    for (std::size_t at = 0; at < lines.size();) {
      const std::size_t end = std::min(lines.find('\n', at), lines.size());
      std::string_view line = lines.substr(at, end - at);
      while (line.starts_with('>')) line.remove_prefix(line.starts_with("> ") ? 2 : 1);
      if (line.ends_with('=')) line.remove_suffix(1);
      starts.push_back(text.size());
      text += line;
      at = end + 1;
    }
  }

  std::size_t line_at(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  }
};

/// Where the next `"format": "gridwright-playtest"` or the like starts. No JSON string can hold that.
std::size_t find_format_key(std::string_view text, std::size_t from) {
  constexpr std::string_view kKey = "\"format\"";
  for (std::size_t at = text.find(kKey, from); at != kNowhere; at = text.find(kKey, at + 1)) {
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t:", at + kKey.size()), text.size()));
    if (!rest.starts_with('"')) continue;
    if (rest.substr(1).starts_with(kFormat) || rest.substr(1).starts_with(kTranscriptFormat)) return at;
  }
  return kNowhere;
}

/// The brace that is open at the end of the text.
std::size_t opening_brace(std::string_view text) {
  bool is_quoted = false;
  std::size_t depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == '"') {
      const std::size_t backslashes = at - (text.substr(0, at).find_last_not_of('\\') + 1);
      if (backslashes % 2 == 0) is_quoted = !is_quoted;
    }
    if (is_quoted) continue;
    if (text[at] == '}') ++depth;
    if (text[at] == '{' && depth-- == 0) return at;
  }
  return kNowhere;
}

/// The brace that closes the object in which the text starts.
std::size_t closing_brace(std::string_view text) {
  bool is_quoted = false;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') is_quoted = !is_quoted;
    if (is_quoted) {
      if (text[at] == '\\') ++at;
      continue;
    }
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && depth-- == 0) return at;
  }
  return kNowhere;
}

bool has_curly_format(std::string_view text) {
  return std::ranges::any_of(std::initializer_list<std::string_view>{kFormat, kTranscriptFormat},
                             [&](std::string_view format) {
                               return text.find(fmt::format("{}\u201D", format)) != kNowhere ||
                                      text.find(fmt::format("{}\u201C", format)) != kNowhere;
                             });
}

Error why_no_record(std::string_view text) {
  if (trim(text).empty()) return {"", "", "it is empty"};
  if (has_curly_format(text))
    return {"", "", fmt::format("a chat or a word processor has made its quotation marks curly: {}", kAskForFile)};
  if (text.find("\"inputs\"") != kNowhere)
    return {"", "", fmt::format("the start of the record is missing: copy all of it, or {}", kAskForFile)};
  return {"", "", fmt::format(R"(not a playtest or a transcript: it has no "format": "{}")", kFormat)};
}

Result<Value> parse_record(std::string_view text) {
  Result<Value> record = parse_json(text);
  if (record) return record;
  return Error{"", "", fmt::format("the record is damaged ({}): {}", record.error().message, kAskForFile)};
}

}  // namespace

Result<std::string> decoded(std::string_view bytes) {
  const bool is_little_endian = bytes.starts_with("\xFF\xFE");
  if (!is_little_endian && !bytes.starts_with("\xFE\xFF")) return utf8_text(bytes);
  const std::optional<DecodedText> text = decode_text(bytes.substr(2), is_little_endian ? "UTF-16LE" : "UTF-16BE");
  return utf8_text(text && text->is_whole ? std::string_view(text->utf8) : bytes);
}

bool has_record(std::string_view text) {
  return find_format_key(JoinedLines(text).text, 0) != kNowhere || has_curly_format(text);
}

void for_each_record(std::string_view text, const std::function<void(const Result<Value>&, std::size_t line)>& take) {
  const JoinedLines lines(text);
  const std::string_view all = lines.text;
  std::size_t key = find_format_key(all, 0);
  if (key == kNowhere) return take(why_no_record(all), 0);
  // Each record is looked for only between its neighbours, so one that is cut short does not swallow the next.
  for (std::size_t from = 0; key != kNowhere;) {
    const std::size_t next = find_format_key(all, key + 1);
    const std::size_t open = opening_brace(all.substr(from, key - from));
    const std::size_t close = closing_brace(all.substr(key, next - key));
    const std::size_t start = open != kNowhere ? from + open : key;
    if (open != kNowhere && close != kNowhere) {
      take(parse_record(all.substr(start, key + close + 1 - start)), lines.line_at(start));
    } else {
      const char* cause = open == kNowhere ? "the start of the record is missing"
                                           : "the record is cut short, as a chat does to a long message";
      take(Error{"", "", fmt::format("{}: copy all of it, or {}", cause, kAskForFile)}, lines.line_at(start));
    }
    from = close != kNowhere ? key + close + 1 : key;
    key = next;
  }
}

}  // namespace gridwright::playtest
