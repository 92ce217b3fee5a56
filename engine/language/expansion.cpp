#include "engine/language/expansion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"

namespace gridwright::language {
namespace {

using Modifier = Item::Modifier;

/// An item's cell, and its place there.
using ItemPlace = std::pair<std::size_t, std::size_t>;

using ModifierWord = std::pair<std::string_view, Modifier>;
/// All but the names of actions.
constexpr auto kModifierWords = std::to_array<ModifierWord>({{"", Modifier::none},
                                                             {"no", Modifier::no},
                                                             {">", Modifier::relative},
                                                             {"<", Modifier::relative},
                                                             {"^", Modifier::relative},
                                                             {"v", Modifier::relative},
                                                             {"stationary", Modifier::stationary},
                                                             {"random", Modifier::random},
                                                             {"randomdir", Modifier::randomdir},
                                                             {"moving", Modifier::compound},
                                                             {"orthogonal", Modifier::compound},
                                                             {"horizontal", Modifier::compound},
                                                             {"vertical", Modifier::compound},
                                                             {"parallel", Modifier::compound},
                                                             {"perpendicular", Modifier::compound}});

constexpr bool is_vertical(Facing facing) { return facing == Facing::up || facing == Facing::down; }
constexpr Intent heading_of(Offset offset) { return static_cast<Intent>(facing_along(offset)); }
const std::string& word_of(const Item& item) { return item.term->modifier.text; }

Intent relative_intent(const std::string& word, Facing direction) {
  const Offset ahead = offset_of(direction);
  if (word == ">" || word == "<") return heading_of(word == ">" ? ahead : -ahead);
  return heading_of(word == "^" ? kAnticlockwise(ahead) : kClockwise(ahead));
}

bool has_same_clauses(const Term& a, const Term& b) {
  const auto text = [](const Clause& clause) { return clause.whole.text; };
  return std::ranges::equal(a.clauses, b.clauses, {}, text, text);
}

/// Steps through every choice, with the first varying slowest. False after the last.
bool advance(std::vector<std::size_t>& choice, const std::vector<std::size_t>& counts) {
  for (std::size_t i = choice.size(); i-- > 0;) {
    if (++choice[i] < counts[i]) return true;
    choice[i] = 0;
  }
  return false;
}

class RuleExpander {
 public:
  RuleExpander(const RuleSyntax& rule, Compilation& compilation)
      : rule_(&rule),
        compilation_(&compilation),
        names_(compilation.names),
        clauses_(*compilation.program, *compilation.names, *compilation.diagnostics),
        earlier_errors_(compilation.diagnostics->errors()) {}

  std::vector<Form> run() && {
    const Form written = resolve();
    for (const Facing direction : directions(written)) {
      if (!has_failed()) choose_compounds(turned(written, direction), direction);
    }
    if (has_failed() || (is_game() && !forms_.empty() && has_loose_property(forms_.front()))) return {};
    drop_duplicates();
    std::string reason;
    std::erase_if(forms_, [&](const Form& form) { return is_impossible(form, reason); });
    if (forms_.empty()) compilation_->diagnostics->warn(rule_->span, "this rule can never match: " + reason);
    return std::move(forms_);
  }

 private:
  bool has_failed() const { return compilation_->diagnostics->errors() > earlier_errors_; }
  bool is_game() const { return compilation_->program->script.game != nullptr; }
  void fail(Span span, std::string message) { compilation_->diagnostics->error(span, std::move(message)); }
  const Meaning& meaning_of(const Item& item) const { return (*names_)[item.meaning]; }
  bool has_single_cells() const {
    return std::ranges::all_of(rule_->left, [](const BracketSyntax& bracket) { return bracket.size() == 1; });
  }

