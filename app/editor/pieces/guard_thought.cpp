#include "app/editor/pieces/guard_thought.hpp"

#include <algorithm>

namespace gridwright {
namespace {

using Outcome = GuardThought::Outcome;

/// Returns whether any of it was tried.
bool add_lines(const Behaviour& node, const std::string& prefix, int depth, const std::vector<TriedNode>& tried,
               GuardThought& thought) {
  const std::size_t line = thought.lines.size();
  thought.lines.push_back({prefix + node.text(), node.help(), node.kind, depth});
  bool was_tried = false;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const char* branch = i == 0 ? "then " : "else ";
    was_tried |=
        add_lines(node.children[i], node.kind == Behaviour::Kind::condition ? branch : "", depth + 1, tried, thought);
  }
  if (const auto found = std::ranges::find(tried, &node, &TriedNode::node); found != tried.end()) {
    thought.lines[line].outcome = found->succeeded ? Outcome::yes : Outcome::no;
    if (found->succeeded && node.kind == Behaviour::Kind::leaf) thought.chosen = line;
    return true;
  }
  if (was_tried) thought.lines[line].outcome = thought.chosen ? Outcome::yes : Outcome::no;
  return was_tried;
}

/// The cell that the guard's memory is measured from: where it stood when that was last written.
Cell anchor_of(const Events& earlier, Entity guard, Cell cell) {
  for (auto change = earlier.changes.rbegin(); change != earlier.changes.rend(); ++change) {
    if (change->entity != guard || change->schema == nullptr) continue;
    if (change->schema->id == component_id<GuardMemory>) break;
    if (change->schema->id == component_id<Position> && change->has_before())
      cell = from_row<Position>(earlier.journal->before(*change));
  }
  return cell;
}

std::string deed_text(const GuardPlan& plan, Facing facing, bool moved) {
  const std::string& way = schema_of<Guard>().find("facing")->choices.at(static_cast<std::size_t>(plan.facing));
  if (plan.step != Offset{}) return moved ? "steps " + way : "is kept from stepping " + way;
  return plan.facing != facing ? "turns to face " + way : "stays as it is";
}

}  // namespace

GuardThought guard_thought(const Timeline& timeline, Entity guard) {
  GuardThought thought;
  const Point cursor = timeline.cursor();
  const std::vector<SystemRun>& runs = timeline.record().runs;
  const auto ran = std::ranges::find_if(runs, [](const SystemRun& run) { return run.system.text() == kGuardSystem; });
  // A turn that was taken back has no states inside it to ask.
  if (ran != runs.end() && timeline.record().fault == nullptr) {
    const auto run = static_cast<std::size_t>(ran - runs.begin());
    Replay replay(timeline.recording(), cursor.branch, cursor.turn);
    if (const State& state = replay.wind_to(run); is_on_duty(state.world(), guard)) {
      const auto before = state.world().get<Guard>(guard);
      const Cell cell = state.world().cell_of(guard);
      std::vector<TriedNode> tried;
      const GuardPlan plan = plan_guard(state, guard, anchor_of(replay.record().events(0, run), guard, cell), &tried);
      add_lines(compiled(before.behaviour), "", 0, tried, thought);
      thought.point = replay.point_after(run);
      thought.deed = deed_text(plan, before.facing, replay.wind_to(run + 1).world().cell_of(guard) != cell);
      return thought;
    }
  }
  if (const auto* idle = timeline.state().world().try_get<Guard>(guard))
    add_lines(compiled(idle->behaviour), "", 0, {}, thought);
  return thought;
}

}  // namespace gridwright
