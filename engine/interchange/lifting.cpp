#include "engine/interchange/lifting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/language/lexer.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/fingerprint.hpp"

namespace gridwright {
namespace {

struct DefinitionName {
  bool is_prefab = false;
  std::string name;

  std::string pointer() const { return pointer_to(is_prefab ? "/prefabs" : "/components", name); }
  std::string text() const { return fmt::format("the {} {}", is_prefab ? "prefab" : "component", name); }
  auto operator<=>(const DefinitionName&) const = default;
};

using DefinitionNames = std::set<DefinitionName>;
using NamedDefinitions = std::vector<std::pair<DefinitionName, Value>>;

NamedDefinitions definitions_in(const Level& level) {
  NamedDefinitions all;
  for (const auto& [name, declaration] : level.components.members()) all.push_back({{false, name}, declaration});
  for (const Prefab& prefab : level.prefabs) all.push_back({{true, prefab.name}, spec_to_value(prefab.spec)});
  return all;
}

/// The prefabs and components that a spec names, in what it holds too.
void add_names_in(const Value& spec, DefinitionNames& names) {
  if (spec["prefab"].is_text()) names.insert({true, spec["prefab"].text()});
  for (const auto& [component, fields] : spec["components"].members()) {
    names.insert({false, component});
    for (const Value::Member& field : fields.members()) {
      for (const Value& held : field.value.items()) add_names_in(held, names);
    }
  }
}

void add_spawned_by(const Piece& piece, DefinitionNames& names) {
  each_spawn(piece, [&](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) {
    names.insert({true, name});
  });
  for (const Piece::Holding& holding : piece.held) add_spawned_by(holding.piece, names);
}

/// What a level's pieces and rules call on. A definition of one of these names could change how it plays.
class NamesInUse {
 public:
  NamesInUse(const Level& level, const Resolver& resolver) {
    const auto add = [&](const EntitySpec& spec) {
      add_names_in(spec_to_value(spec), names_);
      add_spawned_by(resolver.resolve(spec), names_);
    };
    std::unordered_set<const void*> seen;
    level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      if (seen.insert(stack.identity()).second) std::ranges::for_each(stack, add);
    });
    for (const PlacedSpec& stray : level.off_board) add(stray.spec);
    for (const Prefab& prefab : level.prefabs) add(prefab.spec);
    add_words(level.rules);
    // Built-in prefabs lead on to others, and to components.
    for (bool has_grown = true; has_grown;) {
      const std::size_t count = names_.size();
      for (const Prefab& built_in : resolver.catalog().prefabs) {
        if (has({true, built_in.name})) add(built_in.spec);
      }
      has_grown = names_.size() > count;
    }
  }

  bool has(const DefinitionName& name) const { return names_.contains(name) || words_.contains(lower_case(name.name)); }

 private:
  void add_words(const std::vector<std::string>& rules) {
    if (!rules.empty()) words_ = {"player", "agent"};
    language::Diagnostics ignored(rules);
    for (const std::vector<language::Token>& line : language::tokenize(rules, ignored)) {
      for (const language::Token& token : line) {
        using Kind = language::Token::Kind;
        if (token.kind == Kind::word || token.kind == Kind::quoted) words_.insert(lower_case(token.text));
      }
    }
  }

  DefinitionNames names_;
  std::set<std::string> words_;  ///< Of the rules, in which case does not count and a word may be of either kind.
};

/// What must stay the same.
struct Behaviour {
  std::set<std::string> errors;  ///< Where each is.
  std::string fingerprint;

  Behaviour(const Level& level, const Catalog& catalog) {
    if (const Result<State> start = to_state(level, catalog)) {
      fingerprint = fingerprint_of(*start);
      return;
    }
    for (const Problem& problem : validate(level, catalog)) {
      if (problem.severity == Severity::error) errors.insert(problem.path);
    }
  }
  bool operator==(const Behaviour&) const = default;
};

std::string title_of(const Level& level) { return level.name.empty() ? "a level" : "\"" + level.name + "\""; }

class Lifter {
 public:
  Lifter(std::span<const Level> levels, const Catalog& catalog) : levels_(levels), catalog_(&catalog) {}

