#include <fmt/core.h>

#include <limits>

#include "app/editor/model/game_file.hpp"
#include "app/editor/panels/panel.hpp"
#include "app/editor/ui/field_widget.hpp"
#include "app/editor/ui/labels.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"

namespace gridwright::editor {
namespace {

template <class Member, class NewValue>
void set_later(Ui& ui, const std::string& what, Member Level::*member, NewValue value) {
  ui.edit_later("Set " + what, [member, value = std::move(value)](Draft& draft) { draft.level.*member = value; });
}

template <class Rule>
void draw_rule(Ui& ui, const std::string& label, const std::string& name, const Tip& about, RuleChoice Level::*member,
               const std::vector<Rule>& rules) {
  const RuleChoice& choice = ui.document().level().*member;
  std::vector<std::string> names;
  std::vector<std::string> help;
  for (const Rule& rule : rules) {
    names.push_back(rule.name);
    help.push_back(rule.help);
  }
  const auto current = std::ranges::find(rules, choice.name, &Rule::name);
  if (const auto chosen = choose(ui, name, form_row(label, about), choice.name, names, help))
    set_later(ui, name, member, RuleChoice{names[*chosen]});
  if (current == rules.end()) return;
  faint(ui, current->help);
  if (current->parameters == nullptr) return;
  Problems ignored;
  const Row row = resolve_parameters(current->parameters, choice.parameters, "/" + name, ignored);
  for (const Field& field : current->parameters->fields) {
    if (field.widget == Widget::when_set && !read_field(field, row.data()).flag()) continue;
    form_row("  " + field.name, field_help(field));
    if (const auto value = field_widget(ui, name + "." + field.name, field, read_field(field, row.data()))) {
      RuleChoice changed = choice;
      changed.parameters.set(field.name, *value);
      // A key that says nothing would make the file a later version than it need be.
      if (*value == read_field(field, current->parameters->defaults.data())) changed.parameters.erase(field.name);
      set_later(ui, field.name, member, changed);
    }
  }
}

/// A tick box that says whether there is a value at all. Returns whether it was clicked.
bool toggled(Ui& ui, const std::string& name, const Tip& help, bool is_on) {
  return check_box(ui, name, "", help, is_on);
}

void draw_limits(Ui& ui, const Level& level) {
  const Tip help = form_row("Turn limit", "The game is lost if it has not been won after this many turns.");
  if (toggled(ui, "has_turn_limit", help, level.turn_limit.has_value()))
    set_later(ui, "turn limit", &Level::turn_limit, level.turn_limit ? std::nullopt : std::optional(100));
  if (level.turn_limit) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto limit = whole_field(ui, "turn_limit", help, *level.turn_limit, 1, kLargestAmount))
      set_later(ui, "turn limit", &Level::turn_limit, static_cast<int>(*limit));
  }
  const Tip stars = form_row(
      "Stars",
      "The most actions that earn three stars, and two. Without them, the solver's suggestion is used in the editor.");
  if (toggled(ui, "has_stars", stars, level.stars.has_value())) {
    set_later(ui, "stars", &Level::stars,
              level.stars ? std::nullopt : std::optional(ui.tab().thresholds().value_or(StarThresholds{20, 30})));
  }
  if (!level.stars) return;
  ImGui::SameLine();
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  ImGui::SetNextItemWidth(width);
  if (const auto three = whole_field(ui, "three", "The most actions that earn three stars.", level.stars->three, 0,
                                     kLargestAmount, "3: %lld"))
    set_later(ui, "stars", &Level::stars, StarThresholds{*three, level.stars->two});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  if (const auto two = whole_field(ui, "two", "The most actions that earn two stars.", level.stars->two, 0,
                                   kLargestAmount, "2: %lld"))
    set_later(ui, "stars", &Level::stars, StarThresholds{level.stars->three, *two});
}

void draw_size_row(Ui& ui, const Level& level) {
  form_row("Size", "In cells.");
  command_button(ui, "level.resize", fmt::format("{} x {}  Resize...", level.size().width, level.size().height));
  ImGui::SameLine();
  command_button(ui, "level.crop", "Crop");
}

/// A field for each message before the map, and an empty one for another.
void draw_map_form(Ui& ui, const Level& level) {
  std::vector<std::string> messages;
  for (const std::string_view line : split(level.message, '\n')) {
    if (!line.empty()) messages.emplace_back(line);
  }
  messages.emplace_back();
  for (std::size_t i = 0; i < messages.size(); ++i) {
    const Tip help = form_row(i == 0 ? "Messages" : "", "Shown before the level. Empty one to remove it.");
    const std::string name = i == 0 ? "message" : fmt::format("message{}", i + 1);
    if (const auto typed = text_field(ui, name, help, messages[i], "Add a message")) {
      std::vector<std::string> changed = messages;
      changed[i] = trim(*typed);
      std::erase(changed, "");
      set_later(ui, "message", &Level::message, join(changed, "\n"));
    }
    if (text_size(messages[i]).x > ImGui::GetItemRectSize().x) faint(ui, shortened(messages[i], 300));
  }
  draw_size_row(ui, level);
  ImGui::EndTable();
  faint(ui, not_in_a_game("names, stars or limits for its levels"));
}

void draw_level_panel(Ui& ui) {
  const Level& level = ui.document().level();
  if (!begin_form(ui, "level", 76)) return;
  if (ui.document().is_in_game()) return draw_map_form(ui, level);
  if (const auto name =
          text_field(ui, "name", form_row("Name", "Shown on its tab, and to the player."), level.name, "Untitled"))
    set_later(ui, "name", &Level::name, *name);
  if (const auto message = text_field(ui, "message", form_row("Message", "Shown to the player."), level.message,
                                      "A hint for the player"))
    set_later(ui, "message", &Level::message, *message);
  if (text_size(level.message).x > ImGui::GetItemRectSize().x) faint(ui, shortened(level.message, 300));
  draw_size_row(ui, level);
  const std::shared_ptr<const Ruleset> rules = rules_for(level, ui.document().resolver());
  draw_rule(ui, "Move", "move", "What an arrow key does.", &Level::move, rules->moves());
  draw_rule(ui, "Objective", "objective", "What wins the level.", &Level::objective, rules->objectives());
  if (const auto chosen =
          choose(ui, "judge", form_row("Judge", "When a win or a loss is decided."),
                 level.judge == Judge::turn ? "turn" : "submove", {"turn", "submove"},
                 {"After the action: a slide must stop on the exit.", "At every cell: touching the exit is enough."})) {
    set_later(ui, "judge", &Level::judge, static_cast<Judge>(*chosen));
  }
  if (const auto seed =
          whole_field(ui, "seed", form_row("Seed", "Decides the wind, and which variants of the tiles are drawn."),
                      level.seed, 0, std::numeric_limits<std::uint32_t>::max()))
    set_later(ui, "seed", &Level::seed, static_cast<std::uint32_t>(*seed));
  draw_limits(ui, level);
  if (const auto turn = whole_field(
          ui, "turn", form_row("First turn", "The turn count at the start, for a level taken from a game in progress."),
          level.turn, 0, kLargestAmount))
    set_later(ui, "first turn", &Level::turn, static_cast<int>(*turn));
  if (const auto score = whole_field(ui, "score", form_row("First score", "The score at the start."), level.score,
                                     -kLargestScore, kLargestScore))
    set_later(ui, "first score", &Level::score, *score);
  ImGui::EndTable();
}

}  // namespace

Panel level_panel() {
  return {"Level", Dock::right, Scope::editing, "The level's name, rules, limits and stars.", draw_level_panel};
}

}  // namespace gridwright::editor
