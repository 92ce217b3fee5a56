// Holds the manual's examples of rules to the compiler.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"
#include "tests/manual/page.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// A level with the prefabs and components of every JSON example on the page.
Level level_for_rules(const Page& page) {
  Value level = Value::object({{"format", std::string(kLevelFormat)}, {"version", 2}, {"width", 1}, {"height", 1}});
  for (const char* key : {"components", "prefabs"}) {
    Value all = Value::object();
    for (const CodeBlock& block : page.blocks) {
      if (block.language != "json") continue;
      const Result<Value> example = parse_json(block.text.starts_with('"') ? "{" + block.text + "}" : block.text);
      if (!example) continue;
      for (const auto& [name, definition] : (*example)[key].members()) all.set(name, definition);
    }
    level.set(key, all);
  }
  return must(level_from_value(level));
}

bool is_block_of_rules(const CodeBlock& block) {
  const auto is_rule = [](std::string_view line) {
    // Output that quotes a rule has "line 2:" in front of it.
    return line.find(" ] -> ") != std::string_view::npos && line.find('[') < line.find(':');
  };
  // A whole PuzzleScript game is run by the commands on its page.
  if (puzzlescript::is_game(block.text)) return false;
  return block.language == "rules" ||
         (block.language == "text" && std::ranges::any_of(split(block.text, '\n'), is_rule));
}

Faults rule_faults(const Page& page) {
  Faults faults;
  if (std::ranges::none_of(page.blocks, is_block_of_rules)) return faults;
  const Resolver resolver(level_for_rules(page), standard_catalog());
  for (const CodeBlock& block : page.blocks) {
    if (!is_block_of_rules(block)) continue;
    const std::vector<std::string_view> lines = split(block.text, '\n');
    for (const language::Diagnostic& found : resolver.program({lines.begin(), lines.end()})->diagnostics)
      faults.push_back(fmt::format("{}: {}", block.place, found.text()));
  }
  return faults;
}

TEST(ManualRules, EveryBlockCompilesWithoutAWarning) {
  for (const std::string& path : manual_pages()) {
    for (const std::string& fault : rule_faults(load_page(path))) ADD_FAILURE() << fault;
  }
}

TEST(ManualRules, TheReferenceHasEveryWordOfTheLanguage) {
  std::vector<std::string> quoted;
  for (const Mention& span : load_page("docs/rule-language.md").code_spans) {
    for (const std::string_view word : split(span.text, ' ')) quoted.emplace_back(word);
  }
  const language::Keywords& all = language::keywords();
  for (const auto* words : {&all.statements, &all.prefixes, &all.modifiers, &all.commands}) {
    for (const std::string& word : *words)
      EXPECT_TRUE(word.starts_with("sfx") || std::ranges::count(quoted, word) > 0) << word;
  }
}

TEST(ManualRules, AWrongOneIsCaught) {
  using ::testing::HasSubstr;
  const Page page = parse_page("page.md", R"(```json
"prefabs": {"rock": {"prefab": "wall"}}
```
```rules
[ > agent | rock ] -> [ > agent | > rock ]
win all rock on exot
```
```text
[ boulder ] -> [ ]
```
)");
  EXPECT_THAT(rule_faults(page), ::testing::ElementsAre(HasSubstr("page.md:4: line 2"), HasSubstr("boulder")));
}

}  // namespace
}  // namespace gridwright::testing
