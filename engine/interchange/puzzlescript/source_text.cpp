#include "engine/interchange/puzzlescript/source_text.hpp"

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/language/game_line.hpp"

namespace gridwright::puzzlescript {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kMessageWord = "message";

SourceLines lines_with_endings(std::string_view bytes) {
  SourceLines lines;
  while (!bytes.empty()) {
    const std::size_t length = std::min(bytes.find_first_of("\r\n"), bytes.size());
    const std::string_view ending = bytes.substr(length, bytes.substr(length).starts_with("\r\n") ? 2 : 1);
    lines.push_back({std::string(bytes.substr(0, length)), std::string(ending)});
    bytes.remove_prefix(length + ending.size());
  }
  return lines;
}

}  // namespace

SourceLine SourceLine::with_content(std::string_view other) const {
  SourceLine line = *this;
  line.text.replace(begin, end - begin, other);
  line.end = begin + other.size();
  return line;
}

SourceLine scanned_line(std::string text, int depth) {
  using Kind = SourceLine::Kind;
  SourceLine line{.text = std::move(text), .depth = depth};
  language::GameLine reader(line.text, 0, line.depth, nullptr);
  if (!reader.advance()) {
    line.kind = depth == 0 && reader.is_blank() && !reader.passed_comment() ? Kind::blank : Kind::comment;
    return line;
  }
  std::string_view content = reader.code();
  line.kind = content.find_first_not_of('=') == std::string_view::npos ? Kind::equals : Kind::content;
  if (lower_case(content).starts_with(kMessageWord)) {
    line.kind = Kind::message;
    reader.take(content.substr(0, kMessageWord.size()), {});
    content = reader.rest();
  }
  const language::Span span = reader.take(content, {}).span;
  reader.skip();
  line.begin = span.begin;
  line.end = span.end;
  return line;
}

SourceText::SourceText(const Game& game) : mark_(game.bytes.starts_with(kByteOrderMark) ? kByteOrderMark : "") {
  using Kind = SourceLine::Kind;
  SourceLines lines = lines_with_endings(std::string_view(game.bytes).substr(mark_.size()));
  has_final_ending_ = lines.empty() || !lines.back().ending.empty();
  std::map<std::string, std::size_t> endings;
  for (const SourceLine& line : lines) {
    if (!line.ending.empty() && ++endings[line.ending] > endings[usual_ending_]) usual_ending_ = line.ending;
  }
  const std::size_t head_size = std::min(game.project->definitions.rules.size(), lines.size());
  for (std::size_t i = std::max<std::size_t>(head_size, 1) - 1; i < lines.size(); ++i) {
    std::string ending = std::move(lines[i].ending);
    lines[i] = scanned_line(std::move(lines[i].text), i >= head_size && i > 0 ? lines[i - 1].depth : 0);
    lines[i].ending = std::move(ending);
  }

  std::size_t next = 0;
  const auto take_while = [&](const auto& holds) {
    SourceLines taken;
    for (; next < lines.size() && holds(lines[next]); ++next) taken.push_back(lines[next]);
    return taken;
  };
  const auto is_in_comment = [&] { return next > 0 && lines[next - 1].depth > 0; };
  const auto is_before = [&](int number) { return std::cmp_less(next + 1, number); };
  head = take_while([&](const SourceLine&) { return next < head_size; });
  opening = take_while([&](const SourceLine& line) {
    return line.kind == Kind::blank || line.kind == Kind::equals || (line.kind == Kind::comment && is_in_comment());
  });
  for (const Entry& entry : game.entries) {
    if (entry.message) continue;
    if (!maps.empty()) maps.back().gap = take_while([](const SourceLine& line) { return line.kind == Kind::blank; });
    MapLines& map = maps.emplace_back();
    map.lead = take_while([&](const SourceLine&) { return is_before(entry.first_line); });
    map.rows = take_while(
        [&](const SourceLine& line) { return is_before(entry.last_line + 1) || line.kind == Kind::comment; });
  }
  tail = take_while([](const SourceLine&) { return true; });
}

std::string SourceText::bytes_of(const SourceLines& lines) const {
  std::string bytes = mark_;
  for (const SourceLine& line : lines) {
    bytes += line.text;
    if (&line == &lines.back() && !has_final_ending_) break;
    const std::string& ending = line.ending.empty() ? usual_ending_ : line.ending;
    // Or the two would be read as one line end.
    bytes += bytes.ends_with('\r') && ending == "\n" ? "\r\n" : ending;
  }
  return bytes;
}

}  // namespace gridwright::puzzlescript
