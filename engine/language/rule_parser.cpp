#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/base/text.hpp"
#include "engine/language/line_reader.hpp"

namespace gridwright::language {
namespace {

using Role = Token::Role;

Operand read_operand(LineReader& line) {
  const Token* token = line.peek();
  if (token != nullptr && token->kind == Token::Kind::number) {
    Operand operand{Operand::Kind::number, line.take(Role::value)};
    const std::string& digits = operand.name.text;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), operand.number).ec != std::errc() ||
        operand.number > kLargestAmount) {
      line.fail(operand.name.span, fmt::format("a number can be at most {}", kLargestAmount));
    }
    if (line.sign() == ".") line.fail(operand.name.span, "rules use whole numbers only");
    return operand;
  }
  if (line.is_name() && line.sign(1) == ".") {
    Operand operand{Operand::Kind::field, line.take(Role::field)};
    line.take(Role::punctuation);
    operand.field = line.take_name("a field's name", Role::field);
    return operand;
  }
  if (token != nullptr && token->kind == Token::Kind::quoted) return {Operand::Kind::text, line.take(Role::text)};
  return {Operand::Kind::word, line.take_name("a value", Role::value)};
}

std::vector<Product> read_sum(LineReader& line) {
  std::vector<Product> sum;
  do {
    Product& product = sum.emplace_back();
    do {
      while (line.accept("-")) product.is_negative = !product.is_negative;
      product.factors.push_back(read_operand(line));
    } while (line.accept("*"));
  } while (line.accept("+") || line.sign() == "-");
  return sum;
}

Clause read_clause(LineReader& line) {
  constexpr std::array<std::string_view, 6> kSigns{"=", "!=", "<", "<=", ">", ">="};
  const Span first = line.here();
  Clause clause{line.take_name("a field, such as health.health", Role::field), {}};
  if (!line.accept("."))
    line.fail(first, "a field is written after its component and a dot, as in health.health or counter.amount");
  clause.field = line.take_name("a field's name", Role::field);
  const auto sign = std::ranges::find(kSigns, line.sign());
  if (sign == kSigns.end()) {
    line.expected("=, !=, <, <=, > or >=");
    return clause;
  }
  line.take(Role::punctuation);
  clause.comparison = static_cast<Comparison>(sign - kSigns.begin());
  clause.sum = read_sum(line);
  clause.whole = line.since(first);
  return clause;
}

bool is_arrow(std::string_view sign) { return sign == ">" || sign == "<" || sign == "^"; }

bool read_command(LineReader& line, Commands& commands) {
  const std::string word = line.sign();
  if (!apply_command(word, commands)) return false;
  const Name name = line.take(Role::command);
  if (word != "message") return true;
  commands.message = Symbol(line.take(Role::text).text);
  if (commands.message.empty()) line.fail(name.span, "message needs its text after it");
  return true;
}

std::optional<Name> fault_in_ellipses(const BracketSyntax& bracket) {
  int count = 0;
  for (const CellSyntax& cell : bracket) {
    if (!cell.is_ellipsis) continue;
    if (!cell.terms.empty()) return Name{"... must stand alone in its cell", cell.span};
    if (&cell == &bracket.front() || &cell == &bracket.back()) return Name{"... needs a cell on each side", cell.span};
    if (++count > 2) return Name{"a bracket can have at most two of ...", cell.span};
  }
  return std::nullopt;
}

/// After its "[". `commands` is null on the left.
BracketSyntax read_bracket(LineReader& line, std::span<const std::string> modifiers, Commands* commands) {
  BracketSyntax bracket;
  do {
    CellSyntax& cell = bracket.emplace_back(CellSyntax{.span = line.here()});
    while (line.is_name() || is_arrow(line.sign()) || line.sign() == "...") {
      if (line.accept("...", Role::modifier)) {
        cell.is_ellipsis = true;
      } else if (commands == nullptr || !read_command(line, *commands)) {
        cell.terms.push_back(read_term(line, modifiers));
      }
    }
  } while (line.accept("|"));
  if (!line.accept("]")) line.expected("a name, | or ]");
  return bracket;
}

}  // namespace

bool apply_command(std::string_view word, Commands& commands) {
  if (std::ranges::count(keywords().commands, word) == 0) return false;
  commands.again |= word == "again";
  commands.cancel |= word == "cancel";
  commands.checkpoint |= word == "checkpoint";
  commands.restart |= word == "restart";
  commands.win |= word == "win";
  commands.sound |= word.starts_with("sfx");
  return true;
}

