#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/rules/facing.hpp"

/// A designer's own rules: from text to a tree, from the tree to a Program, and the systems that run one.
namespace gridwright::language {

inline constexpr std::size_t kMostLines = 10'000;
inline constexpr std::size_t kLongestLine = 16'000;  ///< In bytes.
inline constexpr std::size_t kMostText = 1'000'000;
inline constexpr std::size_t kMostDiagnostics = 100;
/// A slip is an error in a PuzzleScript game that the original plays on after, unless there are more than this.
inline constexpr std::size_t kMostSlips = 5;

/// Some bytes of one line.
struct Span {
  int line = 0;  ///< From 1.
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Diagnostic {
  bool is_error = true;
  Span span;
  int column = 1;  ///< In characters, from 1.
  std::string message;
  bool is_slip = false;     ///< Then it is no error.
  bool drops_line = false;  ///< A warning that a game plays without a whole rule or setting.

  /// "line 3, column 7: message".
  std::string text() const;
};

/// What is wrong with one text, up to kMostDiagnostics.
class Diagnostics {
 public:
  /// The lines must outlive this.
  explicit Diagnostics(std::span<const std::string> lines) : lines_(lines) {}

  void error(Span span, std::string message) { add(true, span, std::move(message)); }
  void warn(Span span, std::string message) { add(false, span, std::move(message)); }
  void slip(Span span, std::string message);
  void warn_of_drop(Span span, std::string message);
  /// Makes an error of the first slip, if there are too many and nothing worse.
  void judge_slips();
  std::size_t errors() const { return errors_; }
  std::size_t slips() const { return slips_; }
  bool is_full() const { return errors_ >= kMostDiagnostics; }
  /// In the order of the text.
  std::vector<Diagnostic> take() &&;

 private:
  void add(bool is_error, Span span, std::string message);
  Diagnostic& append(bool is_error, Span span, std::string message);

  std::span<const std::string> lines_;
  std::vector<Diagnostic> found_;
  std::size_t errors_ = 0;
  std::size_t slips_ = 0;
};

/// Why a game is refused, given what its first slip says.
std::string too_many_slips(std::string_view first);
/// Reports a line that is too long or too late. `bytes` counts it and those before it.
bool is_within_limits(std::string_view line, std::size_t index, std::size_t bytes, Diagnostics& diagnostics);

struct Token {
  enum class Kind { word, quoted, number, symbol, message, comment };
  /// What the parser took it for. After an error, the rest of the line has roles guessed from kinds.
  enum class Role { name, keyword, modifier, command, field, value, text, punctuation, comment };

  Kind kind = Kind::word;
  Role role = Role::name;
  Span span;
  std::string text;  ///< Without its quotes.
};

struct Name {
  std::string text;
  Span span;
};

/// A number, a quoted text, a word (a choice, true, false or a variable), or `component.field` of the same piece.
struct Operand {
  enum class Kind { number, text, word, field };

  Kind kind = Kind::number;
  Name name{};
  Name field{};
  std::int64_t number = 0;
};

struct Product {
  bool is_negative = false;
  std::vector<Operand> factors{};
};

enum class Comparison { equal, unequal, less, at_most, more, at_least };

/// One test or assignment between braces.
struct Clause {
  Name component;
  Name field;
  Comparison comparison = Comparison::equal;
  std::vector<Product> sum{};
  Name whole{};  ///< As it was written.
};

struct Term {
  Name modifier{};  ///< In lower case. Empty for none.
  Name name{};
  std::vector<Clause> clauses{};
};

struct CellSyntax {
  bool is_ellipsis = false;
  std::vector<Term> terms{};
  Span span{};
};

using BracketSyntax = std::vector<CellSyntax>;

struct Commands {
  bool again = false;
  bool cancel = false;
  bool checkpoint = false;
  bool restart = false;
  bool win = false;
  bool sound = false;
  Symbol message;

  bool any() const { return again || cancel || checkpoint || restart || win || sound || !message.empty(); }
};

struct RuleSyntax {
  Span span;
  bool joins = false;  ///< It starts with "+".
  bool is_late = false;
  bool is_rigid = false;
  bool is_random = false;
  bool is_once = false;              ///< Its group makes one pass.
  bool must_use = false;             ///< The designer demands that every win fires it.
  std::vector<Facing> directions{};  ///< Of its prefixes, as written.
  std::vector<BracketSyntax> left{};
  std::vector<BracketSyntax> right{};  ///< Empty if it has only commands.
  Commands commands{};
  int loop = -1;  ///< Which loop it is in, from 0.
};

/// `NAME = a or b`, or with `and`.
struct Definition {
  Name name;
  std::vector<Name> members{};
  bool is_aggregate = false;
};

struct ActionSyntax {
  Name name;
  std::string key{};
};

struct ConditionSyntax {
  enum class Quantifier { all, some, no };

  Name whole;  ///< As it was written, after `win` or `lose`.
  bool wins = true;
  Quantifier quantifier = Quantifier::all;
  std::vector<Term> subject{};
  std::vector<Term> ground{};  ///< After `on`.
};

/// PuzzleScript's prelude settings that affect play.
struct Settings {
  int run_rules_on_level_start = 0;  ///< Its line, as is the next. 0 if it is not set.
  int require_player_movement = 0;
  bool noundo = false;
  bool norestart = false;
  bool noaction = false;
  std::optional<double> realtime_interval{};  ///< In seconds.
  /// The keys, the undo stack and the random numbers are PuzzleScript's. A PuzzleScript text implies it.
  bool as_puzzlescript = false;
  std::optional<Size> flickscreen{};  ///< In cells, as is the next.
  std::optional<Size> zoomscreen{};
};

struct GameText;

/// A text of rules as a tree. A line with an error is left out.
struct Script {
  std::vector<std::vector<Token>> tokens;  ///< For each line.
  std::vector<Definition> definitions;
  std::vector<ActionSyntax> actions;
  std::vector<std::vector<Name>> layers;
  std::vector<RuleSyntax> rules;
  std::vector<ConditionSyntax> conditions;
  std::vector<Span> loops;  ///< Each `startloop`.
  Settings settings;
  /// Null unless the lines are a PuzzleScript game, which has headings, objects and a prelude.
  std::shared_ptr<const GameText> game;
};

/// Needs no names but those of the standard actions, so it serves for highlighting too.
/// A text with PuzzleScript's headings is read as a game.
Script parse(std::span<const std::string> lines, std::span<const std::string> action_names, Diagnostics& diagnostics);

/// The words of the language, for completion and for suggestions.
struct Keywords {
  std::vector<std::string> statements;  ///< Those that start a line that is no rule, settings included.
  std::vector<std::string> prefixes;
  std::vector<std::string> modifiers;  ///< Without the actions' names.
  std::vector<std::string> commands;
};
const Keywords& keywords();

/// A name or a text as a rule has to spell it: in quotes, if it would not be read as one plain word.
std::string spelled(std::string_view name);

}  // namespace gridwright::language
