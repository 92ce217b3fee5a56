#include "engine/interchange/puzzlescript/same_play.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/statements.hpp"

namespace gridwright::puzzlescript {
namespace {

using namespace language;

/// All that a program does, as a text for each part.
class PlayDescriber {
 public:
  using Part = std::pair<int, std::string>;  ///< With its line.

  PlayDescriber(const Program& program, const std::vector<std::string>& prefabs) : program_(&program) {
    std::vector<int> kinds;
    for (const std::string& prefab : prefabs) {
      const int kind = kinds.emplace_back(program.kind_named(Symbol(prefab)));
      kinds_.emplace(kind, kinds.size());
      layers_[kind < 0 ? -1 : program.layer_of(program.class_of_kind(kind))] += fmt::format("{},", kinds.size());
    }
    for (const Selector& selector : program.selectors) {
      std::string& members = selectors_.emplace_back();
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (selector.matches({kinds[i]})) members += fmt::format("{},", i);
      }
    }
  }

  std::vector<Part> run() const {
    std::vector<Part> parts;
    for (const std::vector<Group>* groups : {&program_->early, &program_->late}) {
      add_groups(*groups, parts);
      parts.emplace_back(0, "end");
    }
    for (const Condition& win : program_->wins) {
      parts.emplace_back(win.line,
                         fmt::format("{} {} on {}", static_cast<int>(win.quantifier), of(win.subject), of(win.ground)));
    }
    std::string rest = join(setting_lines(program_->settings()), " ");
    for (const auto& [layer, members] : layers_) rest += " layer " + members;
    for (const int selector : program_->player) rest += " player " + named(selector);
    parts.emplace_back(0, rest);
    return parts;
  }

 private:
  const std::string& named(int selector) const { return selectors_[static_cast<std::size_t>(selector)]; }
  std::string layer(int number) const { return layers_.contains(number) ? layers_.at(number) : "none"; }
  std::string of(Intent intent) const {
    if (intent == program_->action_key) return "action";
    return std::to_string(static_cast<int>(intent));
  }

  std::string of(const std::vector<Need>& needs) const {
    std::string text;
    for (const Need& need : needs)
      text += fmt::format("({} {} {} {})", named(need.selector), need.is_absent, of(need.intent), need.binding);
    return text;
  }

  std::string of(const std::vector<Put>& puts) const {
    std::string text;
    for (const Put& put : puts) {
      text += fmt::format("({} {} {} {} {} {} {})", named(put.selector), put.kept, put.carried,
                          put.kind >= 0 && kinds_.contains(put.kind) ? kinds_.at(put.kind) : 0, layer(put.layer),
                          of(put.intent), put.marks);
    }
    return text;
  }

  std::string of(const Variant& variant) const {
    std::string text = fmt::format("{}", static_cast<int>(facing_along(variant.direction)));
    for (const Bracket& bracket : variant.brackets) {
      text += fmt::format("[{} {}", bracket.gaps[0], bracket.gaps[1]);
      for (const CellPattern& cell : bracket.cells) {
        text += fmt::format("|{} puts {} pool {}", of(cell.needs), of(cell.puts), of(cell.pool));
        for (const int ban : cell.bans) text += " no " + named(ban);
        for (const Take& take : cell.takes)
          text += fmt::format(" take {} {} {} {}", take.binding, layer(take.layer), take.is_carried, take.keeps_intent);
      }
    }
    return text;
  }

  /// A rule that can never match is as good as none.
  void add_groups(const std::vector<Group>& groups, std::vector<Part>& parts) const {
    int loop_line = 0;
    for (const Group& group : groups) {
      if (group.variants == 0) continue;
      const bool is_in_same_loop = std::exchange(loop_line, group.loop_line) == group.loop_line;
      std::string head =
          fmt::format("group {} {} {} {}", group.is_random, group.is_once, group.loop_line != 0, is_in_same_loop);
      for (const int number : group.rules) {
        const Rule& rule = program_->rules[static_cast<std::size_t>(number)];
        if (rule.variants.empty()) continue;
        const Commands& commands = rule.commands;
        std::string text = fmt::format("{} {} {} {} {} {} {} {} {}", std::exchange(head, ""), rule.is_rigid,
                                       commands.again, commands.cancel, commands.checkpoint, commands.restart,
                                       commands.win, commands.sound, commands.message.empty());
        for (const Variant& variant : rule.variants) text += "\n" + of(variant);
        parts.emplace_back(rule.line, std::move(text));
      }
    }
  }

  const Program* program_;
  std::map<int, std::size_t> kinds_;
  std::map<int, std::string> layers_;
  std::vector<std::string> selectors_;
};

}  // namespace

std::optional<int> first_difference(const Program& before, const Program& after, const Renaming& renaming) {
  std::vector<std::string> old_names;
  std::vector<std::string> new_names;
  for (const auto& [old_name, new_name] : renaming) {
    old_names.push_back(old_name);
    new_names.push_back(new_name);
  }
  using Part = PlayDescriber::Part;
  const std::vector<Part> old_parts = PlayDescriber(before, old_names).run();
  const std::vector<Part> new_parts = PlayDescriber(after, new_names).run();
  const auto [old_part, new_part] = std::ranges::mismatch(old_parts, new_parts, {}, &Part::second, &Part::second);
  if (old_part != old_parts.end()) return old_part->first;
  return new_part != new_parts.end() ? std::optional(0) : std::nullopt;
}

}  // namespace gridwright::puzzlescript
