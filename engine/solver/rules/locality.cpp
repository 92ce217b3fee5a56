#include "engine/solver/rules/locality.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

using language::Need;

class LocalityFinder {
 public:
  LocalityFinder(const Survey& survey, Relaxation& relaxation) : survey_(&survey), relaxation_(&relaxation) {}

  bool run() && {
    const Deeds& deeds = survey_->deeds;
    for (std::size_t first = 0, end = 0; first < deeds.stretches.size(); first = end) {
      while (end < deeds.stretches.size() && deeds.stretches[end].variant == deeds.stretches[first].variant) ++end;
      const auto variant = std::span(deeds.stretches).subspan(first, end - first);
      if (!needs_a_piece_near(variant) && !ignores_agent(variant)) return false;
    }
    const auto is_local = [this](const language::Condition& condition) { return is_decided_on_pieces(condition); };
    if (deeds.other_players != 0 || !std::ranges::all_of(survey_->program().wins, is_local) ||
        !std::ranges::all_of(survey_->program().losses, is_local)) {
      return false;
    }
    each_cell_of(survey_->size, [&](Cell cell) {
      for (const auto& [sorts, offset] : watched_) {
        if ((survey_->census.scenery[survey_->size.number(cell)] & sorts) != 0)
          relaxation_->watched.push_back(cell + -offset);
      }
    });
    return true;
  }

 private:
  Sorts may(const Need& need) const { return survey_->census.may(need.selector); }
  bool is_about_agent(const Need& need) const { return (may(need) & Census::kAgent) != 0; }

  /// What a cell must have beside the agent. Live pieces are best, as they need no watching.
  Sorts piece_asked_for(std::span<const Need> needs) const {
    Sorts best = 0;
    for (const Need& need : needs) {
      if (!need.is_absent && !is_about_agent(need) && (best == 0 || (may(need) & survey_->census.fixed) == 0))
        best = may(need);
    }
    return best;
  }

  void watch(Sorts sorts, Offset offset = {}) {
    const std::pair entry(sorts & survey_->census.fixed, offset);
    if (entry.first != 0 && std::ranges::count(watched_, entry) == 0) watched_.push_back(entry);
  }

  /// Until some rule has fired, only the agent has an intent.
  bool needs_a_piece_near(std::span<const Stretch> variant) {
    for (const int reach : {0, 1}) {
      for (const Stretch& stretch : variant) {
        for (std::size_t cell = 0; cell < stretch.cells.size(); ++cell) {
          for (const Need& need : stretch.cells[cell].needs) {
            if (need.is_absent || (!is_action(need.intent) && may(need) != Census::kAgent)) continue;
            if (!is_about_agent(need) || needs_a_piece_within(reach, stretch, cell, need.intent)) return true;
          }
        }
      }
    }
    return false;
  }

  /// Within 0 is on either cell of the agent's step.
  bool needs_a_piece_within(int reach, const Stretch& stretch, std::size_t agent, language::Intent intent) {
    for (std::size_t cell = 0; cell < stretch.cells.size(); ++cell) {
      const Offset offset = stretch.offset(agent, cell);
      const bool is_ahead =
          survey_->has_single_steps && is_heading(intent) && offset == kDirections[static_cast<std::size_t>(intent)];
      const Sorts sorts = piece_asked_for(stretch.cells[cell].needs);
      if (sorts == 0 || (!is_ahead && std::abs(offset.x) + std::abs(offset.y) > reach)) continue;
      watch(sorts, is_ahead ? Offset{} : offset);
      relaxation_->rules_reach_beside |= reach > 0 && (sorts & survey_->census.live) != 0;
      return true;
    }
    return false;
  }

  /// Then it does on a walk what it does while the agent waits. It must need a live piece, since walks are learnt
  /// without those, and give no intent, since the agent could be in the way, or another rule answer to it.
  bool ignores_agent(std::span<const Stretch> variant) {
    bool needs_live_piece = false;
    for (const Stretch& stretch : variant) {
      for (const language::CellPattern& cell : stretch.cells) {
        const Sorts sorts = piece_asked_for(cell.needs);
        needs_live_piece |= sorts != 0 && (sorts & survey_->census.fixed) == 0;
        if (std::ranges::none_of(cell.needs, [&](const Need& need) { return is_about_agent(need); })) continue;
        if (sorts == 0) return false;
        watch(sorts);
      }
    }
    return needs_live_piece && std::ranges::none_of(survey_->deeds.all, [&](const Deed& deed) {
             const bool may_hit_agent = deed.kind == Deed::Kind::removes && (deed.sorts & Census::kAgent) != 0;
             const bool gives_intent =
                 deed.kind == Deed::Kind::drives || (deed.put != nullptr && is_action(deed.put->intent));
             return survey_->deeds.stretch_of(deed).variant == variant[0].variant && (gives_intent || may_hit_agent);
           });
  }

  /// Whether it is the same wherever the agent is among the cells with nothing of note.
  bool is_decided_on_pieces(const language::Condition& condition) {
    const auto is_agents = [this](const Need& need) { return is_about_agent(need); };
    if (std::ranges::none_of(condition.subject, is_agents) && std::ranges::none_of(condition.ground, is_agents))
      return true;
    for (const std::vector<Need>* needs : {&condition.subject, &condition.ground}) {
      for (const Need& need : *needs) {
        watch(may(need));
        if (need.braces >= 0 && reads_position()) return false;
      }
    }
    return true;
  }

  bool reads_position() const {
    return std::ranges::count(survey_->program().fields, &schema_of<Position>(), &language::FieldAccess::schema) > 0;
  }

  const Survey* survey_;
  Relaxation* relaxation_;
  std::vector<std::pair<Sorts, Offset>> watched_;  ///< Scenery, and where it is from the agent.
};

}  // namespace

void relax_locality(const Survey& survey, Relaxation& relaxation) {
  relaxation.has_local_rules = LocalityFinder(survey, relaxation).run();
}

}  // namespace gridwright
