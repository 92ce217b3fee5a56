#include "app/editor/model/document.hpp"

#include <algorithm>
#include <atomic>

#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/sharing.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright::editor {
namespace {

/// Previews resolve stacks that never reach the level, so the resolver's memory is let go now and then.
constexpr std::size_t kMostRememberedStacks = 100'000;

bool links_to(const Piece& piece, const std::set<std::string>& ids) {
  return std::ranges::any_of(piece.links, [&](const Piece::Link& link) { return ids.contains(link.target); }) ||
         std::ranges::any_of(piece.held, [&](const Piece::Holding& holding) { return links_to(holding.piece, ids); });
}

void note_dangling(const Piece& piece, const LevelIndex& index, std::set<std::string>& targets) {
  for (const Piece::Link& link : piece.links) {
    if (!index.has_id(link.target)) targets.insert(link.target);
  }
  for (const Piece::Holding& holding : piece.held) note_dangling(holding.piece, index, targets);
}

/// The ids that entities or prefabs link to and no entity has.
std::set<std::string> dangling_targets(const Level& level, const Resolver& resolver, const LevelIndex& index) {
  std::set<std::string> targets;
  for (const LevelIndex::Entry& entry : index.entries()) note_dangling(*entry.piece, index, targets);
  for (const Prefab& prefab : level.prefabs) {
    if (const Piece* piece = resolver.prefab(prefab.name)) note_dangling(*piece, index, targets);
  }
  return targets;
}

/// Saving keeps the whole legend, so an entry with a misspelt prefab has to go with the last piece that it drew.
void drop_mended_legend(const Level& before, Level& level, const Resolver& resolver) {
  const auto is_unknown = [&](const std::string& name) { return resolver.prefab(name) == nullptr; };
  const auto has_unknown = [&](const LegendEntry& entry) { return std::ranges::any_of(entry.prefabs, is_unknown); };
  if (std::ranges::none_of(level.legend, has_unknown)) return;
  std::set<std::string_view> gone;
  before.board.each_stack([&](Cell cell, const Stack& stack) {
    if (stack.identity() == level.board.at(cell).identity()) return;
    for (const EntitySpec& spec : stack) {
      if (is_unknown(spec.prefab)) gone.insert(spec.prefab);
    }
  });
  if (gone.empty()) return;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    for (const EntitySpec& spec : stack) gone.erase(spec.prefab);
  });
  std::erase_if(level.legend, [&](const LegendEntry& entry) {
    return std::ranges::any_of(entry.prefabs, [&](const std::string& name) { return gone.contains(name); });
  });
}

}  // namespace

std::uint64_t unique_number() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

Document::Document(Level level, const Catalog& catalog) : catalog_(&catalog) {
  follow(level);
  history_.push_back({"Open", std::move(level), nullptr, unique_number()});
  compile_rules();
  select({});
  history_.back().selection = selection_;
}

void Document::follow(const Level& level) {
  if (!resolver_ || !resolver_->fits(level)) {
    index_.clear();
    fingerprinter_.clear();
    working_program_.reset();
    resolver_ = std::make_shared<const Resolver>(level, *catalog_);
    resolver_revision_ = unique_number();
  }
  index_.update(level.board, *resolver_);
}

void Document::compile_rules() {
  const Step& step = history_[current_];
  if (step.working_rules && (!working_program_ || working_program_->lines != *step.working_rules))
    working_program_ = resolver_->program(*step.working_rules);
  program_ = resolver_->program(step.level.rules);
  if (!step.working_rules || working_program_->has_errors) working_program_ = program_;
}

bool Document::has_rule_errors() const { return program_->has_errors; }

const std::vector<std::string>& Document::working_rules() const {
  return working_program_ == program_ ? level().rules : *history_[current_].working_rules;
}

Level Document::playable(Level edited) const {
  if (working_program_ != program_) edited.rules = working_rules();
  return edited;
}

bool Document::rules_name_player() const { return !working_program_->player.empty(); }

bool Document::edit(const std::string& label, const std::function<void(Draft&)>& change, std::uint64_t gesture) {
  follow_project();
  Draft draft{level(), selection()};
  change(draft);
  if (const Refusal refusal = is_in_game() ? settle_map(*this, draft.level) : Refusal()) {
    notify(*refusal);
    return false;
  }
  if (is_in_game() && draft.level.rules != level().rules)
    return edit_game_text(label, std::move(draft.level.rules), gesture);
  settle_membership(level(), draft);
  if (draft.level == level()) {
    if (draft.selection != selection()) select(std::move(draft.selection));
    return false;
  }

  const Result<std::uint64_t> shared = edit_shared_part(label, draft.level, gesture);
  if (!shared) {
    notify(shared.error().message);
    return false;
  }
  if (*shared != 0 && own_part(draft.level) == own_part(level())) {
    history_.resize(current_ + 1);
    if (gesture != gesture_) gesture_ = 0;
    follow_project();
    select(std::move(draft.selection));
    return true;
  }

  const bool stores_claim = draft.level.minimum != level().minimum || draft.level.solution != level().solution;
  const std::shared_ptr<const Claim> claim = stores_claim ? nullptr : current_claim();
  // Links that came broken in the file are the designer's to mend.
  const std::set<std::string> broken_before = dangling_targets(level(), *resolver_, index_);
  follow(draft.level);
  std::set<std::string> gone = dangling_targets(draft.level, *resolver_, index_);
  std::erase_if(gone, [&](const std::string& id) { return broken_before.contains(id); });
  if (!gone.empty()) unset_links_to(gone, draft.level);
  drop_mended_legend(level(), draft.level, *resolver_);

  if (claim) apply_claim(*claim, draft.level);

  record(label, std::move(draft), gesture);
  history_.back().claim = claim;
  if (*shared != 0) history_.back().serial = *shared;
  return true;
}

