#include <array>
#include <set>

#include "app/editor/model/definitions.hpp"
#include "app/editor/model/fragment.hpp"
#include "app/editor/model/resizing.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "app/editor/workspace/brushes.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/own_components.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::editor {
namespace {

/// Makes one random edit after another, each by the way that the window makes it.
class Designer {
 public:
  Designer(Document& document, std::uint32_t seed) : document_(&document), random_(seed) {
    const Level other = testing::random_level(seed + 1000);
    clipboard_ = write_level(other);
  }

  void edit() {
    using Edit = void (Designer::*)();
    constexpr std::array<Edit, 20> kEdits{
        &Designer::use_tool,        &Designer::use_tool,         &Designer::use_tool,      &Designer::use_tool,
        &Designer::use_tool,        &Designer::use_tool,         &Designer::link,          &Designer::drag_vertex,
        &Designer::edit_selection,  &Designer::edit_selection,   &Designer::use_clipboard, &Designer::edit_field,
        &Designer::edit_field,      &Designer::edit_components,  &Designer::edit_held,     &Designer::edit_id,
        &Designer::define_a_prefab, &Designer::define_component, &Designer::edit_level,    &Designer::step_back};
    choose_options();
    (this->*any(kEdits))();
  }

 private:
  int below(int count) { return static_cast<int>(random_.below(static_cast<std::uint32_t>(count))); }
  bool one_in(int count) { return below(count) == 0; }
  template <class Range>
  typename Range::value_type any(const Range& range) {
    return *std::next(range.begin(), below(static_cast<int>(range.size())));
  }

  const Level& level() const { return document_->level(); }
  const Layers& layers() const { return toolbox_.options().layers; }
  std::string any_name() { return any(std::array{"a", "b", "hero", "portal1", "wall", "ключ", "two words", "q\"/~"}); }
  std::string any_prefab() { return any(document_->resolver().prefab_names()); }
  Orientation any_orientation() { return any(std::array{kFlipHorizontal, kFlipVertical, kClockwise, kAnticlockwise}); }
  /// Now and then just off the board.
  Cell any_cell() {
    const int margin = one_in(8) ? 1 : 0;
    return {below(level().size().width + 2 * margin) - margin, below(level().size().height + 2 * margin) - margin};
  }

  void choose_options() {
    ToolOptions& options = toolbox_.change_options();
    options.mirror_left_right = one_in(5);
    options.mirror_top_bottom = one_in(5);
    for (bool& locked : options.layers.locked) locked = one_in(10);
    for (bool& hidden : options.layers.hidden) hidden = one_in(20);
    // A brush that is kept may outlive its prefab, its components and what it links to.
    if (!one_in(3)) options.brush = any(palette_brushes(document_->resolver())).spec;
  }

  void select_something() {
    const auto& entries = document_->index().entries();
    if (one_in(2) && !entries.empty()) return document_->select({any(entries).spot});
    if (one_in(3)) return document_->select(find_entities(*document_, any_prefab(), FindBy::prefab));
    select_box(*document_, Box::between(any_cell(), any_cell()));
  }

  Subject any_subject() {
    select_something();
    Subject subject;
    if (one_in(4)) subject.prefab = level().prefabs.empty() || one_in(2) ? any_prefab() : any(level().prefabs).name;
    if (one_in(5)) subject.held.push_back({});
    return subject;
  }

  void use_tool() {
    toolbox_.choose(any(all_tools()).id);
    Pointer pointer{over(any_cell()).point, one_in(5), one_in(4), one_in(12)};
    toolbox_.point(*document_, pointer);
    toolbox_.press(*document_, pointer, one_in(6) ? Button::right : Button::left);
    for (int moves = below(3); moves > 0; --moves) {
      pointer.point = over(any_cell()).point;
      toolbox_.point(*document_, pointer);
    }
    const std::size_t step = document_->current_step();
    toolbox_.release(*document_);
    EXPECT_LE(document_->current_step(), step + 1);
  }

  void link() {
    const auto& entries = document_->index().entries();
    if (entries.empty()) return;
    toolbox_.choose("link");
    const Cell from = any(entries).spot.cell;
    const Cell to = any(entries).spot.cell;
    drag(toolbox_, *document_, from, to, one_in(5) ? Button::right : Button::left);
  }

  void drag_vertex() {
    const Cell cell = any_cell();
    document_->select({{cell, 0}});
    if (document_->selection().empty()) return;
    set_value(*document_, {}, "shape", "points", json("[[-0.4, -0.4], [0.4, -0.4], [0, 0.4]]"));
    toolbox_.choose("vertices");
    const std::vector<Vec2> handles = vertex_handles(document_->piece({cell, 0}), cell);
    const Vec2 start = one_in(2) ? handles.at(0) : (handles.at(0) + handles.at(1)) * 0.5;
    toolbox_.press(*document_, {start}, one_in(3) ? Button::right : Button::left);
    toolbox_.point(*document_, over(any_cell()));
    toolbox_.release(*document_);
  }

