// Field tests and variables in `win` and `lose` lines, against trying every choice of pieces.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "tests/language/games.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

/// The fields of `tile`, each with its values as a file and as a rule has them. The model knows them by number.
struct TileField {
  std::string name;
  std::vector<Value> stored;
  Lines written;
};

const std::array<TileField, 4>& tile_fields() {
  static const std::array<TileField, 4> fields{{{"value", {0, 1, 2}, {"0", "1", "2"}},
                                                {"lit", {false, true}, {"false", "true"}},
                                                {"colour", {"red", "blue", "green"}, {"red", "blue", "green"}},
                                                {"label", {"", "to do"}, {"\"\"", "\"to do\""}}}};
  return fields;
}

struct ModelPiece {
  std::string prefab;
  std::vector<int> fields{};  ///< Empty without a tile.
};

/// `field comparison factor * variable + constant`. Each field has one variable.
struct ModelTest {
  std::size_t field = 0;
  std::string comparison = "=";
  int factor = 0;
  int constant = 0;
};

struct ModelTerm {
  bool is_absent = false;
  std::string name{};
  std::vector<ModelTest> tests{};
};

using ModelCell = std::vector<ModelPiece>;
using Variables = std::map<std::size_t, int>;

bool compares(int left, const std::string& comparison, int right) {
  if (left == right) return comparison != "!=" && comparison.ends_with('=');
  return comparison == "!=" || comparison.starts_with(left < right ? '<' : '>');
}

bool fits(const ModelPiece& piece, const ModelTerm& term, Variables& variables) {
  const bool is_named = term.name == piece.prefab || (term.name == "tile" && !piece.fields.empty()) ||
                        (term.name == "fruit" && piece.prefab != "gem");
  return is_named && std::ranges::all_of(term.tests, [&](const ModelTest& test) {
           if (piece.fields.empty()) return false;
           const int value = piece.fields[test.field];
           const int variable = test.factor == 0 ? 0 : variables.insert({test.field, value}).first->second;
           return compares(value, test.comparison, test.factor * variable + test.constant);
         });
}

/// The variables of each way in which the cell matches.
std::vector<Variables> ways(const ModelCell& cell, std::span<const ModelTerm> terms, const Variables& known) {
  if (terms.empty()) return {known};
  std::vector<Variables> found;
  for (const ModelPiece& piece : cell) {
    Variables more = known;
    if (!fits(piece, terms[0], more)) continue;
    if (terms[0].is_absent) return {};
    for (Variables& way : ways(cell, terms.subspan(1), more)) found.push_back(std::move(way));
  }
  return terms[0].is_absent ? ways(cell, terms.subspan(1), known) : found;
}

class ConditionTrial : Strewing {
 public:
  explicit ConditionTrial(std::uint32_t seed) : Strewing(seed), quantifier_(among({"all", "some", "no"})) {
    level = game({"@..."}, {"fruit = apple or berry"});
    for (int x = 1; x < 4; ++x) {
      ModelCell& cell = cells_.emplace_back();
      for (int count = between(0, 4); count > 0; --count) cell.push_back(place_piece({x, 0}));
    }
    std::string line = (is_loss_ ? "lose " : "win ") + quantifier_ + write_side(subject_);
    if (quantifier_ == "all" || one_in(2)) line += " on" + write_side(ground_);
    level.rules.push_back(line);
  }

  const Level& made() const { return level; }

  GameStatus expected() const {
    int subjects = 0;
    int grounded = 0;
    for (const ModelCell& cell : cells_) {
      for (const Variables& way : ways(cell, subject_, {})) {
        ++subjects;
        grounded += ways(cell, ground_, way).empty() ? 0 : 1;
      }
    }
    const bool holds = quantifier_ == "all" ? grounded == subjects : (grounded > 0) == (quantifier_ == "some");
    if (!holds) return GameStatus::playing;
    return is_loss_ ? GameStatus::lost : GameStatus::won;
  }

 private:
  int any_value(std::size_t field) { return between(0, static_cast<int>(tile_fields().at(field).stored.size()) - 1); }

  ModelPiece place_piece(Cell cell) {
    ModelPiece piece{among({"apple", "berry", "gem"})};
    EntitySpec spec = EntitySpec::of(piece.prefab);
    const std::size_t fields = one_in(5) ? 0 : tile_fields().size();
    for (std::size_t i = 0; i < fields; ++i) {
      const TileField& field = tile_fields().at(i);
      spec.set("tile", field.name, field.stored[static_cast<std::size_t>(piece.fields.emplace_back(any_value(i)))]);
    }
    level.board.add(cell, spec);
    return piece;
  }

  std::string write_test(ModelTerm& term) {
    ModelTest& test = term.tests.emplace_back();
    test.field = among<std::size_t>({0, 0, 0, 1, 2, 2, 3});
    const TileField& field = tile_fields().at(test.field);
    const std::string variable = "the_" + field.name;
    const std::string start = "tile." + field.name + " ";
    if (!is_bound_.at(test.field) && !term.is_absent && !one_in(3)) {
      is_bound_.at(test.field) = true;
      test.factor = 1;
      return start + "= " + variable;
    }
    test.comparison = test.field == 0 ? among({"=", "!=", "<", "<=", ">", ">="}) : among({"=", "!="});
    if (!is_bound_.at(test.field) || one_in(4)) {
      test.constant = any_value(test.field);
      return start + test.comparison + " " + field.written[static_cast<std::size_t>(test.constant)];
    }
    test.factor = 1;
    if (test.field != 0 || one_in(2)) return start + test.comparison + " " + variable;
    test.factor = among({-1, 2});
    test.constant = test.factor < 0 ? 2 : -1;
    return start + test.comparison + (test.factor < 0 ? " 2 - " + variable : " 2 * " + variable + " - 1");
  }

  std::string write_side(std::vector<ModelTerm>& terms) {
    std::string text;
    for (int count = among({1, 1, 2}); count > 0; --count) {
      ModelTerm term{!terms.empty() && one_in(2), among({"apple", "berry", "gem", "fruit", "tile"})};
      Lines tests;
      for (int left = among({0, 1, 1, 1, 2}); left > 0; --left) tests.push_back(write_test(term));
      text += (term.is_absent ? " no " : " ") + term.name + (tests.empty() ? "" : "{" + join(tests, ", ") + "}");
      terms.push_back(std::move(term));
    }
    return text;
  }

  std::string quantifier_;
  bool is_loss_ = one_in(2);
  std::vector<ModelCell> cells_;
  std::vector<ModelTerm> subject_;
  std::vector<ModelTerm> ground_;
  std::array<bool, 4> is_bound_{};
};

TEST(Conditions, AgreeWithTryingEveryChoiceOfPieces) {
  const int count = seed_count(1000);
  int held = 0;
  for (int seed = 0; seed < count; ++seed) {
    const ConditionTrial trial(static_cast<std::uint32_t>(seed));
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + trial.made().rules.back());
    ASSERT_EQ(play(trial.made(), "w").status(), trial.expected()) << write_level(trial.made());
    held += trial.expected() == GameStatus::playing ? 0 : 1;
  }
  EXPECT_GT(held, count / 4);
  EXPECT_LT(held, 3 * count / 4);
}

}  // namespace
}  // namespace gridwright::testing
