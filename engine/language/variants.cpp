#include <fmt/core.h>

#include <algorithm>

#include "engine/language/expansion.hpp"

namespace gridwright::language {
namespace {

class VariantBuilder {
 public:
  VariantBuilder(Form& form, const RuleSyntax& rule, Compilation& compilation)
      : form_(&form),
        rule_(&rule),
        program_(compilation.program),
        names_(compilation.names),
        diagnostics_(compilation.diagnostics),
        variant_{offset_of(form.direction)},
        patterns_(form.cells.size()) {}

  Variant run() && {
    for (std::size_t cell = 0; cell < patterns_.size(); ++cell) {
      patterns_[cell].needs.reserve(form_->cells[cell].left.size());
      for (const Item& item : form_->cells[cell].left) patterns_[cell].needs.push_back(need_of(item));
    }
    if (!rule_->right.empty()) {
      pair_up();
      for (std::size_t cell = 0; cell < patterns_.size(); ++cell) add_rewrite(cell);
    }
    variant_.brackets.resize(rule_->left.size());
    for (std::size_t i = 0; i < rule_->left.size(); ++i) variant_.brackets[i].cells.reserve(rule_->left[i].size());
    for (std::size_t cell = 0; cell < patterns_.size(); ++cell) {
      Bracket& bracket = variant_.brackets[form_->cells[cell].bracket];
      if (form_->cells[cell].is_ellipsis) {
        bracket.gaps[bracket.gaps[0] == Bracket::kNoGap ? 0 : 1] = static_cast<int>(bracket.cells.size());
      } else {
        add_cell(bracket, std::move(patterns_[cell]));
      }
    }
    return std::move(variant_);
  }

 private:
  /// By place in the `layer` lines, and then by meaning.
  using Pool = std::map<std::pair<int, int>, Put>;
  /// An item of the left side.
  struct Source {
    std::size_t cell = 0;
    const Item* item = nullptr;
  };

  int selector_of(const Item& item) { return names_->selector_of(item.meaning, item.term->name.span); }
  bool has_variables(const Need& need) const {
    return need.braces >= 0 && program_->braces[static_cast<std::size_t>(need.braces)].has_variables;
  }

  Need need_of(const Item& item) {
    Need need{.selector = selector_of(item), .is_absent = !item.is_piece(), .braces = item.braces};
    if (item.modifier == Item::Modifier::stationary) need.intent = Intent::none;
    if (item.modifier == Item::Modifier::intent) need.intent = item.intent;
    if (has_variables(need) && !need.is_absent) need.binding = variant_.bindings++;
    return need;
  }

  int binding_of(Source source) {
    const auto place = static_cast<std::size_t>(source.item - form_->cells[source.cell].left.data());
    int& binding = patterns_[source.cell].needs[place].binding;
    if (binding < 0) binding = variant_.bindings++;
    return binding;
  }

  /// A piece that has no partner in its own cell.
  struct Stray {
    Item* item = nullptr;
    std::size_t cell = 0;
    bool is_right = false;
  };

  static void pair(Item& left, std::size_t left_cell, Item& right, std::size_t right_cell) {
    left.partner = &right;
    left.partner_cell = right_cell;
    right.partner = &left;
    right.partner_cell = left_cell;
  }

  static bool is_kept(const Item& item, std::size_t cell) {
    return item.partner != nullptr && item.partner_cell == cell;
  }