  void read_modifier(Item& item, bool is_right) {
    const std::string& word = word_of(item);
    const Span span = item.term->modifier.span;
    const auto known = std::ranges::find(kModifierWords, word, &ModifierWord::first);
    item.modifier = known != kModifierWords.end() ? known->second : Modifier::intent;
    if (item.modifier == Modifier::intent) {
      const Program& program = *compilation_->program;
      const std::span<const Action> all = program.actions.all();
      const auto action = std::ranges::find_if(all, [&](Action each) { return program.actions.name(each) == word; });
      item.intent = action != all.end() ? intent_of(*action) : program.action_key;
    }
    const bool is_random = item.modifier == Modifier::random || item.modifier == Modifier::randomdir;
    if (is_random && !is_right) fail(span, word + " belongs on the right of a rule");
    if (rule_->is_late && item.modifier >= Modifier::stationary)
      fail(span, fmt::format("a late rule runs after all has moved, so {} means nothing there", word));
  }

  void check_aggregate(const Item& item) {
    const Name& name = item.term->name;
    if (!is_game() && (!item.is_piece() || !item.term->clauses.empty())) {
      fail(name.span, name.text + " is several pieces at once, so it cannot have no, random or braces");
    } else if (item.modifier == Modifier::no) {
      compilation_->diagnostics->slip(name.span, name.text + " is made with and, so no counts for each of its objects");
    }
  }

  /// Whether the right side has a property that the left does not settle, which in a game costs only the rule.
  bool has_loose_property(const Form& form) const {
    for (const FormCell& cell : form.cells) {
      for (const Item& item : cell.right) {
        const auto is_same = [&](const Item& other) { return other.is_piece() && other.meaning == item.meaning; };
        if (!item.is_piece() || !meaning_of(item).is_group ||
            std::ranges::count_if(cell.left, is_same) >= std::ranges::count_if(cell.right, is_same))
          continue;
        compilation_->diagnostics->slip(
            item.term->name.span,
            fmt::format("the left side does not say which {} this is, so the rule is left out", item.term->name.text));
        return true;
      }
    }
    return false;
  }

  std::vector<Item> resolve(const std::vector<Term>& terms, const FormCell* left_of) {
    std::vector<Item> items;
    items.reserve(terms.size());
    std::size_t count = 0;
    for (const Term& term : terms) {
      // In front of another name, it may be a slip for a modifier.
      const bool is_in_front = &term != &terms.back() && term.modifier.text.empty();
      const std::optional<int> meaning = names_->find(
          term.name, [this, is_in_front] { return is_in_front ? modifier_names() : std::vector<std::string>(); });
      if (!meaning) continue;
      Item item{&term, *meaning};
      read_modifier(item, left_of != nullptr);
      const auto repeats = [&](const Item& other) {
        return other.modifier == Modifier::no && other.meaning == item.meaning && has_same_clauses(*other.term, term);
      };
      if (left_of != nullptr && item.modifier == Modifier::no && std::ranges::any_of(left_of->left, repeats)) continue;
      if (meaning_of(item).is_aggregate) check_aggregate(item);
      if (left_of != nullptr && item.modifier == Modifier::no && !term.clauses.empty())
        fail(term.name.span, "on the right, no removes every piece of a name, and takes no braces");
      item.braces = left_of != nullptr ? clauses_.assignments_of(term) : clauses_.tests_of(term);
      items.push_back(item);
      if (item.modifier == Modifier::random) terms_ += meaning_of(item).members.size();
      if ((count += meaning_of(item).is_aggregate ? meaning_of(item).members.size() : 1) > kMostTermsInCell) {
        fail(term.name.span, fmt::format("a cell can have at most {} terms", kMostTermsInCell));
        return {};
      }
    }
    spell_out_aggregates(items);
    return items;
  }

  /// Each gives way to its first member, and the others go at the cell's end.
  void spell_out_aggregates(std::vector<Item>& items) const {
    for (std::size_t i = 0, written = items.size(); i < written; ++i) {
      const Meaning& meaning = meaning_of(items[i]);
      if (!meaning.is_aggregate) continue;
      for (const int member : std::span(meaning.members).subspan(1)) {
        items.push_back(items[i]);
        items.back().meaning = member;
      }
      items[i].meaning = meaning.members.front();
    }
  }