  void edit_selection() {
    select_something();
    switch (below(6)) {
      case 0: return delete_selection(*document_, layers());
      case 1:
      case 2: return duplicate_selection(*document_, layers());
      case 3: return move_selection(*document_, any(kDirections), layers());
      default: reorient_selection(*document_, any_orientation(), "Turn", layers());
    }
  }

  void use_clipboard() {
    if (one_in(2)) {
      Level fragment =
          must(parse_levels(one_in(10) ? "#####\n#@$.#\n#####\n" : clipboard_, standard_catalog())).levels.front();
      if (one_in(3)) fragment = reoriented(fragment, any_orientation(), standard_catalog());
      return paste(*document_, fragment, any_cell(), layers());
    }
    select_something();
    const Selection spots = editable_part(*document_, document_->selection(), layers());
    if (spots.empty()) return;
    clipboard_ = write_level(copy_fragment(*document_, spots));
    if (one_in(2)) document_->edit("Cut", [&](Draft& draft) { remove_entities(*document_, draft, spots); });
  }

  Value any_value(const Field& field) {
    const auto number = [&] { return std::clamp((below(9) - 4) / 2.0, field.minimum, field.maximum); };
    const auto& ids = document_->index().ids();
    switch (field.type) {
      case FieldType::integer: return field.allowed.empty() ? static_cast<std::int64_t>(number()) : any(field.allowed);
      case FieldType::real: return number();
      case FieldType::boolean: return one_in(2);
      case FieldType::text: return any_name();
      case FieldType::choice: return any(field.choices);
      case FieldType::link: return ids.empty() || one_in(5) ? Value() : Value(any(ids).first);
      case FieldType::vector: return Value::list({number(), number()});
      case FieldType::vectors: return Value::list({Value::list({number(), number()}), Value::list({0, 1})});
      case FieldType::colour: return any(std::array{"#ff0000", "#00ff0080"});
      case FieldType::rectangle: return Value::list({number(), number(), 1, 2});
      case FieldType::json: return Value::object({{any_name(), Value::list({below(3), Value()})}});
      case FieldType::held: return Value::list();
    }
    return {};
  }

  const Schema& any_component() {
    const Resolver& resolver = document_->resolver();
    if (!resolver.own_components().empty() && one_in(2)) return *any(resolver.own_components());
    if (one_in(4)) return *resolver.component(any(std::array{"portal", "pathfinding", "transform"}));
    return *any(resolver.components());
  }

  void edit_field() {
    const Subject subject = any_subject();
    const Schema& schema = any_component();
    if (schema.fields.empty()) return;
    const std::string component = schema.name;
    const Field field = any(schema.fields);
    const std::uint64_t gesture = unique_number();
    for (int i = below(2); i >= 0; --i)
      set_value(*document_, subject, component, field.name, any_value(field), gesture);
  }

  void edit_components() {
    const Subject subject = any_subject();
    const Schema& schema = any_component();
    const int kind = below(3);
    edit_subject(*document_, subject, [&](EntitySpec& spec, const Piece* base) {
      if (kind == 0) add_component(spec, base, schema);
      if (kind == 1) remove_component(spec, base, schema);
      if (kind == 2 && !schema.fields.empty()) reset_field(spec, base, schema, schema.fields.front());
    });
  }

  void edit_held() {
    const Subject subject = any_subject();
    const Pocket pocket = one_in(4) ? Pocket::status : Pocket::inventory;
    if (!one_in(4)) return hold(*document_, subject, EntitySpec::of(any_prefab()), pocket);
    edit_subject(*document_, subject,
                 [&](EntitySpec& spec, const Piece* base) { set_held_specs(spec, base, pocket, {}); });
  }

  void edit_id() {
    const Subject subject = any_subject();
    set_id(*document_, subject, one_in(5) ? "" : any_name());
  }

  void define_a_prefab() {
    select_something();
    if (level().prefabs.empty() || one_in(2)) {
      if (!document_->selection().empty()) save_as_prefab(*document_, document_->selection().back(), any_name());
      return;
    }
    // The name is passed by reference into the level, as a careless caller would.
    const std::string& name = level().prefabs.back().name;
    if (one_in(2)) return delete_prefab(*document_, name);
    rename_prefab(*document_, name, any_name());
  }

  void define_component() {
    if (level().components.members().empty() || one_in(8)) add_own_component(*document_, any_name());
    if (level().components.members().empty()) return;
    const std::string name = any(level().components.members()).key;
    const std::string type = one_in(5) ? "entity" : any(own_field_types());
    Value field = Value::object({{"name", any_name()}, {"type", type}});
    if (type == "enum") field.set("choices", Value::list({"a", "b"}));
    if (type == "int" && one_in(2)) field.set("min", 0);
    const auto index = static_cast<std::size_t>(below(4));
    switch (below(10)) {
      case 0: return delete_own_component(*document_, name);
      case 1: return set_own_component_help(*document_, name, any_name());
      case 2: rename_own_component(*document_, name, any_name()); break;
      case 3: set_own_field(*document_, name, index, {}); break;
      default: set_own_field(*document_, name, index, field);
    }
  }

