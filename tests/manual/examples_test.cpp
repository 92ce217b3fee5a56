// Holds the manual's JSON examples and quoted code to the readers and the sources.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/texture_map.hpp"
#include "tests/manual/page.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "" : result.error().text();
}

std::string level_refusal(const Result<Level>& level) {
  if (!level) return refusal(level);
  const Problems problems = validate(*level, standard_catalog());
  return problems.empty() ? "" : problems[0].path + ": " + problems[0].message;
}

/// Empty if the example loads, as a file of its `format` if it has one. A project stays in the page's folder, for
/// the levels after it.
std::string json_refusal(const std::string& text, const TemporaryFolder& folder) {
  const bool is_fragment = text.starts_with('"');
  const Result<Value> document = parse_json(is_fragment ? "{" + text + "}" : text);
  if (!document || is_fragment || document->find("format") == nullptr) return refusal(document);

  const std::string format = (*document)["format"].text();
  if (format == kProjectFormat) return refusal(load_project(folder.write(std::string(kProjectFileName), text)));
  const std::string file = folder.write(format == "gridwright-pack" ? "pack.json" : "example.json", text);
  if (format == kLevelFormat) return level_refusal(load_level(file));
  if (format == kTranscriptFormat) return refusal(load_transcript(file));
  if (format == kPlayFormat) return refusal(load_play(file, standard_catalog()));
  if (format == kMappingFormat) return refusal(load_mapping(file));
  if (format == "gridwright-textures") return refusal(load_texture_map(file));
  if (format != "gridwright-pack") return "this test has no reader for " + format;
  for (const Value& listed : (*document)["levels"].items())
    folder.write(listed.text(), write_level(make_level({1, 1})));
  return refusal(list_pack(file));
}

std::string without_spacing(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

std::string block_fault(const CodeBlock& block, const TemporaryFolder& folder) {
  if (block.language.empty()) return "the block names no language";
  if (!block.quoted_from.empty()) {
    const Result<std::string> source = read_file(source_path(block.quoted_from));
    if (!source) return refusal(source);
    if (without_spacing(*source).find(without_spacing(block.text)) == std::string::npos) {
      return "this is not in " + block.quoted_from;
    }
  }
  return block.language == "json" ? json_refusal(block.text, folder) : "";
}

Faults example_faults(const Page& page) {
  Faults faults;
  const TemporaryFolder folder;
  for (const CodeBlock& block : page.blocks) {
    const std::string fault = block_fault(block, folder);
    if (!fault.empty()) faults.push_back(fmt::format("{}: {}", block.place, fault));
  }
  return faults;
}

TEST(ManualExamples, JsonLoadsAndQuotedCodeIsInItsSource) {
  for (const std::string& path : manual_pages()) {
    for (const std::string& fault : example_faults(load_page(path))) ADD_FAILURE() << fault;
  }
}

TEST(ManualExamples, AWrongOneIsCaught) {
  using ::testing::HasSubstr;
  const Page page = parse_page("page.md", R"(```
bare
```
```json
"prefabs": {"fine": {}}
```
```json
{"cut": [
```
```json
{"format": "gridwright-level", "version": 1, "width": 1, "height": 1}
```
<!-- from: LICENSE -->
```text
All rights withheld.
```
)");
  EXPECT_THAT(example_faults(page), ::testing::ElementsAre(HasSubstr("no language"), HasSubstr("page.md:7"),
                                                           HasSubstr("agent"), HasSubstr("not in LICENSE")));
}

}  // namespace
}  // namespace gridwright::testing
