#include "app/editor/jobs/first_appearances.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::editor {
namespace {

void note_appearance(FirstAppearance& first, std::size_t place) {
  if (first.levels++ == 0) first.place = place;
}

template <class Key>
std::vector<FirstAppearance> listed_appearances(std::map<Key, FirstAppearance>& found,
                                                std::optional<std::size_t> first_in_doubt) {
  std::vector<FirstAppearance> all;
  for (auto& [key, first] : found) {
    first.is_certain = !first_in_doubt || (first.place && *first.place < *first_in_doubt);
    all.push_back(std::move(first));
  }
  return all;
}

}  // namespace

std::vector<FirstAppearance> first_pieces(const LevelSurvey& survey) {
  std::map<std::string, FirstAppearance> found;
  for (const Prefab& prefab : survey.snapshot().contents.project->definitions.prefabs)
    found.emplace(prefab.name, FirstAppearance{prefab.name});
  const Level shared = joined({}, survey.snapshot().contents.project, "");
  const Resolver resolver(shared, *survey.snapshot().contents.catalog);
  const auto& program = resolver.program(shared.rules);
  for (const int kind : program->made_kinds) {
    const auto made = found.find(program->vocabulary.kinds[static_cast<std::size_t>(kind)].name.text());
    if (made != found.end()) made->second.is_made = true;
  }
  std::optional<std::size_t> first_in_doubt;
  for (std::size_t place = 0; place < survey.size(); ++place) {
    const LevelMeasures* level = survey.row(place).current();
    if (!first_in_doubt && (level == nullptr || !level->is_readable)) first_in_doubt = place;
    if (level == nullptr) continue;
    for (const std::string& kind : level->kinds) {
      FirstAppearance& first = found[kind];
      first.name = kind;
      note_appearance(first, place);
    }
  }
  std::vector<FirstAppearance> all = listed_appearances(found, first_in_doubt);
  std::ranges::stable_sort(all, {}, [&](const FirstAppearance& first) { return first.place.value_or(survey.size()); });
  return all;
}

std::vector<FirstAppearance> first_rules(const LevelSurvey& survey) {
  const ProjectContents& contents = survey.snapshot().contents;
  const Level shared = joined({}, contents.project, "");
  const Resolver resolver(shared, *contents.catalog);
  std::map<int, FirstAppearance> found;
  for (const language::Rule& rule : resolver.program(shared.rules)->rules) {
    const std::string& text = shared.rules.at(static_cast<std::size_t>(rule.line - 1));
    found.emplace(rule.line, FirstAppearance{std::string(trim(text)), rule.line});
  }
  std::optional<std::size_t> first_in_doubt;
  for (std::size_t place = 0; place < survey.size(); ++place) {
    const LevelMeasures* level = survey.row(place).current();
    if (!first_in_doubt && (level == nullptr || !(level->minimum() || level->is_broken()))) first_in_doubt = place;
    if (level == nullptr) continue;
    for (const int line : level->lines_fired) {
      const auto rule = found.find(line);
      if (rule != found.end() && std::cmp_less_equal(line, level->shared_lines)) note_appearance(rule->second, place);
    }
  }
  return listed_appearances(found, first_in_doubt);
}

}  // namespace gridwright::editor