  Lifted run() && {
    choose_commonest();
    for (const Level& level : levels_) keep_clear_of(level);
    std::vector<Behaviour> before;
    for (const Level& level : levels_) before.emplace_back(level, *catalog_);
    constexpr int kMostRounds = 16;
    for (int round = 0; round < kMostRounds; ++round) {
      drop_the_unsupported();
      const auto project = std::make_shared<const Project>(Project{.definitions = definitions()});
      bool is_same = true;
      for (std::size_t i = 0; i < levels_.size(); ++i) {
        const Behaviour after(lifted_into(levels_[i], project, ""), *catalog_);
        if (after == before[i]) continue;
        is_same = false;
        drop_culprits(levels_[i], project->definitions, before[i], after);
      }
      if (is_same) return {project->definitions, std::move(notes_)};
    }
    return {{}, {"nothing is shared, as the levels' definitions depend on each other in too many ways"}};
  }

 private:
  void choose_commonest() {
    // Each name's versions, with how many levels have each. Later ones are too rare to be worth comparing.
    constexpr std::size_t kMostVersions = 64;
    std::map<DefinitionName, std::vector<std::pair<Value, std::size_t>>> versions;
    for (const Level& level : levels_) {
      for (auto& [name, definition] : definitions_in(level)) {
        if (defined_.insert(name).second) order_.push_back(name);
        auto& known = versions[name];
        const auto same = std::ranges::find(known, definition, &std::pair<Value, std::size_t>::first);
        if (same != known.end()) {
          ++same->second;
        } else if (known.size() < kMostVersions) {
          known.emplace_back(std::move(definition), 1);
        }
      }
    }
    for (const DefinitionName& name : order_) {
      const auto& known = versions.at(name);
      const auto& [definition, count] = *std::ranges::max_element(known, {}, &std::pair<Value, std::size_t>::second);
      if (count > 1 || levels_.size() == 1) {
        chosen_.emplace(name, definition);
      } else if (known.size() > 1) {
        notes_.push_back(name.text() + " stays in its levels, as no two have it alike");
      }
    }
  }

  void drop(const DefinitionName& name, const std::string& reason) {
    if (chosen_.erase(name) > 0) notes_.push_back(fmt::format("{} stays in its levels, as {}", name.text(), reason));
  }

  void keep_clear_of(const Level& level) {
    const NamedDefinitions listed = definitions_in(level);
    const std::map<DefinitionName, Value> own(listed.begin(), listed.end());
    std::optional<NamesInUse> used;
    std::vector<DefinitionName> clashing;
    for (const auto& [name, definition] : chosen_) {
      const auto version = own.find(name);
      if (version == own.end()) {
        if (!used) used.emplace(level, Resolver(level, *catalog_));
        if (used->has(name)) clashing.push_back(name);
      } else if (name.is_prefab && version->second != definition && version->second["prefab"] == name.name) {
        // It builds on the built-in one, and would come to build on the project's.
        clashing.push_back(name);
      }
    }
    for (const DefinitionName& name : clashing) drop(name, title_of(level) + " means something else by that name");
  }

  /// A shared prefab has to work in a level that has nothing of its own.
  void drop_the_unsupported() {
    for (bool is_settled = false; !is_settled;) {
      is_settled = true;
      const Resolver resolver(bare_level(), *catalog_);
      for (const DefinitionName& name : order_) {
        if (!name.is_prefab || !chosen_.contains(name)) continue;
        DefinitionNames needed;
        add_names_in(chosen_.at(name), needed);
        if (const Piece* piece = resolver.prefab(name.name)) add_spawned_by(*piece, needed);
        const auto lacking = std::ranges::find_if(needed, [&](const DefinitionName& each) {
          const bool is_there =
              each.is_prefab ? resolver.prefab(each.name) != nullptr : resolver.component(each.name) != nullptr;
          return !is_there && defined_.contains(each);
        });
        if (lacking == needed.end()) continue;
        drop(name, fmt::format("it needs {}, which is not shared", lacking->text()));
        is_settled = false;
      }
    }
  }