bool apply_prefix(std::string_view word, RuleSyntax& rule) {
  if (std::ranges::count(keywords().prefixes, word) == 0) return false;
  rule.is_late |= word == "late";
  rule.is_rigid |= word == "rigid";
  rule.is_random |= word == "random";
  rule.is_once |= word == "once";
  rule.must_use |= word == "must_use";
  const auto add = [&](Facing facing, std::string_view own, std::string_view axis) {
    if (word == own || word == axis || word == "orthogonal") rule.directions.push_back(facing);
  };
  add(Facing::up, "up", "vertical");
  add(Facing::down, "down", "vertical");
  add(Facing::left, "left", "horizontal");
  add(Facing::right, "right", "horizontal");
  return true;
}

std::optional<Name> fault_in_shape(const RuleSyntax& rule, Span arrow) {
  for (const std::vector<BracketSyntax>* side : {&rule.left, &rule.right}) {
    for (const BracketSyntax& bracket : *side) {
      if (std::optional<Name> fault = fault_in_ellipses(bracket)) return fault;
    }
  }
  if (rule.right.empty()) {
    if (rule.commands.any()) return std::nullopt;
    return Name{"after -> comes what the cells become, or a command such as cancel", arrow};
  }
  if (rule.right.size() != rule.left.size()) {
    return Name{fmt::format("the left side has {} and the right has {}: they must be the same",
                            counted(std::ssize(rule.left), "bracket"), rule.right.size()),
                arrow};
  }
  for (std::size_t i = 0; i < rule.left.size(); ++i) {
    const BracketSyntax& left = rule.left[i];
    const BracketSyntax& right = rule.right[i];
    if (left.size() != right.size()) {
      return Name{fmt::format("this bracket has {}, and the one on the left has {}", counted(std::ssize(right), "cell"),
                              left.size()),
                  right.front().span};
    }
    for (std::size_t j = 0; j < left.size(); ++j) {
      if (left[j].is_ellipsis != right[j].is_ellipsis)
        return Name{"... must be in the same place on both sides", right[j].span};
    }
  }
  return std::nullopt;
}

Term read_term(LineReader& line, std::span<const std::string> modifiers) {
  const auto is_modifier = [&] {
    const std::string word = line.sign();
    return is_arrow(word) || (line.is_name(1) && line.sign(1) != "on" && std::ranges::count(modifiers, word) > 0);
  };
  Term term;
  if (is_modifier()) {
    term.modifier = line.take(Role::modifier);
    term.modifier.text = lower_case(term.modifier.text);
    // An action may share its name with a piece.
    if (is_modifier() && std::ranges::count(keywords().modifiers, line.sign()) > 0)
      line.fail(line.here(), "a name can have only one modifier in front of it");
  }
  term.name = line.take_name(term.modifier.text.empty() ? "a name" : "a name after " + term.modifier.text);
  if (!line.accept("{")) return term;
  do {
    term.clauses.push_back(read_clause(line));
  } while (line.accept(","));
  if (!line.accept("}")) line.expected("a comma or }");
  return term;
}

RuleSyntax read_rule(LineReader& line, std::span<const std::string> modifiers) {
  RuleSyntax rule{.span = line.here()};
  rule.joins = line.accept("+", Role::keyword);
  while (apply_prefix(line.sign(), rule)) line.take(Role::keyword);
  if (line.is_name()) line.fail(line.here(), unknown_name("prefix", line.peek()->text, keywords().prefixes));
  if (line.sign() != "[") line.expected("[");
  while (line.accept("[")) rule.left.push_back(read_bracket(line, modifiers, nullptr));
  const Span arrow = line.here();
  if (!line.accept("->", Role::keyword)) line.expected("->");
  while (line.accept("[")) rule.right.push_back(read_bracket(line, modifiers, &rule.commands));
  while (read_command(line, rule.commands)) {
  }
  if (line.sign() == "lose")
    line.fail(line.here(), "lose is no command, but starts a line of its own, as in lose some agent on lava");
  if (line.sign().starts_with("//") || line.sign().starts_with('#'))
    line.fail(line.here(), "a comment goes in round brackets, ( like this )");
  if (line.is_name()) line.fail(line.here(), unknown_name("command", line.peek()->text, keywords().commands));
  if (!line.is_done()) line.expected("a command or the end of the line");
  rule.span = line.since(rule.span).span;
  if (rule.is_late && rule.is_rigid) line.fail(rule.span, "a late rule cannot be rigid, as nothing moves after it");
  if (const std::optional<Name> fault = fault_in_shape(rule, arrow)) line.fail(fault->span, fault->text);
  return rule;
}

}  // namespace gridwright::language
