#include "app/editor/model/respelling.hpp"

#include <algorithm>

#include "app/editor/model/specs.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/project_json.hpp"

namespace gridwright::editor {
namespace {

constexpr std::string_view kFieldKind = " field";

void respell_key(Value* object, const SpellingFix& change) {
  if (object == nullptr || object->find(change.wrong) == nullptr || object->find(change.right) != nullptr) return;
  std::ranges::find(object->members(), change.wrong, &Value::Member::key)->key = change.right;
}

void respell_prefab(EntitySpec& spec, const Resolver& resolver, const SpellingFix& change) {
  if (spec.prefab == change.wrong) spec.prefab = change.right;
  rename_spawned(resolver, spec, change.wrong, change.right);
}

void respell_spec(EntitySpec& spec, const Resolver& resolver, const SpellingFix& change) {
  if (change.kind == "prefab") return respell_prefab(spec, resolver, change);
  if (change.kind == "component") return respell_key(&spec.components, change);
  if (change.kind.ends_with(kFieldKind))
    return respell_key(spec.components.find(change.kind.substr(0, change.kind.size() - kFieldKind.size())), change);
  if (change.kind != "key" || spec.unread.find(change.wrong) == nullptr) return;
  Value written = spec_to_value(spec);
  respell_key(&written, change);
  spec = spec_from_value(written);
}

void respell_settings(Level& level, const SpellingFix& change) {
  if (change.kind == "move function") level.move.name = change.right;
  if (change.kind == "objective") level.objective.name = change.right;
  for (RuleChoice* rule : {&level.move, &level.objective}) {
    if (change.kind.ends_with(kFieldKind) && change.is_of_level) respell_key(&rule->parameters, change);
  }
  if (change.kind != "prefab") return;
  for (LegendEntry& entry : level.legend) std::ranges::replace(entry.prefabs, change.wrong, change.right);
}

/// What the key holds has never been read, so the whole level is read again.
Refusal respell_level_key(Document& document, const SpellingFix& change) {
  Value written = level_to_value(document.level(), document.resolver().catalog());
  respell_key(&written, change);
  if (change.right == "decoration") written.set("version", kLevelVersion);
  const auto& membership = document.level().membership;
  Result<Level> level =
      level_in_project(written, membership ? membership->project : nullptr, document.resolver().catalog());
  if (!level) return "Not changed: " + level.error().text();
  if (document.level().art.get() != nullptr) level->art = document.level().art;
  document.edit("Correct " + change.wrong, [&](Draft& draft) { draft = {*level, {}}; });
  return std::nullopt;
}

}  // namespace

std::optional<SpellingFix> respelling_for(const Problem& problem) {
  constexpr std::string_view kStart = "unknown ";
  constexpr std::string_view kMiddle = "\"; the nearest is \"";
  const std::string& words = problem.message;
  const std::size_t quote = words.find(" \"");
  const std::size_t middle = words.rfind(kMiddle);
  if (!words.starts_with(kStart) || middle == std::string::npos || quote + 2 > middle || !words.ends_with('"'))
    return std::nullopt;
  const std::size_t right = middle + kMiddle.size();
  SpellingFix found{words.substr(kStart.size(), quote - kStart.size()), words.substr(quote + 2, middle - quote - 2),
                    words.substr(right, words.size() - right - 1)};
  const auto is_under = [&](const char* top) { return problem.path.starts_with(top); };
  found.is_of_level = is_under("/move/") || is_under("/objective/") || problem.path.rfind('/') == 0;
  if (found.kind == "key") return is_under("/components/") || found.right == "at" ? std::nullopt : std::optional(found);
  const bool is_known = found.kind == "prefab" || found.kind == "component" || found.kind == "move function" ||
                        found.kind == "objective" || found.kind.ends_with(kFieldKind);
  return is_known ? std::optional(found) : std::nullopt;
}

Refusal respell(Document& document, const SpellingFix& respelling) {
  const std::uint64_t before = document.revision();
  if (respelling.kind == "key" && respelling.is_of_level) {
    if (Refusal refusal = respell_level_key(document, respelling)) return refusal;
  } else {
    document.edit("Correct " + respelling.wrong, [&](Draft& draft) {
      respell_settings(draft.level, respelling);
      edit_every_spec(draft.level, [&](EntitySpec& spec) { respell_spec(spec, document.resolver(), respelling); });
    });
  }
  if (document.revision() != before) return std::nullopt;
  return "Not changed: \"" + respelling.right + "\" is there already. Remove one of the two.";
}

}  // namespace gridwright::editor