  std::vector<std::string> modifier_names() const {
    std::vector<std::string> words = keywords().modifiers;
    const ActionTable& actions = compilation_->program->actions;
    for (const Action action : actions.all()) words.push_back(actions.name(action));
    std::erase_if(words, [](const std::string& word) { return word.size() == 1; });
    return words;
  }

  Form resolve() {
    for (const BracketSyntax& bracket : rule_->left) {
      for (const CellSyntax& cell : bracket) {
        for (const Term& term : cell.terms) {
          if (term.modifier.text != "no") clauses_.declare_variables(term);
        }
      }
    }
    Form form;
    for (std::size_t i = 0; i < rule_->left.size(); ++i) {
      for (std::size_t j = 0; j < rule_->left[i].size(); ++j) {
        FormCell cell{i, rule_->left[i][j].is_ellipsis, resolve(rule_->left[i][j].terms, nullptr)};
        if (!rule_->right.empty()) cell.right = resolve(rule_->right[i][j].terms, &cell);
        terms_ += 1 + cell.left.size() + cell.right.size();
        form.cells.push_back(std::move(cell));
        if (!has_room(1)) return form;
      }
    }
    if (!has_failed()) clauses_.finish();
    return form;
  }

  std::vector<Facing> directions(const Form& form) const {
    std::vector<Facing> all = rule_->directions;
    if (all.empty()) all = {Facing::up, Facing::down, Facing::left, Facing::right};
    const auto is_relative = [](const Item& item) {
      return item.modifier == Modifier::relative || word_of(item) == "parallel" || word_of(item) == "perpendicular";
    };
    const auto has_relative = [&](const FormCell& cell) {
      return std::ranges::any_of(cell.left, is_relative) || std::ranges::any_of(cell.right, is_relative);
    };
    if (has_single_cells() && std::ranges::none_of(form.cells, has_relative)) all.resize(1);
    return all;
  }

  static Form turned(Form form, Facing direction) {
    for (FormCell& cell : form.cells) {
      for (std::vector<Item>* side : {&cell.left, &cell.right}) {
        for (Item& item : *side) {
          if (item.modifier != Modifier::relative) continue;
          item.modifier = Modifier::intent;
          item.intent = relative_intent(word_of(item), direction);
        }
      }
    }
    form.direction = direction;
    if (direction == Facing::down || direction == Facing::right ||
        std::ranges::any_of(form.cells, &FormCell::is_ellipsis))
      return form;
    form.direction = facing_along(-offset_of(direction));
    for (auto first = form.cells.begin(); first != form.cells.end();) {
      const auto end =
          std::find_if(first, form.cells.end(), [&](const FormCell& each) { return each.bracket != first->bracket; });
      std::reverse(std::exchange(first, end), end);
    }
    return form;
  }

  std::vector<Intent> values_of(const std::string& word, Facing direction) const {
    const bool is_any = word == "moving" || word == "orthogonal";
    const bool is_upright = word == "vertical" || word == (is_vertical(direction) ? "parallel" : "perpendicular");
    std::vector<Intent> values;
    if (is_any || is_upright) values = {heading_of(kUp), heading_of(kDown)};
    if (is_any || !is_upright) values.insert(values.end(), {heading_of(kLeft), heading_of(kRight)});
    if (word == "moving") values.push_back(compilation_->program->action_key);
    return values;
  }

  /// Which of the left's compounds gives one on the right its value.
  std::size_t source_of(const Form& form, const std::vector<ItemPlace>& places, std::size_t cell, const Item& item) {
    for (const int looseness : {0, 1, 2}) {
      std::vector<std::size_t> found;
      for (std::size_t i = 0; i < places.size(); ++i) {
        const Item& other = form.cells[places[i].first].left[places[i].second];
        if (word_of(other) == word_of(item) && (looseness > 1 || other.meaning == item.meaning) &&
            (looseness > 0 || places[i].first == cell)) {
          found.push_back(i);
        }
      }
      if (found.size() == 1 || (looseness == 0 && !found.empty())) return found.front();
    }
    fail(item.term->modifier.span,
         fmt::format("{0} on the right takes its direction from the left, which must have one {0} to go by",
                     word_of(item)));
    return 0;
  }

