#include "tests/manual/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

/// As GitHub makes them: a heading that repeats gets a number.
void add_anchor(std::string_view heading, Page& page) {
  std::string stem;
  for (const char letter : lower_case(trim(heading))) {
    if (letter == ' ') stem += '-';
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' || letter == '_') stem += letter;
  }
  std::string anchor = stem;
  for (int repeat = 1; std::ranges::count(page.anchors, anchor) > 0; ++repeat) {
    anchor = fmt::format("{}-{}", stem, repeat);
  }
  page.anchors.push_back(anchor);
}

void add_mentions(std::string_view line, const std::string& place, Page& page) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool is_link = line.substr(at).starts_with("](");
    if (!is_link && line[at] != '`') continue;
    const std::size_t start = is_link ? at + 2 : std::min(line.find_first_not_of('`', at), line.size());
    const std::string_view closer = is_link ? ")" : line.substr(at, start - at);
    const std::size_t end = line.find(closer, start);
    if (end == std::string_view::npos) return;
    (is_link ? page.links : page.code_spans).push_back({place, std::string(line.substr(start, end - start))});
    at = end + closer.size() - 1;
  }
}

std::optional<std::string> directive(std::string_view line, std::string_view name) {
  const std::string opener = fmt::format("<!-- {}:", name);
  if (!line.starts_with(opener) || !line.ends_with("-->")) return std::nullopt;
  return std::string(trim(line.substr(opener.size(), line.size() - opener.size() - 3)));
}

}  // namespace

Page parse_page(const std::string& path, std::string_view markdown) {
  Page page{path};
  CodeBlock block;
  std::optional<std::size_t> fence_indent;
  int number = 0;
  for (const std::string_view line : split(markdown, '\n')) {
    const std::string place = fmt::format("{}:{}", path, ++number);
    const std::string_view bare = trim(line);
    if (fence_indent && bare == "```") {
      page.blocks.push_back(std::exchange(block, {}));
      fence_indent.reset();
    } else if (fence_indent) {
      block.text.append(line.substr(std::min(*fence_indent, line.size()))).push_back('\n');
    } else if (bare.starts_with("```")) {
      block.place = place;
      block.language = bare.substr(3);
      fence_indent = line.find('`');
    } else if (const auto file = directive(bare, "file")) {
      block.saved_as = *file;
    } else if (const auto source = directive(bare, "from")) {
      block.quoted_from = *source;
    } else if (const auto reason = directive(bare, "not run")) {
      block.not_run_because = reason;
    } else if (!bare.empty()) {
      block = {};
      if (line.starts_with('#')) add_anchor(line.substr(std::min(line.find(' '), line.size())), page);
      add_mentions(line, place, page);
    }
  }
  return page;
}

Page load_page(const std::string& path) { return parse_page(path, *read_file(source_path(path))); }

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages{"README.md", "CHANGELOG.md", "CONTRIBUTING.md"};
  const std::filesystem::path docs = source_path("docs");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(docs)) {
    if (entry.path().extension() == ".md") pages.push_back("docs/" + entry.path().lexically_relative(docs).string());
  }
  std::ranges::sort(pages);
  return pages;
}

}  // namespace gridwright::testing
