#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/base/hash_index.hpp"
#include "engine/language/syntax.hpp"
#include "engine/language/vocabulary.hpp"

namespace gridwright::language {

// What a text may expand to.
inline constexpr std::size_t kMostVariants = 50'000;
inline constexpr std::size_t kMostTerms = 1'000'000;  ///< In all variants together.
inline constexpr std::size_t kMostTermsInCell = 100;
inline constexpr std::size_t kMostSelectors = 2'000;
inline constexpr std::size_t kMostMembers = 1'000;  ///< Of one group.
inline constexpr int kMostLayers = 255;
inline constexpr std::size_t kMostNamedComponents = 64;
inline constexpr std::size_t kMostVariables = 32;  ///< In one line.
inline constexpr int kMostRigidGroups = 30;

// What one action may take. The first two are PuzzleScript's.
inline constexpr int kMostPasses = 200;
inline constexpr int kMostJumps = 200;
inline constexpr int kMostAgain = 2'000;

/// What a piece is about to do: the number of an Action, or one of these.
enum class Intent : std::uint8_t { none = 64, unstated, random };

constexpr Intent intent_of(Action action) { return static_cast<Intent>(action); }
constexpr bool is_action(Intent intent) { return intent < Intent::none; }
constexpr bool is_heading(Intent intent) { return intent <= intent_of(Action::right); }
/// What `stationary` matches: no intent, or one of the standard actions that are made on the spot.
constexpr bool is_still(Intent intent) {
  return intent == Intent::none || (intent >= intent_of(Action::use_key) && intent <= intent_of(Action::wait));
}

/// All that names can tell of a piece.
struct PieceClass {
  int kind = -1;
  Word components = 0;  ///< A bit for each of `Program::named_components`.

  friend bool operator==(PieceClass, PieceClass) = default;
};

/// The pieces that a name matches. Its number is also that of its bit plane.
struct Selector {
  std::string name;
  std::vector<Word> kinds{};  ///< A bit for each.
  Word components = 0;
  bool has_plane = false;  ///< Matching asks which cells have one, so live pieces are kept track of.

  bool matches(PieceClass piece) const {
    const auto kind = static_cast<std::size_t>(piece.kind);
    return (piece.components & components) != 0 || (piece.kind >= 0 && ((kinds[kind / 64] >> (kind % 64)) & 1U) != 0);
  }
};

/// A field, with its choices as texts, so that those of two fields compare by name.
struct FieldAccess {
  const Schema* schema = nullptr;
  const Field* field = nullptr;
  std::vector<Symbol> choices{};
};

/// Values are numbers. True is 1, and a text or a choice is its Symbol's bits.
struct Factor {
  enum class Kind { constant, variable, field };

  Kind kind = Kind::constant;
  std::int64_t value = 0;  ///< The constant, or the number of the variable or of one of `Program::fields`.
};

struct Summand {
  bool is_negative = false;
  std::vector<Factor> factors{};
};

/// A test, or on the right an assignment.
struct FieldClause {
  int field = 0;
  Comparison comparison = Comparison::equal;
  std::vector<Summand> sum{};
  std::uint32_t variables = 0;  ///< A bit for each that it uses.
  int binds = -1;               ///< The variable, in a test that is just `field = variable`.
  std::string text{};
};

/// What one pair of braces holds.
struct Braces {
  std::vector<FieldClause> clauses;
  bool has_variables = false;
};

/// A term on the left.
struct Need {
  int selector = 0;
  bool is_absent = false;
  Intent intent = Intent::unstated;
  int braces = -1;
  int binding = -1;  ///< Numbers the piece within its variant, if the right side or a variable needs to know which.

  bool is_plain() const { return intent == Intent::unstated && braces < 0; }
};

/// A piece of the left side that leaves its cell.
struct Take {
  int binding = 0;
  int layer = -1;
  bool is_carried = false;    ///< A Put has it.
  bool keeps_intent = false;  ///< Something else takes its slot, and the intent there.
};

/// A term on the right.
struct Put {
  int selector = 0;
  int kept = -1;     ///< The binding of the same name in this cell,
  int carried = -1;  ///< or else in another,
  int kind = -1;     ///< or else what to make.
  int layer = -1;
  Intent intent = Intent::unstated;  ///< Unstated leaves it as it is.
  bool marks = false;                ///< In a rigid rule, its slot gets the group's mark.
  int braces = -1;
};

struct CellPattern {
  std::vector<Need> needs;
  std::vector<int> bans;  ///< The selectors of the right side's `no` terms.
  std::vector<Take> takes;
  std::vector<Put> puts;
  std::vector<Put> pool;  ///< What `random` terms choose from.

  bool rewrites() const { return !(bans.empty() && takes.empty() && puts.empty() && pool.empty()); }
};

/// A selector that the cell so many steps from a bracket's first must have, or must lack.
struct PlaneTest {
  int selector = 0;
  int steps = 0;
};

struct Bracket {
  static constexpr int kNoGap = 1 << 30;

