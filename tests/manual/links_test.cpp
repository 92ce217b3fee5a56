// Holds the manual's links, and the paths that it names, to the checkout.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/manual/page.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

bool is_in_checkout(const std::string& path) { return std::filesystem::exists(source_path(path)); }
bool is_on_the_web(const Mention& link) { return link.text.find("://") != std::string::npos; }

std::string linked_path(const Page& page, const Mention& link) {
  const std::string file = link.text.substr(0, link.text.find('#'));
  return file.empty() ? page.path : (std::filesystem::path(page.path).parent_path() / file).lexically_normal().string();
}

bool resolves(const Page& page, const Mention& link) {
  const std::string path = linked_path(page, link);
  const std::size_t mark = link.text.find('#');
  if (path != page.path && !is_in_checkout(path)) return false;
  if (mark == std::string::npos) return true;
  return std::ranges::count(path == page.path ? page.anchors : load_page(path).anchors, link.text.substr(mark + 1)) > 0;
}

/// The first word, if it is a path from the top of the checkout with no pattern or PLACEHOLDER in it.
std::optional<std::string> named_path(const Mention& span) {
  const std::set<std::string> tops{".ci",      "app",    "assets", "cmake",   "docs", "engine",
                                   "examples", "levels", "python", "scripts", "tests"};
  const std::string word = span.text.substr(0, span.text.find(' '));
  const std::size_t slash = word.find('/');
  if (slash == std::string::npos || !tops.contains(word.substr(0, slash))) return std::nullopt;
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789/._-") != std::string::npos) return std::nullopt;
  return word;
}

Faults link_faults(const Page& page) {
  Faults faults;
  for (const Mention& link : page.links) {
    if (!is_on_the_web(link) && !resolves(page, link)) faults.push_back(link.place + ": broken link to " + link.text);
  }
  for (const Mention& span : page.code_spans) {
    const std::optional<std::string> path = named_path(span);
    if (path && !is_in_checkout(*path) && !is_in_checkout(*path + ".hpp")) {
      faults.push_back(span.place + ": there is no " + *path);
    }
  }
  return faults;
}

TEST(ManualLinks, LinksAnchorsImagesAndNamedPathsExist) {
  for (const std::string& path : manual_pages()) {
    for (const std::string& fault : link_faults(load_page(path))) ADD_FAILURE() << fault;
  }
}

TEST(ManualLinks, TheIndexListsEveryPage) {
  const Page index = load_page("docs/README.md");
  std::set<std::string> listed{index.path};
  for (const Mention& link : index.links) listed.insert(linked_path(index, link));
  EXPECT_THAT(manual_pages(), ::testing::IsSubsetOf(listed));
}

TEST(ManualLinks, EveryImageIsShown) {
  std::set<std::string> linked;
  for (const std::string& path : manual_pages()) {
    const Page page = load_page(path);
    for (const Mention& link : page.links) linked.insert(linked_path(page, link));
  }
  for (const auto& image : std::filesystem::directory_iterator(source_path("docs/images"))) {
    EXPECT_TRUE(linked.contains("docs/images/" + image.path().filename().string())) << image.path();
  }
}

TEST(ManualLinks, TheArchitectureNamesEveryPresetAndTheLayersInOrder) {
  std::vector<std::string> named;
  for (const Mention& span : load_page("docs/architecture.md").code_spans) named.push_back(span.text);
  const Value presets = must(read_json_file(source_path("CMakePresets.json")));
  for (const Value& preset : presets["configurePresets"].items())
    EXPECT_THAT(named, ::testing::Contains(preset["name"].text()));

  const std::string script = must(read_file(source_path("scripts/check-includes")));
  const std::size_t first = script.find("layers=(\n") + 9;
  std::string layers = script.substr(first, script.find("  tests\n)") - first);
  std::erase_if(layers, [](char letter) { return letter == ' ' || letter == '\''; });
  std::ranges::replace(layers, '+', ',');
  auto above = named.end();
  for (const std::string_view layer : split(trim(layers), '\n')) {
    for (const std::string_view folder : split(layer, ','))
      EXPECT_NE(std::find(named.begin(), above, folder), above) << folder;
    above = std::find(named.begin(), above, split(layer, ',').front());
  }
}

TEST(ManualLinks, ABrokenOneIsCaught) {
  const Page page = parse_page("docs/page.md", R"(# The `env` loop
# The `env` loop
[a](#the-env-loop-1) [b](../README.md#gridwright) `](in code)` `scripts/test -L engine` `levels/NAME.json`
[c](#nowhere) [d](../README.md#nowhere) ![e](images/none.png) `levels/none.json`
)");
  EXPECT_THAT(link_faults(page), ::testing::ElementsAre("docs/page.md:4: broken link to #nowhere",
                                                        "docs/page.md:4: broken link to ../README.md#nowhere",
                                                        "docs/page.md:4: broken link to images/none.png",
                                                        "docs/page.md:4: there is no levels/none.json"));
}

}  // namespace
}  // namespace gridwright::testing