  void pair_up() {
    std::vector<Stray> strays;
    for (std::size_t cell = 0; cell < patterns_.size(); ++cell) {
      FormCell& both = form_->cells[cell];
      for (Item& right : both.right) {
        if (!right.is_piece()) continue;
        const auto partner = std::ranges::find_if(both.left, [&](const Item& left) {
          return left.is_piece() && left.meaning == right.meaning && left.partner == nullptr;
        });
        partner != both.left.end() ? pair(*partner, cell, right, cell) : strays.push_back({&right, cell, true});
      }
      for (Item& left : both.left) {
        if (left.is_piece() && left.partner == nullptr) strays.push_back({&left, cell});
      }
    }
    // One that leaves is carried, if exactly one of its name leaves and exactly one arrives.
    std::ranges::sort(strays, {}, [](const Stray& each) { return std::pair(each.item->meaning, each.is_right); });
    for (std::size_t first = 0, end = 0; first < strays.size(); first = end) {
      const Stray& from = strays[first];
      while (end < strays.size() && strays[end].item->meaning == from.item->meaning) ++end;
      if (const Stray& to = strays[end - 1]; end == first + 2 && !from.is_right && to.is_right)
        pair(*from.item, from.cell, *to.item, to.cell);
    }
  }

  /// The prefab that makes it. If `is_needed`, having none is an error.
  int kind_to_make(int meaning, const Item& item, bool is_needed) {
    const Meaning& wanted = (*names_)[meaning];
    std::string complaint;
    if (wanted.is_group) {
      if (!is_needed) return -1;
      complaint = fmt::format(
          "{0} is a group, so the left side must say which: put {0} there once, or write random {0}", wanted.name);
    } else if (wanted.kind < 0) {
      complaint =
          wanted.name + " is a component and no prefab, so a rule can move or remove a piece by it but not make one";
    } else {
      complaint = program_->vocabulary.kinds[static_cast<std::size_t>(wanted.kind)].why_not_made;
    }
    if (complaint.empty()) return wanted.kind;
    if (is_needed) diagnostics_->error(item.term->name.span, complaint);
    return -1;
  }

  bool is_on_layer(const Item& item, int layer) const { return names_->has_member_on(item.meaning, layer); }

  /// PuzzleScript's table. A piece with no layer is in a slot of its own.
  void choose_intent(Put& put, const Item& item, const FormCell& cell, const Item* kept) const {
    if (item.modifier == Item::Modifier::randomdir) put.intent = Intent::random;
    if (rule_->is_late) return;
    if (item.modifier == Item::Modifier::intent) put.intent = item.intent;
    const auto shares_slot = [&](const Item& left) { return &left == kept || is_on_layer(left, put.layer); };
    const bool is_bare = item.modifier == Item::Modifier::none;
    if (item.modifier == Item::Modifier::stationary || (is_bare && std::ranges::none_of(cell.left, shares_slot)))
      put.intent = Intent::none;
    put.marks = rule_->is_rigid && put.intent != Intent::unstated;
    const auto had_intent = [&](const Item& left) {
      return shares_slot(left) && left.modifier == Item::Modifier::intent;
    };
    if (is_bare && std::ranges::any_of(cell.left, had_intent)) put.intent = Intent::none;
  }

  void add_to_pool(const Item& item, Pool& pool) {
    for (const int member : (*names_)[item.meaning].members) {
      const Put put{.selector = names_->selector_of(member, item.term->name.span),
                    .kind = kind_to_make(member, item, true),
                    .layer = names_->layer_of(member),
                    .intent = rule_->is_late ? Intent::unstated : Intent::none,
                    .braces = item.braces};
      pool.try_emplace({(*names_)[member].rank, member}, put);
    }
  }

  void add_put(std::size_t cell, const Item& item, bool is_alone) {
    const bool is_made = item.partner == nullptr;
    const Item* kept = is_kept(item, cell) ? item.partner : nullptr;
    Put put{.selector = selector_of(item), .layer = names_->layer_of(item.meaning), .braces = item.braces};
    // Where brackets overlap, a slot that one has emptied is filled again by the next.
    const bool may_overlap = rule_->left.size() > 1;
    const bool may_be_banned = std::ranges::count(form_->cells[cell].right, Item::Modifier::no, &Item::modifier) > 0;
    if (is_made || ((may_overlap || may_be_banned) && put.layer >= 0))
      put.kind = kind_to_make(item.meaning, item, is_made);
    choose_intent(put, item, form_->cells[cell], kept);
    if (kept != nullptr && is_alone && put.braces < 0 && !put.marks) {
      const bool is_untouched = put.intent == Intent::unstated;
      const bool is_restated = kept->modifier == Item::Modifier::intent && kept->intent == put.intent;
      if (may_overlap ? is_untouched && put.layer < 0 : is_untouched || is_restated) return;
    }
    if (!is_made) (kept != nullptr ? put.kept : put.carried) = binding_of({item.partner_cell, item.partner});
    patterns_[cell].puts.push_back(put);
  }

