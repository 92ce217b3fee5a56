#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridwright::testing {

/// A fenced block, with what the comments just above it say. CONTRIBUTING.md describes those.
struct CodeBlock {
  std::string place;  ///< "page:line"
  std::string language;
  std::string text{};
  std::string saved_as{};
  std::string quoted_from{};
  std::optional<std::string> not_run_because{};
};

/// A link's target, or what stands between backquotes.
struct Mention {
  std::string place;
  std::string text;
};

/// As much of a Markdown page as the tests need.
struct Page {
  std::string path;  ///< From the top of the checkout.
  std::vector<CodeBlock> blocks{};
  std::vector<Mention> links{};  ///< Images too.
  std::vector<Mention> code_spans{};
  std::vector<std::string> anchors{};
};

/// What is wrong with a page, a line each.
using Faults = std::vector<std::string>;

Page parse_page(const std::string& path, std::string_view markdown);
Page load_page(const std::string& path);

/// The pages at the top of the checkout and all under docs/.
std::vector<std::string> manual_pages();

}  // namespace gridwright::testing
