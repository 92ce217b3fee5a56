#include "engine/debug/breakpoints.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/debug/filter.hpp"
#include "engine/debug/replay.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/trace.hpp"
#include "engine/language/program.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

/// Turns replay only forwards, so a backward search reads them in blocks of this many.
constexpr int kBlockTurns = 1024;

/// A breakpoint with its names looked up.
struct ResolvedBreakpoint {
  const Breakpoint* breakpoint = nullptr;
  std::size_t index = 0;
  FieldPath path{};
  Filter condition{};
};

Result<ResolvedBreakpoint> prepare(const Recording& recording, const Breakpoint& breakpoint, std::size_t index) {
  ResolvedBreakpoint resolved{&breakpoint, index};
  if (breakpoint.kind == Breakpoint::Kind::field_changes) {
    const Result<FieldPath> path =
        find_path(recording.components(), breakpoint.probe.component, breakpoint.probe.field);
    if (!path) return path.error();
    resolved.path = *path;
  } else if (breakpoint.kind == Breakpoint::Kind::condition) {
    if (breakpoint.text.find_first_not_of(' ') == std::string::npos) return Error{"", "", "the condition is empty"};
    const Result<Filter> filter = Filter::parse(breakpoint.text, recording.components());
    if (!filter) return filter.error();
    resolved.condition = *filter;
  } else if (breakpoint.kind == Breakpoint::Kind::system_writes) {
    if (const Result<Done> known = check_system(recording, breakpoint.text); !known) return known.error();
  } else if (breakpoint.kind == Breakpoint::Kind::enters_cell &&
             !recording.start().world().size().contains(breakpoint.cell)) {
    return Error{"", "", "the cell is off the board"};
  } else if (breakpoint.kind == Breakpoint::Kind::rule_fires) {
    const auto& program = recording.start().setup().program;
    if (!program || program->rule_at(breakpoint.line) == nullptr)
      return Error{"", "", fmt::format("there is no rule on line {}", breakpoint.line)};
  }
  return resolved;
}

bool is_hit(const ResolvedBreakpoint& resolved, const Journal& journal, const Change& change) {
  const Breakpoint& breakpoint = *resolved.breakpoint;
  const Entity wanted = breakpoint.probe.entity;
  const bool is_wanted = !wanted || change.entity == wanted;
  const bool is_position = change.schema != nullptr && change.schema->id == component_id<Position>;
  const auto ends_in = [&](Mark mark) { return has_mark(marks_of({&journal, {&change, 1}, {}}), mark); };
  switch (breakpoint.kind) {
    case Breakpoint::Kind::field_changes: return alters(journal, change, wanted, resolved.path);
    case Breakpoint::Kind::enters_cell:
      return is_wanted && is_position && change.has_after() &&
             Cell(from_row<Position>(journal.after(change))) == breakpoint.cell;
    case Breakpoint::Kind::made: return is_wanted && change.kind == Change::Kind::created;
    case Breakpoint::Kind::removed:
      return is_wanted &&
             (change.kind == Change::Kind::destroyed || (is_position && change.kind == Change::Kind::removed));
    case Breakpoint::Kind::system_writes: return is_wanted && change.system.text() == breakpoint.text;
    case Breakpoint::Kind::win: return ends_in(Mark::win);
    case Breakpoint::Kind::loss: return ends_in(Mark::loss);
    case Breakpoint::Kind::condition:
    case Breakpoint::Kind::rule_fires: break;
  }
  return false;
}

/// An entity of which the run makes the condition true. Only one that it wrote to, or gave or took from, can be.
Entity newly_matching(const ResolvedBreakpoint& resolved, Replay& replay, std::size_t run) {
  const Events events = replay.record().events(run);
  const auto matches_after = [&](std::size_t systems, Entity entity) {
    const State& state = replay.wind_to(systems);
    return state.world().alive(entity) && resolved.condition.matches(state, entity);
  };
  const Entity wanted = resolved.breakpoint->probe.entity;
  std::vector<Entity> matching;
  for (const Change& change : events.changes) {
    const std::array<Entity, 2> holders = holders_in(*events.journal, change);
    for (const Entity entity : {change.entity, holders[0], holders[1]}) {
      if (entity && (!wanted || entity == wanted) && matches_after(run + 1, entity)) matching.push_back(entity);
    }
  }
  const auto found = std::ranges::find_if(matching, [&](Entity entity) { return !matches_after(run, entity); });
  return found != matching.end() ? *found : Entity{};
}