  void check_overlap(const FormCell& cell, const Item& item) {
    const int layer = names_->layer_of(item.meaning);
    for (const Item* other = cell.right.data(); other != &item && layer >= 0 && !item.was_split; ++other) {
      if (!other->is_piece() || other->was_split || names_->layer_of(other->meaning) != layer) continue;
      if (other->partner != nullptr && item.partner != nullptr) continue;
      const std::string message = fmt::format("{} and {} are on one layer, so they cannot share a cell",
                                              other->term->name.text, item.term->name.text);
      if (program_->settings().as_puzzlescript)
        return diagnostics_->slip(item.term->name.span, message + "; the last stays");
      diagnostics_->error(item.term->name.span, message);
    }
  }

  void add_rewrite(std::size_t cell) {
    const FormCell& both = form_->cells[cell];
    CellPattern& pattern = patterns_[cell];
    for (const Item& left : both.left) {
      if (!left.is_piece() || is_kept(left, cell)) continue;
      const int layer = names_->layer_of(left.meaning);
      const auto refills = [&](const Item& right) { return right.is_piece() && is_on_layer(right, layer); };
      pattern.takes.push_back(
          {binding_of({cell, &left}), layer, left.partner != nullptr, std::ranges::any_of(both.right, refills)});
    }
    const bool is_alone = pattern.takes.empty() && std::ranges::all_of(both.right, &Item::is_piece);
    Pool pool;
    for (const Item& right : both.right) {
      if (right.modifier == Item::Modifier::no) {
        pattern.bans.push_back(selector_of(right));
      } else if (right.modifier == Item::Modifier::random) {
        add_to_pool(right, pool);
      } else {
        check_overlap(both, right);
        add_put(cell, right, is_alone);
      }
    }
    for (const auto& [rank, put] : pool) pattern.pool.push_back(put);
    // Directions are drawn from the lowest layer up.
    if (pattern.puts.size() > 1)
      std::ranges::stable_sort(pattern.puts, {}, [](const Put& put) { return static_cast<unsigned>(put.layer); });
  }

  void add_cell(Bracket& bracket, CellPattern pattern) {
    const auto steps = static_cast<int>(bracket.cells.size());
    for (const Need& need : pattern.needs) {
      bracket.has_variables |= has_variables(need);
      if (is_action(need.intent)) {
        variant_.intents |= Word{1} << static_cast<unsigned>(need.intent);
      } else {
        program_->selectors[static_cast<std::size_t>(need.selector)].has_plane = true;
      }
      if (bracket.gaps[0] != Bracket::kNoGap) continue;
      if (!is_action(need.intent)) {
        if (!need.is_absent || need.braces < 0)
          (need.is_absent ? bracket.absent : bracket.present).push_back({need.selector, steps});
      } else if (bracket.anchor == Intent::unstated) {
        bracket.anchor = need.intent;
        bracket.anchor_steps = steps;
      }
    }
    variant_.has_variables |= bracket.has_variables;
    variant_.rewrites |= pattern.rewrites();
    bracket.cells.push_back(std::move(pattern));
  }

  Form* form_;
  const RuleSyntax* rule_;
  Program* program_;
  Names* names_;
  Diagnostics* diagnostics_;
  Variant variant_;
  std::vector<CellPattern> patterns_;
};

}  // namespace

Variant to_variant(Form& form, const RuleSyntax& rule, Compilation& compilation) {
  return VariantBuilder(form, rule, compilation).run();
}

}  // namespace gridwright::language