std::shared_ptr<const Document::Claim> Document::current_claim() {
  std::shared_ptr<const Claim>& claim = history_[current_].claim;
  if (!claim && (level().minimum || level().solution)) {
    claim = std::make_shared<const Claim>(
        Claim{level().minimum, level().solution, fingerprinter_.take(level(), *resolver_, index_)});
  }
  return claim;
}

void Document::apply_claim(const Claim& claim, Level& edited) {
  const bool stands = !resolver_->program(edited.rules)->has_errors &&
                      fingerprinter_.take(edited, *resolver_, index_) == claim.fingerprint;
  // A solution with no minimum may be a designer's own, which no search would bring back.
  const Result<State> start = !stands && !claim.minimum ? to_state(edited, *catalog_) : Error{};
  const bool wins = stands || (start && wins_with(*start, *claim.solution));
  if (!wins && (edited.minimum || edited.solution)) {
    notices_.emplace_back(claim.minimum ? "The stored minimum and solution were dropped, as they may no longer hold."
                                        : "The stored solution was dropped, as it no longer wins.");
  }
  edited.minimum = stands ? claim.minimum : std::nullopt;
  edited.solution = wins ? claim.solution : std::nullopt;
}

void Document::discard_step() {
  if (!can_undo()) return;
  const bool is_shared = shared_step(false) != nullptr;
  if (!travel(false)) return;
  if (is_shared) project_->forget_redo();
  history_.resize(current_ + 1);
}

void Document::replace(const std::string& label, Level level) {
  follow_project();
  if (level == this->level() && own_part(level).prefabs == own_part(this->level()).prefabs) return;
  follow(level);
  record(label, {std::move(level), {}}, 0);
}

void Document::record(const std::string& label, Draft draft, std::uint64_t gesture) {
  std::shared_ptr<const std::vector<std::string>> working;
  if (resolver_->program(draft.level.rules)->has_errors) {
    working = program_->has_errors ? history_[current_].working_rules
                                   : std::make_shared<const std::vector<std::string>>(level().rules);
  }
  if (gesture == 0 || gesture != gesture_) history_[current_++].selection = selection_;
  history_.resize(current_);
  history_.push_back({label, std::move(draft.level), nullptr, unique_number(), nullptr, std::move(working)});
  if (project_) history_.back().passages = project_->passages().size();
  compile_rules();
  gesture_ = gesture;
  select(std::move(draft.selection));
  history_.back().selection = selection_;
  if (resolver_->stacks_remembered() > kMostRememberedStacks) resolver_->forget_stacks();
}

void Document::unset_links_to(const std::set<std::string>& ids, Level& level) {
  int count = 0;
  const SpecEdit unset = [&](EntitySpec& spec) {
    edit_links(spec, *resolver_, [&](const Field& /*field*/, std::string& target) {
      if (!ids.contains(target)) return;
      target.clear();
      ++count;
    });
  };
  // Prefabs go first, so that their instances need no override.
  for (Prefab& prefab : level.prefabs) {
    if (!is_shared_prefab(level, prefab.name)) edit_nested(prefab.spec, unset);
  }
  follow(level);

  for (const auto& [spot, piece] : index_.entries()) {
    if (links_to(*piece, ids)) edit_spec(level, spot, [&](EntitySpec& spec) { edit_nested(spec, unset); });
  }
  if (count == 0) return;
  follow(level);
  notices_.push_back("Unset " + counted(count, "link") + " to what was removed.");
}

void Document::show_step() {
  Step& step = history_[current_];
  const auto working = working_program_;
  const bool has_changed = catch_up(step);
  follow(step.level);
  if (has_changed) {
    const bool has_errors = resolver_->program(step.level.rules)->has_errors;
    step.working_rules = has_errors ? std::make_shared<const std::vector<std::string>>(working->lines) : nullptr;
  }
  compile_rules();
}

void Document::go_to_step(std::size_t step) {
  current_ = std::min(step, history_.size() - 1);
  gesture_ = 0;
  show_step();
  selection_ = history_[current_].selection;
  selection_revision_ = unique_number();
}

bool Document::is_selected(Spot spot) const { return std::binary_search(selection_->begin(), selection_->end(), spot); }

void Document::select(Selection spots) {
  std::erase_if(spots, [this](Spot spot) { return spot.index >= level().board.at(spot.cell).size(); });
  if (!std::is_sorted(spots.begin(), spots.end())) std::sort(spots.begin(), spots.end());
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  selection_ = std::make_shared<const Selection>(std::move(spots));
  selection_revision_ = unique_number();
}

}  // namespace gridwright::editor
