#include "app/editor/model/rule_painter.hpp"

#include <algorithm>

#include "app/editor/model/game_sections.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

std::string first_prefab_with(const Resolver& resolver, const Schema& component) {
  for (const std::string& name : resolver.prefab_names()) {
    const Piece* piece = resolver.prefab(name);
    if (piece != nullptr && piece->find(component) != nullptr) return name;
  }
  return "";
}

std::vector<RuleBrush> rule_brushes(const Document& document, const language::Script& script) {
  const Resolver& resolver = document.resolver();
  std::vector<RuleBrush> brushes;
  std::map<std::string, std::string> pictures;  // By name, in lower case.
  std::set<std::string> groups;                 // In lower case, as each hides its name however that is written.
  std::set<std::string> taken;
  const auto add = [&](RuleBrush brush) {
    pictures.emplace(lower_case(brush.name), brush.picture);
    if (!groups.contains(lower_case(brush.name)) && taken.insert(brush.name).second)
      brushes.push_back(std::move(brush));
  };
  for (const language::Definition& group : script.definitions) groups.insert(lower_case(group.name.text));
  for (const Prefab& own : document.level().prefabs)
    add({own.name, RuleBrush::Kind::prefab, own.name, script.game ? "An object." : "One of this level's own pieces."});
  if (!script.game) {
    for (const std::string& name : resolver.prefab_names())
      add({name, RuleBrush::Kind::prefab, name, "A built-in piece."});
    for (const Schema* component : resolver.components()) {
      add({component->name, RuleBrush::Kind::component, first_prefab_with(resolver, *component),
           "Any piece with this component. " + component->help});
    }
  }
  const auto others = static_cast<std::ptrdiff_t>(brushes.size());
  for (const language::Definition& group : script.definitions) {
    std::vector<std::string> members;
    members.reserve(group.members.size());
    for (const language::Name& member : group.members) members.push_back(member.text);
    const std::string picture = members.empty() ? "" : pictures[lower_case(members.front())];
    pictures[lower_case(group.name.text)] = picture;
    // A game's one-letter names are for its maps.
    if (script.game && characters(group.name.text).size() == 1) continue;
    brushes.push_back({group.name.text, RuleBrush::Kind::group, picture,
                       "A group: " + join(members, group.is_aggregate ? " and " : " or ") + "."});
  }
  std::rotate(brushes.begin(), brushes.begin() + others, brushes.end());
  return brushes;
}

RulePainter::Review compiled_review(const language::Program& so_far, const std::string& line) {
  std::vector<std::string> lines = so_far.lines;
  const auto row = static_cast<int>(new_rule_row(so_far.script, lines));
  lines.insert(lines.begin() + row, line);
  const int number = row + 1;
  const auto program = language::compile(std::move(lines), so_far.vocabulary);
  RulePainter::Review review{line};
  for (const language::Diagnostic& found : program->diagnostics) {
    if (found.span.line != number) continue;
    if (found.is_error) return {line, found.message, false};
    if (review.complaint.empty()) review.complaint = found.message;
  }
  if (review.complaint.empty() && program->has_errors)
    review.complaint = "another line of the rules has an error, so none of them will run until it is mended";
  return review;
}

}  // namespace

RulePainter::RulePainter(const Document& document)
    : painting(first_painting(document)),
      in_hand{player_name(document)},
      program_(document.resolver().program(document.level().rules)),
      brushes_(rule_brushes(document, program_->script)) {}

const RuleBrush* RulePainter::find_brush(const std::string& name) const {
  const auto found = std::ranges::find(brushes_, name, &RuleBrush::name);
  return found == brushes_.end() ? nullptr : &*found;
}

std::vector<std::string> RulePainter::action_names() const {
  std::vector<std::string> names;
  for (const Action action : program_->actions.all()) {
    if (!is_direction(action) && program_->actions[action].is_offered) names.push_back(program_->actions.name(action));
  }
  // A rule that waits for it brings it into being.
  if (std::ranges::count(names, "action") == 0 && !program_->settings().noaction) names.emplace_back("action");
  return names;
}

void RulePainter::paint(PaintedCell& cell, std::size_t place) const {
  if (!in_hand.name.empty()) {
    if (cell.size() < RulePainting::kMostInACell && std::ranges::count(cell, in_hand.name, &PaintedPiece::name) == 0)
      cell.push_back(in_hand);
  } else if (in_hand.mark == PaintedMark::none) {
    erase(cell, place);
  } else if (place < cell.size()) {
    const PaintedPiece marked{cell[place].name, in_hand.mark, in_hand.action};
    cell[place] = cell[place] == marked ? PaintedPiece{marked.name} : marked;
  }
}

void RulePainter::erase(PaintedCell& cell, std::size_t place) {
  if (place < cell.size()) cell.erase(cell.begin() + static_cast<std::ptrdiff_t>(place));
}

void RulePainter::set_length(std::size_t cells) {
  painting.before.resize(std::clamp<std::size_t>(cells, 1, RulePainting::kMostCells));
  painting.after.resize(painting.before.size());
}

const RulePainter::Review& RulePainter::review() {
  const std::string line = painted_line(painting, program_->actions, program_->script.game != nullptr);
  if (line == review_.line) return review_;
  review_ = painting.is_idle()
                ? Review{line, "Before and After are the same. Choose a piece or an arrow, and click a cell.", false}
                : compiled_review(*program_, line);
  return review_;
}

void RulePainter::add_to(Document& document) {
  document.edit("Add a painted rule", [&](Draft& draft) {
    std::vector<std::string>& lines = draft.level.rules;
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(new_rule_row(document.program().script, lines)),
                 review().line);
  });
}

}  // namespace gridwright::editor
