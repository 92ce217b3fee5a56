#include "engine/debug/filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

constexpr int kDeepestFilter = 64;

struct Token {
  enum class Kind { word, number, text, sign, end };

  Kind kind = Kind::end;
  std::string text;
  std::size_t column = 0;
};

struct Operand {
  enum class Source { literal, field, presence, id, prefab, label };
  enum class Type { number, text, flag, any };

  Source source = Source::literal;
  Type type = Type::any;
  Value literal{};
  FieldPath path{};
  std::optional<std::size_t> element{};  ///< Of a vector or a rectangle.

  Value read(const State& state, Entity entity) const {
    switch (source) {
      case Source::literal: return literal;
      case Source::presence: return state.world().row(entity, path.schema->id) != nullptr;
      case Source::id: return state.origin(entity).id.text();
      case Source::prefab: return state.origin(entity).prefab.text();
      case Source::label: return entity_label(state, entity);
      case Source::field: break;
    }
    const Value value = value_at(state, entity, path);
    return element && value.is_list() ? value.items().at(*element) : value;
  }
};

enum class Test { any, all, none, equal, unequal, less, at_most, greater, at_least, contains };

}  // namespace

struct Filter::Node {
  Test test = Test::all;
  std::vector<Node> parts{};
  Operand left{};
  Operand right{};
};

namespace {

using Node = Filter::Node;

Error complaint(std::size_t column, std::string message) {
  return {"", fmt::format("column {}", column + 1), std::move(message)};
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return std::isalnum(code) != 0 || letter == '_' || letter == '.' || code >= 0x80;
}

/// Where a word ends, or npos if a backquote in it is never closed.
std::size_t word_end(std::string_view text, std::size_t at) {
  for (; at < text.size() && (is_word_letter(text[at]) || text[at] == '`'); ++at) {
    if (text[at] == '`') at = text.find('`', at + 1);
    if (at == std::string_view::npos) break;
  }
  return at;
}

/// Splits at the dots outside backquotes, which let a name have any other character.
std::vector<std::string> names_in(std::string_view word) {
  std::vector<std::string> names(1);
  bool quoted = false;
  for (const char letter : word) {
    if (letter == '`') {
      quoted = !quoted;
    } else if (letter == '.' && !quoted) {
      names.emplace_back();
    } else {
      names.back() += letter;
    }
  }
  return names;
}

Result<std::vector<Token>> tokenise(std::string_view text) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != std::string_view::npos;) {
    const char first = text[at];
    std::size_t end = at + 1;
    if (first == '"' || first == '\'') {
      end = text.find(first, end);
      if (end == std::string_view::npos) return complaint(at, "this quote is never closed");
      tokens.push_back({Token::Kind::text, std::string(text.substr(at + 1, end++ - at - 1)), at});
    } else if (is_word_letter(first) || first == '-' || first == '`') {
      end = word_end(text, first == '-' ? end : at);
      if (end == std::string_view::npos) return complaint(at, "a backquote in this name is never closed");
      const bool is_number = is_digit(first) || first == '-' || first == '.';
      tokens.push_back(
          {is_number ? Token::Kind::number : Token::Kind::word, std::string(text.substr(at, end - at)), at});
    } else {
      for (const std::string_view pair : {"==", "!=", "<=", ">=", "&&", "||"}) {
        if (text.substr(at, 2) == pair) ++end;
      }
      tokens.push_back({Token::Kind::sign, std::string(text.substr(at, end - at)), at});
    }
    at = end;
  }
  tokens.push_back({Token::Kind::end, "", text.size()});
  return tokens;
}

Operand::Type type_of(const Field& field) {
  switch (field.type) {
    case FieldType::integer:
    case FieldType::real: return Operand::Type::number;
    case FieldType::boolean: return Operand::Type::flag;
    case FieldType::text:
    case FieldType::choice:
    case FieldType::colour: return Operand::Type::text;
    default: return Operand::Type::any;
  }
}

Operand literal(Value value, Operand::Type type) { return {Operand::Source::literal, type, std::move(value)}; }
Operand field_operand(const Schema& schema, const Field& field) {
  return {Operand::Source::field, type_of(field), {}, {&schema, &field}};
}

class Parser {
 public:
  Parser(std::vector<Token> tokens, const Schemas& known, const Schemas& preferred)
      : tokens_(std::move(tokens)), known_(&known), preferred_(&preferred) {}

  Result<Node> parse() {
    if (peek().kind == Token::Kind::end) return Node{};
    Result<Node> node = list(Test::any, 0);
    if (node && peek().kind != Token::Kind::end) return expected(R"("and", "or" or a comparison)");
    return node;
  }

 private:
  const Token& peek() const { return tokens_[next_]; }