  void drop_culprits(const Level& level, const Definitions& shared, const Behaviour& before, const Behaviour& after) {
    std::vector<DefinitionName> all;
    for (const Value::Member& component : shared.components.members()) all.push_back({false, component.key});
    for (const Prefab& prefab : shared.prefabs) all.push_back({true, prefab.name});
    const auto has_new_error = [&](const DefinitionName& name) {
      return std::ranges::any_of(after.errors, [&](const std::string& path) {
        return (path + "/").starts_with(name.pointer() + "/") && !before.errors.contains(path);
      });
    };
    const auto is_new = [&](const DefinitionName& name) {
      return name.is_prefab ? level.find_prefab(name.name) == nullptr : level.components.find(name.name) == nullptr;
    };
    std::vector<DefinitionName> culprits;
    std::ranges::copy_if(all, std::back_inserter(culprits), has_new_error);
    if (culprits.empty()) std::ranges::copy_if(all, std::back_inserter(culprits), is_new);
    for (const DefinitionName& name : culprits.empty() ? all : culprits)
      drop(name, "sharing it would change " + title_of(level));
  }

  Level bare_level() const {
    Level level;
    for (const DefinitionName& name : order_) {
      const auto chosen = chosen_.find(name);
      if (chosen == chosen_.end()) continue;
      if (name.is_prefab) {
        level.prefabs.push_back({name.name, spec_from_value(chosen->second)});
      } else {
        level.components.members().push_back({name.name, chosen->second});
      }
    }
    return level;
  }

  /// Whether some level goes on, after this many lines, with a rule that joins the group before it.
  bool splits_a_group(std::size_t count) const {
    return std::ranges::any_of(levels_, [&](const Level& level) {
      return count < level.rules.size() && trim(level.rules[count]).starts_with('+');
    });
  }

  /// The lines that all levels begin with, cut back until they stand by themselves.
  std::vector<std::string> leading_rules(const Resolver& resolver) const {
    std::vector<std::string> lines = levels_.front().rules;
    for (const Level& level : levels_) lines.erase(std::ranges::mismatch(lines, level.rules).in1, lines.end());
    const auto goes_on = [&](const Level& level) { return level.rules.size() > lines.size(); };
    while (!lines.empty()) {
      const language::Program& program = *resolver.program(lines);
      std::size_t count = lines.size();
      for (const language::Diagnostic& diagnostic : program.diagnostics) {
        if (diagnostic.is_error)
          count = std::min(count, static_cast<std::size_t>(std::max(diagnostic.span.line - 1, 0)));
      }
      // A comment belongs with the rule after it.
      const auto is_comment = [](const language::Token& token) { return token.kind == language::Token::Kind::comment; };
      const bool is_cut = count < lines.size() || std::ranges::any_of(levels_, goes_on);
      while (is_cut && count > 0 &&
             (std::ranges::all_of(program.script.tokens[count - 1], is_comment) || splits_a_group(count)))
        --count;
      if (count == lines.size()) break;
      lines.resize(count);
    }
    return lines;
  }

  Definitions definitions() const {
    Level level = bare_level();
    std::vector<std::string> rules = leading_rules(Resolver(level, *catalog_));
    return {std::move(level.components), std::move(level.prefabs), std::move(rules)};
  }

  std::span<const Level> levels_;
  const Catalog* catalog_;
  DefinitionNames defined_;            ///< By any level.
  std::vector<DefinitionName> order_;  ///< The same, as they were first met.
  std::map<DefinitionName, Value> chosen_;
  std::vector<std::string> notes_;
};

}  // namespace

Lifted lift_definitions(std::span<const Level> levels, const Catalog& catalog) {
  return levels.empty() ? Lifted{} : Lifter(levels, catalog).run();
}

void drop_shared_copies(Level& level, const Definitions& shared) {
  std::erase_if(level.components.members(), [&](const Value::Member& component) {
    const Value* twin = shared.components.find(component.key);
    return twin != nullptr && *twin == component.value;
  });
  std::map<std::string_view, const Prefab*> prefabs;
  for (const Prefab& prefab : shared.prefabs) prefabs.emplace(prefab.name, &prefab);
  std::erase_if(level.prefabs, [&](const Prefab& prefab) {
    const auto twin = prefabs.find(prefab.name);
    return twin != prefabs.end() && *twin->second == prefab;
  });
}

Level lifted_into(Level level, std::shared_ptr<const Project> project, std::string link) {
  drop_shared_copies(level, project->definitions);
  level.rules.erase(level.rules.begin(), std::ranges::mismatch(level.rules, project->definitions.rules).in1);
  return joined(std::move(level), std::move(project), std::move(link));
}

}  // namespace gridwright
