#include "engine/level/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright {
namespace {

using PrefabsByName = std::map<std::string_view, const Prefab*>;

PrefabsByName by_name(const std::vector<Prefab>& prefabs) {
  PrefabsByName found;
  for (const Prefab& prefab : prefabs) found.emplace(prefab.name, &prefab);
  return found;
}

/// One spec that does what `changes` does on top of `base`.
EntitySpec laid_over(EntitySpec base, const EntitySpec& changes) {
  base.id = changes.id;
  for (const auto& [key, value] : changes.unread.members()) base.unread.set(key, value);
  for (const auto& [component, fields] : changes.components.members()) {
    if (!fields.is_object()) {
      base.components.set(component, fields);
      continue;
    }
    base.add(component);
    for (const auto& [field, value] : fields.members()) base.set(component, field, value);
  }
  return base;
}

/// `written` with whatever else it takes to make `wanted` of `base`, as far as a spec on top of it can.
EntitySpec changes_for(const EntitySpec& base, const EntitySpec& wanted, const EntitySpec& written) {
  EntitySpec changes{.id = wanted.id, .prefab = written.prefab, .unread = written.unread};
  for (const auto& [component, fields] : wanted.components.members()) {
    const Value* shared = base.components.find(component);
    const Value* kept = written.components.find(component);
    if (shared == nullptr || !shared->is_object() || !fields.is_object()) {
      if (shared == nullptr || *shared != fields || kept != nullptr) changes.components.set(component, fields);
      continue;
    }
    for (const auto& [field, value] : fields.members()) {
      const Value* given = shared->find(field);
      if (given == nullptr || *given != value || (kept != nullptr && kept->find(field) != nullptr))
        changes.set(component, field, value);
    }
  }
  return changes;
}

/// A level's prefab as its file has it: on top of the project's of that name, if it was so and still can be.
EntitySpec as_written(const Prefab& prefab, const Membership& membership, const PrefabsByName& shared) {
  const auto written = std::ranges::find(membership.variations, prefab.name, &Prefab::name);
  const auto base = shared.find(prefab.name);
  if (written == membership.variations.end() || base == shared.end()) return prefab.spec;
  if (laid_over(base->second->spec, written->spec) == prefab.spec) return written->spec;
  EntitySpec changes = changes_for(base->second->spec, prefab.spec, written->spec);
  return laid_over(base->second->spec, changes) == prefab.spec ? changes : prefab.spec;
}

std::size_t number_in(std::string_view text) {
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace

Level joined(Level own, std::shared_ptr<const Project> project, std::string link) {
  const Definitions& shared = project->definitions;
  Membership membership{.link = std::move(link), .lines = shared.rules.size()};

  Value components = shared.components;
  for (const Value::Member& component : components.members()) membership.components.insert(component.key);
  for (Value::Member& component : own.components.members()) {
    if (membership.components.erase(component.key) > 0) {
      components.set(component.key, std::move(component.value));
    } else {
      components.members().push_back(std::move(component));
    }
  }
  own.components = std::move(components);

  std::vector<Prefab> prefabs = shared.prefabs;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < prefabs.size(); ++i) {
    places.emplace(prefabs[i].name, i);
    membership.prefabs.insert(prefabs[i].name);
  }
  for (Prefab& prefab : own.prefabs) {
    if (membership.prefabs.erase(prefab.name) == 0) {
      prefabs.push_back(std::move(prefab));
      continue;
    }
    EntitySpec& spec = prefabs[places.at(prefab.name)].spec;
    const bool builds_on_it = prefab.spec.prefab == prefab.name;
    spec = builds_on_it ? laid_over(std::move(spec), prefab.spec) : prefab.spec;
    if (builds_on_it) membership.variations.push_back(std::move(prefab));
  }
  own.prefabs = std::move(prefabs);

  own.rules.insert(own.rules.begin(), shared.rules.begin(), shared.rules.end());
  membership.project = std::move(project);
  own.membership = std::move(membership);
  return own;
}

Level own_part(Level level) {
  if (!level.membership) return level;
  const Membership& membership = *level.membership;
  std::erase_if(level.components.members(),
                [&](const Value::Member& component) { return membership.components.contains(component.key); });
  std::erase_if(level.prefabs, [&](const Prefab& prefab) { return membership.prefabs.contains(prefab.name); });
  if (!membership.variations.empty()) {
    const PrefabsByName shared = by_name(membership.project->definitions.prefabs);
    for (Prefab& prefab : level.prefabs) prefab.spec = as_written(prefab, membership, shared);
  }
  level.rules.erase(level.rules.begin(), level.rules.begin() + static_cast<std::ptrdiff_t>(shared_lines(level)));
  level.membership.reset();
  return level;
}

Level rejoined(Level level, std::shared_ptr<const Project> project) {
  std::string link = level.membership ? level.membership->link : std::string(kProjectFileName);
  return joined(own_part(std::move(level)), std::move(project), std::move(link));
}

Level standalone(Level level) {
  level.membership.reset();
  return level;
}

Definitions shared_part(const Level& level) {
  const Membership& membership = level.membership.value();
  const Definitions& before = membership.project->definitions;
  Definitions shared;
  // Where the level has its own in place of the project's, the project's stays as it was.
  for (const auto& [name, declaration] : level.components.members()) {
    const Value* kept = membership.components.contains(name) ? &declaration : before.components.find(name);
    if (kept != nullptr) shared.components.members().push_back({name, *kept});
  }
  const PrefabsByName hidden = by_name(before.prefabs);
  for (const Prefab& prefab : level.prefabs) {
    if (membership.prefabs.contains(prefab.name)) {
      shared.prefabs.push_back(prefab);
    } else if (const auto kept = hidden.find(prefab.name); kept != hidden.end()) {
      shared.prefabs.push_back(*kept->second);
    }
  }
  shared.rules.assign(level.rules.begin(), level.rules.begin() + static_cast<std::ptrdiff_t>(shared_lines(level)));
  return shared;
}

bool is_shared_prefab(const Level& level, const std::string& name) {
  return level.membership && level.membership->prefabs.contains(name);
}

bool is_shared_component(const Level& level, const std::string& name) {
  return level.membership && level.membership->components.contains(name);
}

std::size_t shared_lines(const Level& level) {
  return level.membership ? std::min(level.membership->lines, level.rules.size()) : 0;
}

std::string with_written_lines(const Level& level, std::string_view message) {
  constexpr std::string_view kWord = "line ";
  const std::size_t shared = shared_lines(level);
  std::string text;
  for (bool is_quoted = false; !message.empty();) {
    const std::size_t line = !is_quoted && message.starts_with(kWord) ? number_in(message.substr(kWord.size())) : 0;
    if (line == 0) {
      is_quoted = is_quoted != (message.front() == '"');
      text += message.front();
      message.remove_prefix(1);
      continue;
    }
    text += line > shared ? fmt::format("line {}", line - shared) : fmt::format("line {} of the project's rules", line);
    message.remove_prefix(std::min(message.find_first_not_of("0123456789", kWord.size()), message.size()));
  }
  return text;
}

PlacedProblem place_problem(const Level& level, Problem problem) {
  const std::vector<std::string_view> steps = split(problem.path, '/');
  if (!level.membership || steps.size() < 3) return {"", std::move(problem)};
  const Project& project = *level.membership->project;
  const std::string project_file = fmt::format("{}/{}", project.folder, kProjectFileName);
  if (steps[1] == "prefabs" || steps[1] == "components") {
    const auto& names = steps[1] == "prefabs" ? level.membership->prefabs : level.membership->components;
    const bool is_shared =
        std::ranges::any_of(names, [&](const std::string& name) { return pointer_to("", name).substr(1) == steps[2]; });
    return {is_shared ? project_file : "", std::move(problem)};
  }
  if (steps[1] != "rules") return {"", std::move(problem)};
  const std::size_t row = number_in(steps[2]);
  if (row < shared_lines(level)) {
    if (project.rules_file.empty()) return {project_file, std::move(problem)};
    problem.path.clear();
    return {project.folder + "/" + project.rules_file, std::move(problem)};
  }
  problem.path = pointer_to("/rules", row - shared_lines(level));
  problem.message = with_written_lines(level, problem.message);
  return {"", std::move(problem)};
}

}  // namespace gridwright
