#include "engine/publish/shipping_form.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/base/json_size.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/project.hpp"
#include "engine/level/spawns.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright {
namespace {

std::size_t count_entities(const Level& level) {
  std::size_t count = 0;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) { count += stack.size(); });
  return count;
}

class Flattener {
 public:
  Flattener(const Level& level, const Catalog& catalog)
      : level_(&level),
        resolver_(level, catalog),
        spawns_(resolver_),
        is_large_(count_entities(level) > kMostWrittenOut),
        program_(program_of(level, resolver_)) {}

  Level run() && {
    Level flat = *level_;
    flat.legend.clear();
    flat.unread.erase("$schema");  // As a rule it is a path from the source's folder.
    if (!resolver_.definition_problems().empty()) return flat;

    std::unordered_map<const void*, Stack> stacks;
    level_->board.each_stack([&](Cell cell, const Stack& stack) {
      const auto [entry, is_new] = stacks.try_emplace(stack.identity());
      if (is_new) entry->second = flatten(stack);
      flat.board.set(cell, entry->second);
    });
    for (PlacedSpec& stray : flat.off_board) stray.spec = flatten(stray.spec);

    if (keeps_kinds()) note_kinds_of_rules();
    kept_.insert(spawns_.prefabs().begin(), spawns_.prefabs().end());
    std::vector<Prefab> prefabs;
    for (const auto& [name, piece] : kept_) {
      needs_definitions_ = needs_definitions_ || !can_write_out(*piece);
      prefabs.push_back({name, keeps_kinds() ? definition_of(name, *piece) : written_out(*piece)});
    }
    // Rules number the kinds by this order, and make a cell's pieces in it.
    const auto kind_of = [&](const Prefab& prefab) { return program_->kind_named(Symbol(prefab.name)); };
    if (keeps_kinds()) std::ranges::sort(prefabs, {}, kind_of);
    if (!needs_definitions_) flat.prefabs = std::move(prefabs);
    return flat;
  }

 private:
  bool keeps_kinds() const { return program_ != nullptr; }

  /// Written out, but still built on `base`.
  EntitySpec with_kind(const Piece& piece, const std::string& kind, const Piece* base) const {
    EntitySpec spec = written_out(piece);
    spec.prefab = kind;
    for (const Piece::Component& inherited : base != nullptr ? base->components : std::vector<Piece::Component>()) {
      if (piece.find(*inherited.schema) == nullptr) spec.remove(inherited.schema->name);
    }
    std::map<const Schema*, Value::List> pockets;
    for (const Piece::Holding& holding : piece.held)
      pockets[holding.pocket].push_back(spec_to_value(with_kind(holding.piece)));
    for (auto& [pocket, items] : pockets)
      spec.set(pocket->name, std::ranges::find(pocket->fields, FieldType::held, &Field::type)->name,
               Value::list(std::move(items)));
    return spec;
  }

  EntitySpec with_kind(const Piece& piece) const {
    return with_kind(piece, piece.prefab, resolver_.prefab(piece.prefab));
  }

  /// A built-in one names itself, as a level does to change it.
  EntitySpec definition_of(const std::string& name, const Piece& piece) const {
    const Prefab* own = level_->find_prefab(name);
    return own != nullptr ? with_kind(piece, own->spec.prefab, resolver_.base_of(*own))
                          : with_kind(piece, name, &piece);
  }

  /// With the kinds that it is built on.
  void note_kind(int kind) {
    while (kind >= 0) {
      const language::KindInfo& info = program_->vocabulary.kinds[static_cast<std::size_t>(kind)];
      if (!kinds_.insert(kind).second) return;
      kept_[info.name.text()] = resolver_.prefab(info.name.text());
      kind = info.base;
    }
  }

  /// All the level's own, since even an unused one decides what a name means, and those that rules name or make.
  void note_kinds_of_rules() {
    for (const Prefab& own : level_->prefabs) note_kind(program_->kind_named(Symbol(own.name)));
    for (int kind = 0; kind < std::ssize(program_->vocabulary.kinds); ++kind) {
      const auto names_it = [&](const language::Selector& selector) { return selector.matches({kind}); };
      if (std::ranges::any_of(program_->selectors, names_it)) note_kind(kind);
    }
    add_made_prefabs(*program_, spawns_);
    for (const auto& [name, piece] : spawns_.prefabs()) note_kind(program_->kind_named(Symbol(name)));
  }

  /// Not if it has a built-in component whose name the level has given to one of its own.
  bool can_write_out(const Piece& piece) const {
    return std::ranges::all_of(
               piece.components,
               [&](const Piece::Component& each) { return resolver_.component(each.schema->name) == each.schema; }) &&
           std::ranges::all_of(piece.held, [&](const Piece::Holding& each) { return can_write_out(each.piece); });
  }

  void note_needs(const Piece& piece) {
    if (keeps_kinds()) note_kind(program_->kind_named(Symbol(piece.prefab)));
    each_spawn(piece, [this](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) {
      if (spawns_.add(name)) needs_definitions_ = true;
    });
    for (const Piece::Holding& holding : piece.held) note_needs(holding.piece);
  }

  EntitySpec flatten(const EntitySpec& spec) {
    Problems problems;
    const Piece piece = resolver_.resolve(spec, "", problems);
    if (!problems.empty() || !can_write_out(piece)) {
      needs_definitions_ = true;
      return spec;
    }
    note_needs(piece);
    if (!is_large_ || !spec.is_plain()) return keeps_kinds() ? with_kind(piece) : written_out(piece);
    kept_[spec.prefab] = resolver_.prefab(spec.prefab);
    return spec;
  }

  Stack flatten(const Stack& stack) {
    std::vector<EntitySpec> specs;
    for (const EntitySpec& spec : stack) specs.push_back(flatten(spec));
    return Stack(std::move(specs));
  }

  const Level* level_;
  Resolver resolver_;
  Spawns spawns_;
  bool is_large_;
  std::shared_ptr<const language::Program> program_;
  std::map<std::string, const Piece*> kept_;
  std::set<int> kinds_;
  bool needs_definitions_ = false;  ///< Something stays as it was written, so the level's prefabs must too.
};

}  // namespace

Level shipping_form(const Level& level, const Catalog& catalog) {
  const Level whole = standalone(level);
  return Flattener(whole, catalog).run();
}

Result<std::string> write_shipping_form(const Level& level, const Catalog& catalog) {
  const Level flat = shipping_form(level, catalog);
  // A reader of version 1 may take an export's solution to mean that there is a minimum.
  Result<std::string> json = write_checked(flat, catalog, "", flat.solution && !flat.minimum ? 2 : 1);
  if (!json) return Error{"", json.error().place, "not exported, as " + json.error().message};
  // The mark that is added must not take it past what can be read.
  if (constexpr std::size_t kRoomForMark = 100; json->size() + kRoomForMark > kLargestFile)
    return Error{"", "", "not exported, as it would be too large to open again"};
  if (!flat.solution) return json;
  const Result<Play> start = Reducer::init(flat, {}, catalog);
  if (!start) return Error{"", start.error().place, "its export would be invalid: " + start.error().message};
  if (!wins_with(start->state, *flat.solution)) return Error{"", "", "its solution does not win its export"};
  return json;
}

}  // namespace gridwright