  bool take(std::string_view word, std::string_view sign) {
    const bool found = (peek().kind == Token::Kind::word && lower_case(peek().text) == word) ||
                       (peek().kind == Token::Kind::sign && peek().text == sign);
    next_ += found ? 1 : 0;
    return found;
  }

  Error expected(std::string_view what) const {
    const std::string found = peek().kind == Token::Kind::end ? "the end" : '"' + peek().text + '"';
    return complaint(peek().column, fmt::format("expected {}, not {}", what, found));
  }

  /// Terms joined by `or`, or by `and`, which binds tighter.
  Result<Node> list(Test joint, int depth) {
    Node node{joint};
    do {
      Result<Node> part = joint == Test::any ? list(Test::all, depth) : term(depth);
      if (!part) return part;
      node.parts.push_back(*std::move(part));
    } while (joint == Test::any ? take("or", "||") : take("and", "&&"));
    return node;
  }

  Result<Node> term(int depth) {
    if (depth > kDeepestFilter) return complaint(peek().column, "the filter is nested too deeply");
    if (take("not", "!")) {
      Result<Node> inner = term(depth + 1);
      return inner ? Node{Test::none, {*std::move(inner)}} : inner;
    }
    if (!take("", "(")) return comparison();
    Result<Node> inner = list(Test::any, depth + 1);
    if (inner && !take("", ")")) return expected("\")\"");
    return inner;
  }

  std::optional<Test> take_comparison() {
    if (take("", "==") || take("", "=")) return Test::equal;
    if (take("", "!=")) return Test::unequal;
    if (take("", "<")) return Test::less;
    if (take("", "<=")) return Test::at_most;
    if (take("", ">")) return Test::greater;
    if (take("", ">=")) return Test::at_least;
    if (take("contains", "~")) return Test::contains;
    return std::nullopt;
  }

  Result<Node> comparison() {
    const Token& left_token = peek();
    if (left_token.kind == Token::Kind::sign || left_token.kind == Token::Kind::end)
      return expected("a field or a component");
    ++next_;
    const std::optional<Test> test = take_comparison();
    const Result<Operand> left = operand(left_token, test.has_value());
    if (!left) return left.error();
    if (!test) {
      if (left->type == Operand::Type::flag) return Node{Test::equal, {}, *left, literal(true, Operand::Type::flag)};
      return expected(fmt::format("a comparison such as == or < after {}", left_token.text));
    }

    const Token& right_token = peek();
    if (right_token.kind == Token::Kind::sign || right_token.kind == Token::Kind::end) return expected("a value");
    ++next_;
    // Beside text, a plain word is text too, as in `prefab == key`.
    const bool wants_text = left->type == Operand::Type::text || left->type == Operand::Type::any;
    const bool is_plain_word = right_token.kind == Token::Kind::word && !keyword(right_token.text) &&
                               right_token.text.find_first_of(".`") == std::string::npos;
    const Result<Operand> right =
        wants_text && is_plain_word ? literal(right_token.text, Operand::Type::text) : operand(right_token, true);
    if (!right) return right.error();
    Node node{*test, {}, *left, *right};
    if (const auto problem = mismatch(node, left_token.text)) return complaint(right_token.column, *problem);
    return node;
  }

  static std::optional<std::string> mismatch(const Node& node, const std::string& left_name) {
    if (node.test == Test::contains) return std::nullopt;
    constexpr std::array<std::string_view, 3> kTypes{"a number", "text", "true or false"};
    const auto [left, right] = std::pair(node.left.type, node.right.type);
    if (left != right && left != Operand::Type::any && right != Operand::Type::any) {
      return fmt::format("{} is {}, so it cannot be compared with {}", left_name,
                         kTypes.at(static_cast<std::size_t>(left)), kTypes.at(static_cast<std::size_t>(right)));
    }
    const Field* field = node.left.path.field;
    const Value& value = node.right.literal;
    if (field != nullptr && !field->choices.empty() && value.is_text() &&
        std::ranges::count(field->choices, value.text()) == 0) {
      return unknown_name(field->name, value.text(), field->choices);
    }
    return std::nullopt;
  }

  static std::optional<Operand> keyword(const std::string& word) {
    if (word == "true" || word == "false") return literal(word == "true", Operand::Type::flag);
    if (word == "null") return literal({}, Operand::Type::any);
    return std::nullopt;
  }

  Result<Operand> operand(const Token& token, bool is_compared) const {
    if (token.kind == Token::Kind::text) return literal(token.text, Operand::Type::text);
    if (token.kind == Token::Kind::number) {
      double number = 0;
      const char* end = token.text.data() + token.text.size();
      const auto [stop, error] = std::from_chars(token.text.data(), end, number);
      if (stop != end || error != std::errc()) return complaint(token.column, '"' + token.text + "\" is not a number");
      return literal(number, Operand::Type::number);
    }
    if (std::optional<Operand> constant = keyword(token.text)) return *std::move(constant);
    const std::vector<std::string> names = names_in(token.text);
    Result<Operand> found = names.size() == 1 ? lone_name(names[0], is_compared) : dotted_name(names);
    if (!found) return complaint(token.column, found.error().message);
    return found;
  }