  /// Refuses a rule before it is expanded.
  bool has_room(double forms) {
    const bool has_variants = static_cast<double>(compilation_->variants) + forms <= kMostVariants;
    if (has_variants && static_cast<double>(compilation_->terms) + forms * static_cast<double>(terms_) <= kMostTerms)
      return true;
    fail(rule_->span,
         fmt::format("with its directions and groups written out, this takes the rules past {}",
                     has_variants ? fmt::format("{} terms", kMostTerms) : fmt::format("{} variants", kMostVariants)));
    return false;
  }

  bool has_room(const std::vector<std::size_t>& counts) {
    double forms = 1;
    for (const std::size_t count : counts) forms = std::min(forms * static_cast<double>(count), 1e18);
    return has_room(forms);
  }

  void choose_compounds(Form form, Facing direction) {
    std::vector<ItemPlace> places;
    std::vector<std::vector<Intent>> values;
    std::vector<std::size_t> counts;
    for (std::size_t cell = form.cells.size(); cell-- > 0;) {
      for (std::size_t i = 0; i < form.cells[cell].left.size(); ++i) {
        const Item& item = form.cells[cell].left[i];
        if (item.modifier != Modifier::compound) continue;
        places.emplace_back(cell, i);
        counts.push_back(values.emplace_back(values_of(word_of(item), direction)).size());
      }
    }
    if (!has_room(counts)) return;
    std::vector<std::pair<ItemPlace, std::size_t>> followers;
    for (std::size_t cell = 0; cell < form.cells.size(); ++cell) {
      for (std::size_t i = 0; i < form.cells[cell].right.size(); ++i) {
        const Item& item = form.cells[cell].right[i];
        if (item.modifier == Modifier::compound) followers.push_back({{cell, i}, source_of(form, places, cell, item)});
      }
    }
    if (places.empty() && !has_failed()) return split_groups(std::move(form));
    std::vector<std::size_t> choice(places.size());
    for (bool goes_on = !has_failed(); goes_on; goes_on = advance(choice, counts) && !has_failed()) {
      Form chosen = form;
      const auto set = [&](Item& item, std::size_t source) {
        item.modifier = Modifier::intent;
        item.intent = values[source][choice[source]];
      };
      for (std::size_t i = 0; i < places.size(); ++i) set(chosen.cells[places[i].first].left[places[i].second], i);
      for (const auto& [place, source] : followers) set(chosen.cells[place.first].right[place.second], source);
      split_groups(std::move(chosen));
    }
  }

  std::vector<ItemPlace> places_to_split(const Form& form) const {
    std::set<int> strays;
    for (const FormCell& cell : form.cells) {
      for (const Item& item : cell.right) {
        const auto is_partner = [&](const Item& other) { return other.is_piece() && other.meaning == item.meaning; };
        if (item.is_piece() && meaning_of(item).is_group && std::ranges::none_of(cell.left, is_partner))
          strays.insert(item.meaning);
      }
    }
    std::vector<ItemPlace> places;
    for (std::size_t cell = 0; cell < form.cells.size(); ++cell) {
      for (std::size_t i = 0; i < form.cells[cell].left.size(); ++i) {
        const Item& item = form.cells[cell].left[i];
        if (item.is_piece() && meaning_of(item).is_group &&
            (strays.contains(item.meaning) || names_->layer_of(item.meaning) == Names::kSeveral)) {
          places.emplace_back(cell, i);
        }
      }
    }
    return places;
  }

  Form& add_form(Form form) {
    ++compilation_->variants;
    compilation_->terms += terms_;
    return forms_.emplace_back(std::move(form));
  }

