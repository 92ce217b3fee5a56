#include "engine/publish/web_page.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "engine/base/base64.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/project.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/shipping_form.hpp"

namespace gridwright {
namespace {

constexpr const char* kWasmName = "gridwright.wasm";

/// The brackets stay, as PuzzleScript does not take a line with a comment for a blank one. So does a row of "=",
/// which counts as a comment too.
std::vector<std::string> with_empty_comments(std::vector<std::string> lines, const language::Program& program) {
  const auto is_word = [](char each) { return each != '(' && each != ')' && each != '='; };
  for (std::size_t i = 0; i < std::min(lines.size(), program.script.tokens.size()); ++i) {
    std::string emptied;
    std::size_t copied = 0;
    for (const language::Token& token : program.script.tokens[i]) {
      if (token.kind != language::Token::Kind::comment || token.span.end > lines[i].size()) continue;
      std::string brackets = token.text;
      std::erase_if(brackets, is_word);
      emptied += lines[i].substr(copied, token.span.begin - copied) + (brackets.empty() ? "." : brackets);
      copied = token.span.end;
    }
    lines[i] = emptied + lines[i].substr(copied);
  }
  return lines;
}

constexpr std::string_view kSpecialInHtml = "&<>\"'";

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char each : text) {
    const bool is_special = kSpecialInHtml.find(each) != std::string_view::npos;
    escaped += is_special ? "&#" + std::to_string(static_cast<int>(each)) + ";" : std::string(1, each);
  }
  return escaped;
}

Result<std::string> gzipped(std::string bytes) {
  constexpr int kGzipHeader = MAX_WBITS + 16;
  constexpr int kUnknownSystem = 255;  // So that every system writes the same bytes.
  z_stream stream{};
  gz_header header{};
  header.os = kUnknownSystem;
  const Error failure{"", "", "there is not enough memory to compress the page"};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipHeader, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
    return failure;
  deflateSetHeader(&stream, &header);
  std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const bool is_whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (!is_whole) return failure;
  return packed;
}

/// A line of JSON that lists the files, and then their bytes.
std::string bundle_of(const WebPage& page, const std::string& title, const std::vector<PageFile>& files) {
  Value::List sizes{Value::list({kWasmName, static_cast<std::int64_t>(page.player.wasm.size())})};
  for (const PageFile& file : files)
    sizes.push_back(Value::list({file.name, static_cast<std::int64_t>(file.bytes.size())}));
  std::string bundle = to_json(Value::object(
      {{"id", page.id}, {"title", title}, {"entry", kPackIndexName}, {"files", Value::list(std::move(sizes))}}));
  bundle += '\n';
  bundle += page.player.wasm;
  for (const PageFile& file : files) bundle += file.bytes;
  return bundle;
}

}  // namespace

Result<WebPlayer> load_web_player(const std::string& folder) {
  WebPlayer player;
  for (const auto& [name, bytes] : {std::pair{"page.html", &player.html}, std::pair{"player.css", &player.style},
                                    std::pair{"player.js", &player.script}, std::pair{kWasmName, &player.wasm}}) {
    const std::string path = (fs::path(folder) / name).string();
    if (file_stamp(path) == 0) {
      return Error{path, "",
                   "the web player is missing, so no page can be made: install a release's package, or run "
                   "scripts/setup in Gridwright's source and build it again"};
    }
    Result<std::string> read = read_file(path);
    if (!read) return read.error();
    *bytes = *std::move(read);
  }
  return player;
}

Result<Level> for_players(Level level, const Catalog& catalog) {
  const Result<State> before = to_state(level, catalog);
  if (!before) return before.error();
  level.solution.reset();
  level.unread = Value::object();
  std::erase_if(level.decoration, [](const DecorationLayer& layer) { return !layer.is_visible; });
  const auto program = program_of(level, Resolver(level, catalog));
  level.rules = program ? with_empty_comments(level.rules, *program) : std::vector<std::string>();
  // With no solution to replay, this is the check that the page plays what was designed.
  const Result<State> after = to_state(shipping_form(level, catalog), catalog);
  if (!after) return Error{"", "", "its export would be invalid: " + after.error().text()};
  if (fingerprint_of(*after) != fingerprint_of(*before)) return Error{"", "", "its export would not be the same level"};
  return level;
}

Result<std::string> write_web_page(const WebPage& page, const std::string& title, const std::vector<PageFile>& files) {
  const Result<std::string> packed = gzipped(bundle_of(page, title, files));
  if (!packed) return packed.error();
  const std::array<std::pair<std::string_view, std::string>, 4> marks{{{"{{title}}", html_text(printable(title))},
                                                                       {"{{style}}", page.player.style},
                                                                       {"{{script}}", page.player.script},
                                                                       {"{{data}}", to_base64(*packed)}}};
  // In one pass, so that what is filled in is never taken for a mark.
  std::string html;
  for (std::string_view rest = page.player.html; !rest.empty();) {
    const auto mark = std::ranges::find_if(marks, [&](const auto& each) { return rest.starts_with(each.first); });
    html += mark != marks.end() ? std::string_view(mark->second) : rest.substr(0, 1);
    rest.remove_prefix(mark != marks.end() ? mark->first.size() : 1);
  }
  return html;
}

std::string title_of_page(std::string_view html) {
  constexpr std::string_view kTag = "<title>";
  const std::size_t tag = html.find(kTag);
  if (tag == std::string_view::npos || html.find("id=\"gridwright-data\"") == std::string_view::npos) return "";
  std::string_view rest = html.substr(tag + kTag.size());
  std::string title;
  for (rest = rest.substr(0, rest.find('<')); !rest.empty();) {
    const auto is_next = [&](char each) { return rest.starts_with(html_text({&each, 1})); };
    const auto special = std::ranges::find_if(kSpecialInHtml, is_next);
    title += special != kSpecialInHtml.end() ? *special : rest.front();
    rest.remove_prefix(special != kSpecialInHtml.end() ? rest.find(';') + 1 : 1);
  }
  return title;
}

}  // namespace gridwright