std::optional<Hit> hit_in_run(const std::vector<ResolvedBreakpoint>& all_resolved, Replay& replay, std::size_t run) {
  const Events events = replay.record().events(run);
  const int line = replay.record().runs[run].line;
  if (events.changes.empty() && line == 0) return std::nullopt;
  for (const ResolvedBreakpoint& resolved : all_resolved) {
    if (resolved.breakpoint->kind == Breakpoint::Kind::rule_fires) {
      if (resolved.breakpoint->line == line) return Hit{resolved.index, replay.point_after(run), {}};
      continue;
    }
    Entity entity;
    if (resolved.breakpoint->kind == Breakpoint::Kind::condition) {
      entity = newly_matching(resolved, replay, run);
    } else {
      const auto change = std::ranges::find_if(
          events.changes, [&](const Change& each) { return is_hit(resolved, *events.journal, each); });
      if (change != events.changes.end()) entity = change->entity;
    }
    if (entity) return Hit{resolved.index, replay.point_after(run), entity};
  }
  return std::nullopt;
}

/// The hit nearest to `from`, on the heading's side of it, from the replay's turn to `last_turn`.
std::optional<Hit> search(const std::vector<ResolvedBreakpoint>& all_resolved, Replay& replay, int last_turn,
                          Point from, Heading heading) {
  std::optional<Hit> nearest;
  do {
    for (std::size_t run = 0; run < replay.record().runs.size(); ++run) {
      const Point point = replay.point_after(run);
      if (heading == Heading::forwards ? !is_earlier(from, point) : !is_earlier(point, from)) continue;
      if (const std::optional<Hit> hit = hit_in_run(all_resolved, replay, run)) nearest = hit;
      if (nearest && heading == Heading::forwards) return nearest;
    }
  } while (replay.turn() < last_turn && replay.next());
  return nearest;
}

}  // namespace

std::string breakpoint_text(const State& state, const Breakpoint& breakpoint) {
  const Probe& probe = breakpoint.probe;
  const std::string who = probe.entity ? entity_label(state, probe.entity) : "any entity";
  switch (breakpoint.kind) {
    case Breakpoint::Kind::field_changes:
      return fmt::format("{}{}{} of {} changes", probe.component, probe.field.empty() ? "" : ".", probe.field, who);
    case Breakpoint::Kind::condition: return fmt::format("{} becomes true of {}", breakpoint.text, who);
    case Breakpoint::Kind::enters_cell:
      return fmt::format("{} enters ({}, {})", who, breakpoint.cell.x, breakpoint.cell.y);
    case Breakpoint::Kind::made: return who + " is made";
    case Breakpoint::Kind::removed: return who + " is removed";
    case Breakpoint::Kind::system_writes: return fmt::format("{} writes to {}", breakpoint.text, who);
    case Breakpoint::Kind::win: return "the game is won";
    case Breakpoint::Kind::loss: return "the game is lost";
    case Breakpoint::Kind::rule_fires: {
      const std::string source = line_source(state, breakpoint.line);
      return fmt::format("line {} fires{}{}", breakpoint.line, source.empty() ? "" : ": ", source);
    }
  }
  return "";
}

std::optional<Error> check_breakpoint(const Recording& recording, const Breakpoint& breakpoint) {
  const Result<ResolvedBreakpoint> resolved = prepare(recording, breakpoint, 0);
  return resolved ? std::nullopt : std::optional(resolved.error());
}

std::optional<Hit> next_hit(const Recording& recording, std::span<const Breakpoint> breakpoints, Point from,
                            Heading heading, std::optional<int> limit_turn) {
  std::vector<ResolvedBreakpoint> all_resolved;
  for (std::size_t index = 0; index < breakpoints.size(); ++index) {
    if (!breakpoints[index].enabled) continue;
    if (Result<ResolvedBreakpoint> resolved = prepare(recording, breakpoints[index], index))
      all_resolved.push_back(*std::move(resolved));
  }
  if (all_resolved.empty()) return std::nullopt;
  from = recording.clamped(from);
  Replay replay(recording, from.branch, from.turn);
  if (heading == Heading::forwards) {
    return search(all_resolved, replay, limit_turn.value_or(recording.branch(from.branch).last_turn()), from, heading);
  }
  const int earliest = std::max(0, limit_turn.value_or(0));
  for (int last = from.turn; last >= earliest; last -= kBlockTurns) {
    replay.seek(std::max(earliest, last - kBlockTurns + 1));
    if (const std::optional<Hit> hit = search(all_resolved, replay, last, from, heading)) return hit;
  }
  return std::nullopt;
}

}  // namespace gridwright