  void split_groups(Form form) {
    const std::vector<ItemPlace> places = places_to_split(form);
    const auto group_at = [&](ItemPlace place) { return form.cells[place.first].left[place.second].meaning; };
    std::vector<std::size_t> counts;
    for (const ItemPlace& place : places) counts.push_back((*names_)[group_at(place)].members.size());
    if (places.empty()) {
      if (has_room(1)) add_form(std::move(form));
      return;
    }
    std::vector<std::size_t> choice(places.size());
    for (bool goes_on = has_room(counts); goes_on; goes_on = advance(choice, counts)) {
      Form& chosen = add_form(form);
      for (std::size_t i = 0; i < places.size(); ++i) {
        const int group = group_at(places[i]);
        const auto replace = [&](Item& item) {
          if (!item.is_piece() || item.meaning != group) return;
          item.meaning = (*names_)[group].members[choice[i]];
          item.was_split = true;
        };
        replace(chosen.cells[places[i].first].left[places[i].second]);
        const bool is_only = std::ranges::count(places, group, group_at) == 1;
        for (FormCell& cell : is_only ? std::span(chosen.cells) : std::span(&chosen.cells[places[i].first], 1))
          std::ranges::for_each(cell.right, replace);
      }
    }
  }

  void drop_duplicates() {
    if (forms_.size() < 2) return;
    std::set<std::vector<int>> seen;
    std::vector<Form> kept;
    kept.reserve(forms_.size());
    for (std::size_t last = forms_.size(); last-- > 0;) {
      Form* form = &forms_[last];
      std::vector<int> key;
      key.reserve(4 * terms_ + 1);
      key.push_back(has_single_cells() ? 0 : static_cast<int>(form->direction));
      for (const FormCell& cell : form->cells) {
        for (const std::vector<Item>* side : {&cell.left, &cell.right}) {
          key.push_back(cell.is_ellipsis ? -3 : -2);
          for (const Item& item : *side)
            key.insert(key.end(),
                       {item.meaning, static_cast<int>(item.modifier), static_cast<int>(item.intent), item.braces});
        }
      }
      if (seen.insert(std::move(key)).second) kept.push_back(std::move(*form));
    }
    forms_.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
  }

  /// Two names that one piece may answer to do not need two slots.
  bool may_be_one_piece(const Item& a, const Item& b) const {
    if (a.braces >= 0 || b.braces >= 0) return true;
    const Meaning& first = meaning_of(a);
    const Meaning& second = meaning_of(b);
    return a.meaning != b.meaning && !first.is_group && !second.is_group &&
           (first.component >= 0 || second.component >= 0 || names_->is_within(a.meaning, b.meaning) ||
            names_->is_within(b.meaning, a.meaning));
  }

  bool clash(const Item& piece, const Item& other, std::string& reason) const {
    if (!other.is_piece()) {
      if (other.braces >= 0 || !names_->is_within(piece.meaning, other.meaning)) return false;
      reason = fmt::format("one cell cannot have {} and no {}", meaning_of(piece).name, meaning_of(other).name);
      return true;
    }
    const int layer = names_->layer_of(piece.meaning);
    if (&other <= &piece || layer < 0 || layer != names_->layer_of(other.meaning) || may_be_one_piece(piece, other))
      return false;
    reason = fmt::format("{} and {} are on one layer, so they cannot share a cell", meaning_of(piece).name,
                         meaning_of(other).name);
    return true;
  }

  bool is_impossible(const Form& form, std::string& reason) const {
    return std::ranges::any_of(form.cells, [&](const FormCell& cell) {
      return std::ranges::any_of(cell.left, [&](const Item& piece) {
        return piece.is_piece() &&
               std::ranges::any_of(cell.left, [&](const Item& other) { return clash(piece, other, reason); });
      });
    });
  }

  const RuleSyntax* rule_;
  Compilation* compilation_;
  Names* names_;
  ClauseCompiler clauses_;
  std::size_t earlier_errors_;
  std::size_t terms_ = 0;  ///< Of one form.
  std::vector<Form> forms_;
};

}  // namespace

std::vector<Form> expand(const RuleSyntax& rule, Compilation& compilation) {
  return RuleExpander(rule, compilation).run();
}

}  // namespace gridwright::language