  std::vector<CellPattern> cells;           ///< Without its ellipses.
  std::array<int, 2> gaps{kNoGap, kNoGap};  ///< The cell that follows each ellipsis.
  // Where a search starts, as far as the cells before any ellipsis tell.
  std::vector<PlaneTest> present{};
  std::vector<PlaneTest> absent{};
  Intent anchor = Intent::unstated;  ///< An intent that the cell `anchor_steps` must have.
  int anchor_steps = 0;
  bool has_variables = false;
};

/// One concrete form of a written rule.
struct Variant {
  Offset direction;
  std::vector<Bracket> brackets{};
  Word intents = 0;  ///< A bit for each that it needs.
  int bindings = 0;
  bool has_variables = false;
  bool rewrites = false;
};

/// A written rule.
struct Rule {
  int line = 0;
  Symbol system;  ///< What the journal puts its writes down to, such as "line 3".
  Commands commands{};
  bool is_rigid = false;
  bool must_use = false;
  std::vector<Variant> variants{};
};

/// Rules that run together until they change nothing.
struct Group {
  std::vector<int> rules;
  bool is_random = false;
  bool is_once = false;
  int rigid_number = 0;  ///< From 1.
  int loops_to = -1;     ///< In the last group of a loop: the first.
  int loop_line = 0;
  int variants = 0;
};

struct Condition {
  int line = 0;
  Span span;
  std::string text;
  ConditionSyntax::Quantifier quantifier = ConditionSyntax::Quantifier::all;
  std::vector<Need> subject{};
  std::vector<Need> ground{};
  int bindings = 0;
  bool has_braces = false;
};

/// A rule may put a piece in a slot of this layer, and so remove what is there unless it is one of the `spared`.
struct Eviction {
  int layer = 0;  ///< -1 for any.
  std::vector<int> spared;

  friend auto operator<=>(const Eviction&, const Eviction&) = default;
};

/// What a variant needs near a piece whose step is the only intent that there is.
struct Cue {
  Offset offset;
  int selector = 0;

  friend bool operator==(const Cue&, const Cue&) = default;
};

/// A designer's rules, compiled. It depends on a level's rules, prefabs and components, and not on its board.
struct Program {
  std::vector<std::string> lines;
  Script script;
  std::vector<Diagnostic> diagnostics;
  Vocabulary vocabulary;
  /// With errors it has no rules or conditions, and must not be played.
  bool has_errors = false;

  ActionTable actions;               ///< The vocabulary's, and then its own.
  Intent action_key = Intent::none;  ///< PuzzleScript's `action`, which has a number even where no key gives it.
  /// With `as_puzzlescript`, the two keys are actions that are not offered.
  std::optional<Action> undo_key;
  std::optional<Action> restart_key;
  std::vector<const Schema*> named_components;
  std::vector<Selector> selectors;
  std::vector<FieldAccess> fields;
  std::vector<Braces> braces;
  /// A player is on a cell that has all of these. Empty where the rules do not say who plays.
  std::vector<int> player;
  std::vector<Rule> rules;
  std::vector<Group> early;
  std::vector<Group> late;
  std::vector<Condition> wins;
  std::vector<Condition> losses;

  // Worked out from the above.
  Commands commands;  ///< All that any rule has.
  bool has_chance = false;
  int chance_line = 0;  ///< The first that is random.
  bool has_rigid = false;
  bool has_layers = false;
  bool may_be_slow = false;             ///< Even on a small board.
  bool only_moves = true;               ///< No piece is made, removed or assigned to.
  bool places_early = false;            ///< An early rule puts pieces on cells, other than by intents.
  bool names_standard_actions = false;  ///< A left side asks for `wait`, `pick_up` or `use_key`.
  bool early_needs_action = true;       ///< No early rule matches while the player waits.
  bool late_is_final = true;            ///< The late rules leave nothing for themselves to do.
  std::vector<int> made_kinds;
  std::vector<int> changed_selectors;  ///< What may be moved, removed or assigned to.
  std::vector<Eviction> evictions;
  /// By direction: with none of these there, such a step sets off no early rule. Nothing if there is no telling.
  std::array<std::optional<std::vector<Cue>>, 4> cues;
  std::vector<std::vector<int>> planes_of_kind;
  std::vector<std::vector<int>> planes_of_component;
  std::vector<int> layer_of_kind;
  std::vector<int> layer_of_component;
  HashIndex kind_numbers;  ///< By the bits of the name's Symbol.
  /// A bit for each rule that may match again after a change: a row for each selector, then for each of
  /// `read_components`, then one for intents.
  std::vector<Word> readers;
  std::size_t reader_words = 0;
  std::vector<const Schema*> read_components;  ///< Those whose fields are tested.

  const Settings& settings() const { return script.settings; }
  /// The late groups are numbered on from the early ones.
  const Group& group(std::size_t number) const {
    return number < early.size() ? early[number] : late[number - early.size()];
  }
  std::size_t group_count() const { return early.size() + late.size(); }
  /// Whether it has random numbers, and each depends on how many were drawn before it.
  bool draws_in_a_row() const { return has_chance && settings().as_puzzlescript; }
  /// Whether it has nothing but comments.
  bool is_blank() const;
  /// Null if no rule is on the line.
  const Rule* rule_at(int line) const;
  /// -1 for a name that is no prefab.
  int kind_named(Symbol name) const;
  PieceClass class_of_kind(int kind) const;
  /// -1 for a piece with no collision layer.
  int layer_of(PieceClass piece) const;
  /// Whether a name matches the piece, or it has a layer.
  bool sees(PieceClass piece) const;
  /// If not, it can be scenery.
  bool may_change(PieceClass piece) const;
  /// Such as "right", "swap" or "stationary".
  std::string intent_name(Intent intent) const;
};

/// Never null. What is wrong is in its diagnostics.
std::shared_ptr<const Program> compile(std::vector<std::string> lines, Vocabulary vocabulary);
/// The same for a PuzzleScript game, whose prefabs come from its text. Lines after the LEVELS heading are left out.
std::shared_ptr<const Program> compile_game(std::vector<std::string> lines,
                                            const std::function<Vocabulary(const GameText&)>& vocabulary_for);

}  // namespace gridwright::language