  Result<Operand> lone_name(const std::string& name, bool is_compared) const {
    const Result<const Schema*> component = find_component(*known_, name);
    if (component && !is_compared) return Operand{Operand::Source::presence, Operand::Type::flag, {}, {*component}};
    std::vector<std::string> valid{"id", "prefab", "entity"};
    for (const Schema* schema : *preferred_) {
      if (const Result<const Field*> field = find_field(*schema, name)) return field_operand(*schema, **field);
      for (const Field& field : schema->fields) valid.push_back(field.name);
    }
    if (component) return main_field(**component);
    if (name == "id") return Operand{Operand::Source::id, Operand::Type::text};
    if (name == "prefab") return Operand{Operand::Source::prefab, Operand::Type::text};
    if (name == "entity") return Operand{Operand::Source::label, Operand::Type::text};
    for (const Schema* schema : *known_) valid.push_back(schema->name);
    return Error{"", "", unknown_name("name", name, valid)};
  }

  /// What a component stands for in a comparison, as in `health < 3`.
  static Result<Operand> main_field(const Schema& schema) {
    if (schema.fields.empty()) return Operand{Operand::Source::presence, Operand::Type::flag, {}, {&schema}};
    const Field* field = schema.fields.size() == 1 ? &schema.fields.front() : schema.find(schema.name);
    if (field != nullptr) return field_operand(schema, *field);
    return Error{"", "", fmt::format("say which field of {}: {}", schema.name, join(schema.field_names(), ", "))};
  }

  Result<Operand> dotted_name(const std::vector<std::string>& names) const {
    const Result<const Schema*> schema = find_component(*known_, names[0]);
    if (!schema) return schema.error();
    const Result<const Field*> field = find_field(**schema, names[1]);
    if (!field) return field.error();
    Operand result = field_operand(**schema, **field);
    if (names.size() == 2) return result;
    std::vector<std::string> parts;
    if ((*field)->type == FieldType::vector) parts = {"x", "y"};
    if ((*field)->type == FieldType::rectangle) parts = {"x", "y", "width", "height"};
    if (parts.empty() || names.size() > 3)
      return Error{"", "", fmt::format("{} has no parts", names[names.size() - 2])};
    const auto part = std::ranges::find(parts, names[2]);
    if (part == parts.end()) return Error{"", "", unknown_name("part", names[2], parts)};
    result.element = static_cast<std::size_t>(part - parts.begin());
    result.type = Operand::Type::number;
    return result;
  }

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  const Schemas* known_;
  const Schemas* preferred_;
};

std::partial_ordering order_of(const Value& a, const Value& b) {
  if (a.is_number() && b.is_number()) return a.number() <=> b.number();
  if (a.is_text() && b.is_text()) return a.text() <=> b.text();
  return std::partial_ordering::unordered;
}

bool passes(const Node& node, const State& state, Entity entity) {
  const auto part_passes = [&](const Node& part) { return passes(part, state, entity); };
  if (node.test == Test::any) return std::ranges::any_of(node.parts, part_passes);
  if (node.test == Test::all) return std::ranges::all_of(node.parts, part_passes);
  if (node.test == Test::none) return std::ranges::none_of(node.parts, part_passes);
  for (const Operand* side : {&node.left, &node.right}) {
    if (side->source == Operand::Source::field && state.world().row(entity, side->path.schema->id) == nullptr)
      return false;
  }
  const Value left = node.left.read(state, entity);
  const Value right = node.right.read(state, entity);
  switch (node.test) {
    case Test::equal: return left == right;
    case Test::unequal: return left != right;
    case Test::less: return std::is_lt(order_of(left, right));
    case Test::at_most: return std::is_lteq(order_of(left, right));
    case Test::greater: return std::is_gt(order_of(left, right));
    case Test::at_least: return std::is_gteq(order_of(left, right));
    default: return contains_ignoring_case(value_text(left), value_text(right));
  }
}

}  // namespace

Result<Filter> Filter::parse(std::string_view text, const Schemas& known, const Schemas& preferred) {
  Result<std::vector<Token>> tokens = tokenise(text);
  if (!tokens) return tokens.error();
  Result<Node> root = Parser(*std::move(tokens), known, preferred).parse();
  if (!root) return root.error();
  Filter filter;
  filter.root_ = std::make_shared<const Node>(*std::move(root));
  return filter;
}

bool Filter::matches(const State& state, Entity entity) const { return !root_ || passes(*root_, state, entity); }

}  // namespace gridwright