  void edit_level() {
    if (one_in(5)) return crop_to_content(*document_);
    if (one_in(2)) return resize(*document_, {{3 + below(16), 1 + below(9)}, {below(3), below(3)}});
    document_->edit("Settings", [&](Draft& draft) {
      switch (below(6)) {
        case 0: draft.level.name = any_name(); break;
        case 1: draft.level.seed = random_.next(); break;
        case 2: draft.level.turn_limit = 1 + below(50); break;
        case 3: draft.level.objective = {any(std::array{"exit", "default", "push"})}; break;
        case 4: draft.level.judge = one_in(2) ? Judge::turn : Judge::submove; break;
        default: draft.level.minimum = 1 + below(9);
      }
    });
  }

  void step_back() {
    for (int i = below(3); i >= 0; --i) document_->undo();
    if (one_in(2)) document_->redo();
  }

  Document* document_;
  Mulberry32 random_;
  Toolbox toolbox_;
  std::string clipboard_;
};

void collect(const Piece& piece, std::multiset<std::string>& ids, std::set<std::string>& targets) {
  if (!piece.id.empty()) ids.insert(piece.id);
  for (const Piece::Link& link : piece.links) targets.insert(link.target);
  for (const Piece::Holding& holding : piece.held) collect(holding.piece, ids, targets);
}

std::string describe(const LevelIndex& index) {
  const auto at = [](Spot spot) { return to_json(Value::list({spot.cell.x, spot.cell.y, spot.index})); };
  std::string text = index.agent() ? at(*index.agent()) : "";
  for (const auto& [spot, piece] : index.entries()) text += at(spot) + to_json(spec_to_value(written_out(*piece)));
  for (const auto& [id, spot] : index.ids()) text += id + at(spot);
  for (const Arrow& arrow : index.arrows()) text += at(arrow.from) + (arrow.role == nullptr ? "-" : "k") + at(arrow.to);
  return text;
}

void expect_whole_links(const Level& level, const Resolver& resolver) {
  std::multiset<std::string> ids;
  std::set<std::string> targets;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    for (const Piece& piece : resolver.resolve(stack)) collect(piece, ids, targets);
  });
  for (const Prefab& prefab : level.prefabs) {
    if (const Piece* piece = resolver.prefab(prefab.name)) collect(*piece, ids, targets);
  }
  for (const std::string& id : ids) EXPECT_EQ(ids.count(id), 1U) << "repeated id " << id;
  for (const std::string& target : targets) EXPECT_TRUE(ids.contains(target)) << "dangling link to " << target;
}

void expect_sound(const Document& document) {
  const Level& level = document.level();
  const Resolver resolver(level, standard_catalog());
  expect_whole_links(level, resolver);

  const Selection& selection = document.selection();
  EXPECT_TRUE(std::is_sorted(selection.begin(), selection.end()));
  for (const Spot spot : selection) EXPECT_LT(spot.index, level.board.at(spot.cell).size());

  LevelIndex fresh;
  fresh.update(level.board, resolver);
  EXPECT_EQ(describe(document.index()), describe(fresh));

  const std::string bytes = write_level(level);
  Level read = must(parse_level(bytes));
  EXPECT_EQ(write_level(read), bytes);
  read.legend = level.legend;
  EXPECT_TRUE(read == level) << "a save would be refused";
}

void edit_at_random(const Level& start, std::uint32_t seed) {
  constexpr int kEdits = 200;
  Document document(start, standard_catalog());
  Designer designer(document, seed);
  std::map<std::uint64_t, std::string> bytes{{document.revision(), write_level(start)}};
  for (int i = 0; i < kEdits; ++i) {
    designer.edit();
    expect_sound(document);
    bytes.try_emplace(document.revision(), write_level(document.level()));
    ASSERT_FALSE(::testing::Test::HasFailure())
        << "edit " << i << ", " << document.history()[document.current_step()].label << "\n"
        << write_level(document.level());
  }
  EXPECT_GT(document.history().size(), 25U);

  while (document.can_redo()) document.redo();
  const std::string last = write_level(document.level());
  while (document.can_undo()) {
    document.undo();
    if (const auto seen = bytes.find(document.revision()); seen != bytes.end()) {
      ASSERT_EQ(write_level(document.level()), seen->second);
    }
  }
  EXPECT_EQ(write_level(document.level()), write_level(start));
  expect_sound(document);
  while (document.can_redo()) document.redo();
  EXPECT_EQ(write_level(document.level()), last);
  expect_sound(document);
}

class RandomEdits : public ::testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomEdits, OfABundledLevelAreSoundAndUndone) {
  const std::vector<std::string> paths = must(list_pack(testing::source_path("levels")));
  edit_at_random(must(load_level(paths.at(GetParam() % paths.size()))), GetParam());
}

TEST_P(RandomEdits, OfARandomLevelAreSoundAndUndone) {
  edit_at_random(testing::random_level(GetParam()), GetParam() + 500);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, ::testing::Range(0U, 12U));

}  // namespace
}  // namespace gridwright::editor
