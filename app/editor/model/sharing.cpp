#include "app/editor/model/sharing.hpp"

#include <algorithm>

#include "app/editor/model/specs.hpp"
#include "engine/base/edited_lines.hpp"
#include "engine/base/text.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {
namespace {

using Names = std::vector<std::string>;

Names prefab_names_of(const Level& level) {
  Names names;
  for (const Prefab& prefab : level.prefabs) names.push_back(prefab.name);
  return names;
}

Names component_names_of(const Level& level) {
  Names names;
  for (const Value::Member& component : level.components.members()) names.push_back(component.key);
  return names;
}

/// A new name in the very place of one that has gone is a rename. With `shares_new`, any other new name is shared.
void follow_names(const Names& before, const Names& after, bool shares_new, std::set<std::string>& shared,
                  std::vector<Prefab>* variations = nullptr) {
  if (before == after) return;
  const std::set<std::string> old_names(before.begin(), before.end());
  const std::set<std::string> new_names(after.begin(), after.end());
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (old_names.contains(after[i])) continue;
    const bool is_renamed = before.size() == after.size() && !new_names.contains(before[i]);
    if (is_renamed ? shared.contains(before[i]) : shares_new) shared.insert(after[i]);
    if (!is_renamed || variations == nullptr) continue;
    for (Prefab& variation : *variations) {
      if (variation.name == before[i]) variation.name = variation.spec.prefab = after[i];
    }
  }
  std::erase_if(shared, [&](const std::string& name) { return !new_names.contains(name); });
}

/// Lines that are added where the two parts meet are the project's.
std::size_t shared_lines_after(const Level& before, const Lines& after) {
  const std::size_t lines = shared_lines(before);
  if (before.rules.size() == after.size() || (lines == 0 && !before.rules.empty())) return lines;
  const auto [head, tail] = shared_ends(before.rules, after);
  const std::size_t end = before.rules.size() - tail;
  if (head > lines || (head == lines && end > head)) return lines;
  if (end <= lines) return after.size() - (before.rules.size() - lines);
  const std::vector<int> moved = follow_lines(before.rules, after);
  const auto own = std::find_if(moved.begin() + static_cast<std::ptrdiff_t>(lines) + 1, moved.end(),
                                [](int line) { return line > 0; });
  return own != moved.end() ? static_cast<std::size_t>(*own - 1) : after.size();
}

const std::string& name_of(const Declared& declared) {
  return declared.prefab.empty() ? declared.component : declared.prefab;
}

std::set<std::string>& shared_names(Level& level, const Declared& declared) {
  return declared.prefab.empty() ? level.membership.value().components : level.membership.value().prefabs;
}

Rewrite rewrite_by(const WideEdit::Operation& operation, const Catalog& catalog) {
  if (!operation) return {};
  return [operation, &catalog](Level& level, const std::string& /*file*/) -> Refusal {
    Document alone(level, catalog);
    if (Refusal refusal = operation(alone)) return refusal;
    // Whether they still hold is for the project's list to say.
    const auto claims = std::pair(level.minimum, level.solution);
    level = alone.level();
    std::tie(level.minimum, level.solution) = claims;
    return {};
  };
}

}  // namespace

void settle_membership(const Level& before, Draft& draft) {
  Level& level = draft.level;
  if (!level.membership) return;
  Membership& membership = *level.membership;
  membership.lines = std::min(draft.shared_lines.value_or(shared_lines_after(before, level.rules)), level.rules.size());
  // As when a mechanic is added: the pieces that come with shared rules are shared too.
  const bool shares_new = !std::ranges::equal(std::span(before.rules).first(shared_lines(before)),
                                              std::span(level.rules).first(membership.lines));
  follow_names(prefab_names_of(before), prefab_names_of(level), shares_new, membership.prefabs, &membership.variations);
  follow_names(component_names_of(before), component_names_of(level), shares_new, membership.components);
}

void share_what_is_needed(Level& level) {
  Membership& membership = *level.membership;
  const Definitions& has = membership.project->definitions;
  if (membership.prefabs.size() == level.prefabs.size() &&
      membership.components.size() == level.components.members().size())
    return;
  Names waiting;
  for (const Prefab& prefab : level.prefabs) {
    if (membership.prefabs.contains(prefab.name) && std::ranges::count(has.prefabs, prefab) == 0)
      waiting.push_back(prefab.name);
  }
  while (!waiting.empty()) {
    EntitySpec spec = level.find_prefab(waiting.back())->spec;
    waiting.pop_back();
    edit_nested(spec, [&](const EntitySpec& part) {
      for (const Value::Member& component : part.components.members()) {
        if (level.components.find(component.key) != nullptr && has.components.find(component.key) == nullptr)
          membership.components.insert(component.key);
      }
      // The level's version of a built-in, or of one of the project's, stays its own: the others have theirs.
      const Prefab* base = level.find_prefab(part.prefab);
      if (base != nullptr && base->spec.prefab != base->name &&
          std::ranges::count(has.prefabs, part.prefab, &Prefab::name) == 0 &&
          membership.prefabs.insert(part.prefab).second)
        waiting.push_back(part.prefab);
    });
  }
}

