#include "engine/solver/slots/abstract_matcher.hpp"

namespace gridwright::slots {

AbstractMatcher::AbstractMatcher(const Abstraction& abstraction, SideEffects& effects, Effort& effort)
    : abstraction_(&abstraction),
      model_(abstraction.model),
      effects_(&effects),
      effort_(&effort),
      remedies_(effects.remedied.empty() ? std::vector<Remedy>() : remedies_of(*model_)),
      brackets_(model_->brackets.size()),
      variants_(model_->variants.size()) {
  for (std::uint32_t number = 0; number < variants_.size(); ++number) {
    if (abstraction.ranges->may_match(number)) plan_variant(number);
  }
}

void AbstractMatcher::plan_bracket(std::uint32_t number) {
  const RuleModel::Bracket& bracket = model_->brackets[number];
  BracketPlan& plan = brackets_[number];
  for (const RuleModel::Test& test : bracket.tests) {
    plan.layers |= bit(test.layer);
    if (is_anchor(test) && (plan.anchor == nullptr || test.intent != kAnyIntent)) plan.anchor = &test;
  }
  for (const RuleModel::Write& write : bracket.writes) {
    plan.layers |= bit(write.before.layer);
    plan.makes_tracked |= write.code && has_bit(abstraction_->tracked[write.before.layer], *write.code);
  }
  if (plan.anchor != nullptr || plan.makes_tracked) return;
  const std::vector<std::uint32_t>& cells = abstraction_->ranges->sites(number).cells;
  effort_->spend(cells.size());
  for (std::size_t first = 0; first < cells.size(); first += bracket.length) {
    const auto slot_of = [&](const RuleModel::Test& test) {
      return model_->slot(cells[first + test.place], test.layer);
    };
    const auto may_pass = [&](const RuleModel::Test& test) {
      return (abstraction_->unknown(slot_of(test), test.intent) & test.codes) != 0;
    };
    if (!std::ranges::all_of(bracket.tests, may_pass)) continue;
    if (!plan.elsewhere) plan.elsewhere.emplace(effects_->remedied.size());
    for (const RuleModel::Write& write : bracket.writes)
      note_write(write, slot_of(write.before), abstraction_->ranges->codes(slot_of(write.before)), *plan.elsewhere);
  }
}

bool AbstractMatcher::may_matter(const RuleModel::Write& write) const {
  const std::uint32_t layer = write.before.layer;
  const Codes seen = write.before.codes | (write.code ? bit(*write.code) : 0);
  return write.intent != kAnyIntent || (seen & (abstraction_->tracked[layer] | abstraction_->followed[layer])) != 0 ||
         std::ranges::count(remedies_, layer, &Remedy::layer) > 0;
}

void AbstractMatcher::plan_variant(std::uint32_t number) {
  const RuleModel::Variant& variant = model_->variants[number];
  VariantPlan& plan = variants_[number];
  plan.matters = variant.commands.win || variant.commands.cancel || variant.commands.restart;
  bool writes_unseen = false;
  bool always_shows = false;
  for (const std::uint32_t bracket : variant.brackets) {
    plan_bracket(bracket);
    for (const RuleModel::Test& test : model_->brackets[bracket].tests)
      plan.intents |= test.intent != kAnyIntent ? bit(test.intent) : 0;
    if (const RuleModel::Test* anchor = brackets_[bracket].anchor; anchor != nullptr && plan.kinds == ~Word{0}) {
      plan.kinds = 0;
      each_bit(anchor->codes, [&](Code code) { plan.kinds |= kind_bit(anchor->layer, code); });
    }
    for (const RuleModel::Write& write : model_->brackets[bracket].writes) {
      plan.matters |= may_matter(write);
      const bool must_differ = (write.code && !has_bit(write.before.codes, *write.code)) ||
                               (write.intent != kAnyIntent && write.before.intent != kAnyIntent);
      writes_unseen |= !is_anchor(write.before);
      always_shows |= is_anchor(write.before) && must_differ;
    }
  }
  plan.may_pass_unseen = variant.may_overlap || (writes_unseen && !always_shows);
}

void AbstractMatcher::note_heading(std::uint32_t slot, std::uint32_t side, std::vector<Word>& remedied) const {
  const std::uint32_t to = model_->beside(slot, side);
  if (to == kOffBoard) return;
  for (const Remedy& remedy : remedies_) {
    if (remedy.layer != model_->layer_of(slot)) continue;
    const Codes movers = abstraction_->ranges->codes(slot, side) & ~kEmpty;
    const bool by_arriving = has_bit(remedy.codes, 0);
    const std::uint32_t place = remedy.goal * model_->cells + model_->cell_of(by_arriving ? to : slot);
    if ((movers & (by_arriving ? ~remedy.codes : remedy.codes)) != 0) remedied[place / 64] |= bit(place % 64);
  }
}

void AbstractMatcher::note_write(const RuleModel::Write& write, std::uint32_t slot, Codes before,
                                 std::vector<Word>& remedied) const {
  if (write.intent < kHeadings) note_heading(slot, write.intent, remedied);
  for (const Remedy& remedy : remedies_) {
    const Codes faulty = before & write.before.codes & remedy.codes;
    const std::uint32_t place = remedy.goal * model_->cells + model_->cell_of(slot);
    if (remedy.layer == write.before.layer && faulty != 0 && (write.codes_after(faulty) & ~remedy.codes) != 0)
      remedied[place / 64] |= bit(place % 64);
  }
}

void AbstractMatcher::stir(std::uint32_t layer, std::uint32_t intent) {
  if (intent == kStill || intent == kAnyIntent || has_bit(effects_->stirred[layer], intent)) return;
  effects_->stirred[layer] |= static_cast<std::uint8_t>(bit(intent));
  ++effects_->stirs;
}

void AbstractMatcher::give_to_unknown_players(std::uint32_t input) {
  for (std::uint32_t layer = 0; layer < model_->layers; ++layer) {
    if ((model_->players[layer] & ~abstraction_->tracked[layer]) == 0) continue;
    stir(layer, input);
    if (input >= kHeadings || remedies_.empty()) continue;
    effort_->spend(model_->cells);
    for (std::uint32_t cell = 0; cell < model_->cells; ++cell)
      note_heading(model_->slot(cell, layer), input, effects_->remedied);
  }
}

Word AbstractMatcher::intents_of(std::uint32_t slot, Codes codes) const {
  Word intents = bit(kStill);
  each_bit(effects_->stirred[model_->layer_of(slot)], [&](std::uint32_t intent) {
    intents |= (abstraction_->ranges->codes(slot, intent) & codes) != 0 ? bit(intent) : 0;
  });
  return intents;
}

void AbstractMatcher::look_at(const AbstractState& state) {
  state_ = state;
  kinds_ = bit(63);
  intents_ = bit(kStill);
  for (const Piece piece : state.pieces()) {
    kinds_ |= kind_bit(model_->layer_of(piece.slot()), piece.code());
    intents_ |= bit(piece.intent());
  }
  if (effects_->stirs == 0) return;
  for (const std::uint8_t stirred : effects_->stirred) intents_ |= stirred;
}

Truth AbstractMatcher::truth_at(const RuleModel::Bracket& bracket, const std::uint32_t* cells) const {
  Truth truth = Truth::yes;
  for (const RuleModel::Test& test : bracket.tests) {
    const std::uint32_t slot = model_->slot(cells[test.place], test.layer);
    if (const Piece* piece = state_.at(slot)) {
      if (!has_bit(test.codes, piece->code()) || (test.intent != kAnyIntent && test.intent != piece->intent()))
        return Truth::no;
      continue;
    }
    truth = std::min(truth, truth_of(abstraction_->unknown(slot, test.intent), test.codes));
    if (test.intent != kAnyIntent) {
      const Word intents = intents_of(slot, kAllCodes);
      truth = std::min(truth, truth_of(intents, bit(test.intent)));
    }
    if (truth == Truth::no) break;
  }
  return truth;
}

void AbstractMatcher::list_sites(std::uint32_t number, std::vector<Site>& sites) {
  const RuleModel::Bracket& bracket = model_->brackets[number];
  const BracketPlan& plan = brackets_[number];
  const SlotRanges::Sites& all = abstraction_->ranges->sites(number);
  const auto consider = [&](std::size_t first) {
    effort_->spend(bracket.length);
    if (const Truth truth = truth_at(bracket, &all.cells[first]); truth != Truth::no)
      sites.push_back({&all.cells[first], truth});
  };
  sites.clear();
  if (plan.anchor == nullptr && plan.makes_tracked) {
    for (std::size_t first = 0; first < all.cells.size(); first += bracket.length) consider(first);
    return;
  }
  for (const Piece piece : state_.pieces()) {
    const std::uint32_t layer = model_->layer_of(piece.slot());
    const std::uint32_t cell = model_->cell_of(piece.slot());
    const RuleModel::Test* anchor = plan.anchor;
    if (anchor != nullptr ? anchor->layer != layer || !has_bit(anchor->codes, piece.code())
                          : !has_bit(plan.layers, layer))
      continue;
    for (const std::uint32_t first : all.covering(cell)) {
      if (anchor == nullptr || all.cells[first + anchor->place] == cell) consider(first);
    }
  }
  const auto is_stirred = [&](const RuleModel::Test& test) {
    return test.intent == kAnyIntent || test.intent == kStill || has_bit(effects_->stirred[test.layer], test.intent);
  };
  if (plan.elsewhere && std::ranges::all_of(bracket.tests, is_stirred)) sites.push_back({});
}

AbstractMatcher::Result AbstractMatcher::apply(std::uint32_t variant, std::vector<AbstractState>& children) {
  const RuleModel::Variant& applied = model_->variants[variant];
  effort_->spend(2);
  sites_.resize(std::max(sites_.size(), applied.brackets.size()));
  for (std::size_t i = 0; i < applied.brackets.size(); ++i) {
    list_sites(applied.brackets[i], sites_[i]);
    if (sites_[i].empty()) return {};
  }
  for (std::size_t i = 0; i < applied.brackets.size(); ++i) {
    if (sites_[i].back().cells != nullptr) continue;
    const std::vector<Word>& remedied = *brackets_[applied.brackets[i]].elsewhere;
    std::ranges::transform(effects_->remedied, remedied, effects_->remedied.begin(), std::bit_or());
    for (const RuleModel::Write& write : model_->brackets[applied.brackets[i]].writes)
      stir(write.before.layer, write.intent);
  }
  effects_->may_win |= applied.commands.win;
  result_ = {};
  children_ = &children;
  combine(applied, 0, Truth::yes);
  return result_;
}

void AbstractMatcher::combine(const RuleModel::Variant& variant, std::size_t index, Truth truth) {
  if (index == variant.brackets.size()) {
    const bool loses_followed = std::ranges::any_of(edits_, [&](const Edit& edit) {
      const Piece* piece = state_.at(edit.slot);
      return piece != nullptr && abstraction_->is_among(abstraction_->followed, *piece) &&
             !has_bit(abstraction_->followed[edit.write->before.layer], edit.write->code_after(piece->code()));
    });
    may_stay_ = false;
    rewrite(state_, 0, loses_followed && !variant.may_overlap);
    result_.matches = std::max(result_.matches, truth);
    result_.must_change |= truth == Truth::yes && !may_stay_;
    return;
  }
  const std::size_t earlier = edits_.size();
  for (const Site& site : sites_[index]) {
    if (!effort_->spend(4)) return;
    for (const RuleModel::Write& write : model_->brackets[variant.brackets[index]].writes) {
      if (site.cells != nullptr)
        edits_.push_back({&write, model_->slot(site.cells[write.before.place], write.before.layer)});
    }
    combine(variant, index + 1, std::min(truth, site.truth));
    edits_.resize(earlier);
  }
}

/// From one of the edits on. If the followed piece goes, the first piece of its kinds that is put down takes over.
void AbstractMatcher::rewrite(AbstractState state, std::size_t index, bool wants_to_follow) {
  for (; index < edits_.size() && effort_->spend(1); ++index) {
    const RuleModel::Write* write = edits_[index].write;
    const std::uint32_t slot = edits_[index].slot;
    const std::uint32_t layer = write->before.layer;
    const Piece* known = state.at(slot);
    note_write(*write, slot, known != nullptr ? bit(known->code()) : abstraction_->unknown(slot), effects_->remedied);
    const Code code = write->code_after(known != nullptr ? known->code() : 0);
    const bool was_followed = known != nullptr && abstraction_->is_among(abstraction_->followed, *known);
    const bool is_followed =
        has_bit(abstraction_->followed[layer], code) && (was_followed || std::exchange(wants_to_follow, false));
    std::uint32_t intent = write->intent;
    if (intent == kAnyIntent && known != nullptr) intent = known->intent();
    state.forget(slot);
    if (!is_followed && !has_bit(abstraction_->tracked[layer], code)) {
      stir(layer, intent);
      continue;
    }
    if (intent == kAnyIntent) intent = write->before.intent;
    each_bit(intent != kAnyIntent ? bit(intent) : intents_of(slot, write->before.codes), [&](std::uint32_t inherited) {
      AbstractState next = state;
      result_.overflows |= !next.add(Piece::of(slot, code, inherited));
      rewrite(next, index + 1, wants_to_follow);
    });
    return;
  }
  may_stay_ |= state == state_;
  if (state != state_) children_->push_back(state);
}

}  // namespace gridwright::slots