void mark_shared(Level& level, const Declared& made) {
  if (level.membership) shared_names(level, made).insert(name_of(made));
}

bool is_shared(const Level& level, const Declared& declared) {
  return declared.prefab.empty() ? is_shared_component(level, declared.component)
                                 : is_shared_prefab(level, declared.prefab);
}

bool is_variation(const Level& level, const Declared& declared) {
  if (!level.membership || is_shared(level, declared)) return false;
  const Definitions& shared = level.membership->project->definitions;
  return declared.prefab.empty() ? shared.components.find(declared.component) != nullptr
                                 : std::ranges::count(shared.prefabs, declared.prefab, &Prefab::name) > 0;
}

void share_definition(Document& document, const Declared& declared) {
  document.edit("Share with the project", [&](Draft& draft) { mark_shared(draft.level, declared); });
}

void vary_definition(Document& document, const Declared& declared) {
  document.edit("Vary in this level", [&](Draft& draft) {
    shared_names(draft.level, declared).erase(name_of(declared));
    if (!declared.prefab.empty())
      draft.level.membership->variations.push_back({declared.prefab, EntitySpec::of(declared.prefab)});
  });
}

void use_projects_definition(Document& document, const Declared& declared) {
  document.edit("Use the project's", [&](Draft& draft) {
    const Membership membership = draft.level.membership.value();
    Level own = own_part(std::move(draft.level));
    std::erase_if(own.prefabs, [&](const Prefab& prefab) { return prefab.name == declared.prefab; });
    if (declared.prefab.empty()) own.components.erase(declared.component);
    draft.level = joined(std::move(own), membership.project, membership.link);
  });
}

void begin_own_rules(Document& document) {
  document.edit("Add rules for this level", [](Draft& draft) {
    draft.shared_lines = shared_lines(draft.level);
    draft.level.rules.insert(draft.level.rules.end(), {"( Only in this level. )", ""});
  });
}

Refusal edit_everywhere(Document& document, const WideEdit& edit) {
  document.follow_project();
  ProjectDocument& project = *document.project();
  const Catalog& catalog = document.resolver().catalog();
  Document blank(joined(make_level({1, 1}), project.contents().project, std::string(kProjectFileName)), catalog);
  if (Refusal refusal = edit.operation(blank)) return refusal;

  Names words{name_of(edit.subject)};
  if (!edit.new_name.empty()) words.push_back(edit.new_name);
  const auto is_plain = [](const std::string& word) { return word.find_first_of("\"\\/\t\n") == std::string::npos; };
  const char* escape = std::ranges::all_of(words, is_plain) ? "\\u" : "\\";
  const auto may_concern = [words, escape](const std::string& /*file*/, const FileText& text) {
    // An escape can hide a name.
    return text->find(escape) != std::string::npos ||
           std::ranges::any_of(words, [&](const std::string& word) { return contains_ignoring_case(*text, word); });
  };
  const auto change = [&](Project& changed) {
    changed.definitions = shared_part(blank.level());
    if (edit.also) edit.also(changed);
  };
  if (Refusal refusal = document.edit_project({.label = edit.label,
                                               .change = change,
                                               .rewrite = rewrite_by(edit.operation, catalog),
                                               .reverse = rewrite_by(edit.reverse, catalog),
                                               .may_concern = may_concern,
                                               .gesture = edit.gesture}))
    return refusal;
  for (std::string& notice : blank.take_notices()) document.notify(std::move(notice));
  return {};
}

void rename_in_art(Project& project, const Declared& renamed, const std::string& name) {
  if (project.art.get() == nullptr) return;
  const auto spelled = [](const Declared& part) {
    return part.component + (part.field.empty() ? "" : "." + part.field) +
           (part.choice.empty() ? "" : "=" + part.choice);
  };
  Declared after = renamed;
  (!after.choice.empty() ? after.choice : !after.field.empty() ? after.field : after.component) = name;
  const std::string from = spelled(renamed);
  TextureMap map = *project.art.get();
  for (TextureEntry& entry : map.entries) {
    for (std::string& condition : entry.with) {
      const bool goes_on = renamed.choice.empty() && condition.starts_with(from + (renamed.field.empty() ? "." : "="));
      if (condition == from || goes_on) condition.replace(0, from.size(), spelled(after));
    }
  }
  project.art = SharedArt(std::move(map));
}

}  // namespace gridwright::editor
