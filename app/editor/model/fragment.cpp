#include "app/editor/model/fragment.hpp"

#include <algorithm>

#include "app/editor/model/art_transfer.hpp"
#include "app/editor/model/definition_transfer.hpp"
#include "app/editor/model/placing.hpp"
#include "app/editor/model/resizing.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/model/tags.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

/// Calls `visit(cell, spots)` for each run of a selection that shares a cell.
template <class Visit>
void each_cell(const Selection& selection, Visit visit) {
  for (auto first = selection.begin(); first != selection.end();) {
    const auto last = std::find_if(first, selection.end(), [&](Spot spot) { return spot.cell != first->cell; });
    visit(first->cell, std::span<const Spot>(first, last));
    first = last;
  }
}

void remove_spec(Level& level, Spot spot) {
  std::vector<EntitySpec> specs = level.board.at(spot.cell).specs();
  specs.erase(specs.begin() + static_cast<std::ptrdiff_t>(spot.index));
  level.board.set(spot.cell, Stack(std::move(specs)));
}

void keep_editable(Level& fragment, const Resolver& resolver, const Layers& layers) {
  const Board whole = fragment.board;
  const auto can_edit = [&](const Piece& piece) { return layers.can_edit(piece); };
  whole.each_stack([&](Cell cell, const Stack& stack) {
    const std::vector<Piece>& pieces = resolver.resolve(stack);
    if (std::ranges::all_of(pieces, can_edit)) return;
    std::vector<EntitySpec> specs;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (can_edit(pieces[i])) specs.push_back(stack[i]);
    }
    fragment.board.set(cell, Stack(std::move(specs)));
  });
}

bool is_only_ground(const Level& fragment, const Resolver& resolver) {
  bool only_ground = true;
  fragment.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    only_ground = only_ground && std::ranges::all_of(resolver.resolve(stack), is_ground);
  });
  return only_ground;
}

/// Settles who the agent is when both have one, and returns the id that links to the fragment's agent should take.
std::map<std::string, std::string> settle_agent(const Document& document, Level& level, Level& fragment,
                                                const Resolver& resolver, Arrival arrival) {
  LevelIndex index;
  index.update(fragment.board, resolver);
  const std::optional<Spot> own = document.index().agent();
  if (!own || !index.agent() || document.rules_name_player()) return {};
  const Spot copy = *index.agent();
  const std::string copy_id = fragment.board.at(copy.cell)[copy.index].id;
  const std::string& own_id = document.spec(*own).id;
  if (arrival == Arrival::duplicated) {
    remove_spec(fragment, copy);
    return {{copy_id, own_id}};
  }
  remove_spec(level, *own);
  if (own_id.empty()) return {};
  if (!copy_id.empty()) return {{copy_id, own_id}};
  const std::string stand_in = "\n";  // No one's id, to be renamed with the rest.
  edit_spec(fragment, copy, [&](EntitySpec& spec) { spec.id = stand_in; });
  return {{stand_in, own_id}};
}

/// The ids that the level was opened with on the cells that have changed since, such as those of what was cut.
std::set<std::string> earlier_ids(const Document& document) {
  const Board& opened = document.history().front().level.board;
  std::set<std::string> ids;
  if (opened.size() != document.level().size()) return ids;
  opened.each_difference(document.level().board, [&](Cell cell) {
    for (const EntitySpec& spec : opened.at(cell)) {
      if (!spec.id.empty()) ids.insert(spec.id);
    }
  });
  return ids;
}

void freshen_ids(const Document& document, Level& fragment, const Resolver& resolver, Cell corner,
                 std::map<std::string, std::string> renamed) {
  const std::set<std::string> earlier = earlier_ids(document);
  std::set<std::string> given;
  const auto is_taken = [&](const std::string& id) { return document.index().has_id(id) || given.contains(id); };
  const auto id_for = [&](const std::string& id) {
    if (const auto settled = renamed.find(id); settled != renamed.end() && !given.contains(settled->second))
      return settled->second;
    // An id that the editor made for another level may be pasted on another branch of this one too.
    const bool stays = !is_taken(id) && (!has_tag(id) || earlier.contains(id));
    return stays ? id : tagged(id, hash_of_this_run().add(corner), is_taken);
  };
  edit_every_spec(fragment, [&](EntitySpec& spec) {
    if (spec.id.empty()) return;
    const std::string id = id_for(spec.id);
    given.insert(id);
    renamed.try_emplace(std::exchange(spec.id, id), id);
  });
  edit_every_spec(fragment, [&](EntitySpec& spec) {
    const Piece* base = resolver.prefab(spec.prefab);
    // A link that comes from the prefab is written out first, so that it follows like the rest.
    if (base != nullptr && !base->links.empty()) {
      for (const Piece::Link& link : resolver.resolve(spec).links) {
        if (const auto inside = renamed.find(link.target); inside != renamed.end() && inside->second != link.target)
          spec.set(link.schema->name, link.field->name, link.target);
      }
    }
    edit_links(spec, resolver, [&](const Field& field, std::string& target) {
      if (const auto inside = renamed.find(target); inside != renamed.end()) {
        target = inside->second;
      } else if (field.mutual || !document.index().has_id(target)) {
        target.clear();
      }
    });
  });
}

/// The stack after the fragment's has landed on it, and where in it the newcomers are.
struct Landing {
  Stack below;  ///< Kept, so that its identity stays its own.
  Stack stack;
  std::vector<std::size_t> places;
};

Landing land(const Stack& below, const Stack& above, const Resolver& resolver, const Placer& placer,
             bool ground_clears) {
  const std::vector<Piece>& pieces = resolver.resolve(above);
  std::vector<EntitySpec> specs = below.specs();
  if (ground_clears && std::ranges::any_of(pieces, is_ground)) {
    std::erase_if(specs, [&](const EntitySpec& spec) { return !placer.is_protected(resolver.resolve(spec)); });
  }
  // Displace first and add afterwards, so that the newcomers do not displace each other.
  for (const EntitySpec& spec : above) {
    const std::size_t place = placer.drop(specs, spec);
    specs.erase(specs.begin() + static_cast<std::ptrdiff_t>(place));
  }
  Landing landing{below, {}, {}};
  for (const EntitySpec& spec : above) {
    const std::size_t place = placer.add(specs, spec);
    for (std::size_t& earlier : landing.places) earlier += earlier >= place ? 1 : 0;
    landing.places.push_back(place);
  }
  landing.stack = specs == below.specs() ? below : Stack(std::move(specs));
  return landing;
}

}  // namespace

Box bounds_of(const Selection& selection) {
  Box box{selection.front().cell, selection.front().cell};
  for (const Spot spot : selection) box = box.including(spot.cell);
  return box;
}

Level copy_fragment(const Document& document, const Selection& selection) {
  const Box box = bounds_of(selection);
  Level fragment;
  fragment.board = Board(box.size());
  each_cell(selection, [&](Cell cell, std::span<const Spot> spots) {
    Stack stack = document.level().board.at(cell);
    if (spots.size() != stack.size()) {
      std::vector<EntitySpec> specs;
      for (const Spot spot : spots) specs.push_back(stack[spot.index]);
      stack = Stack(std::move(specs));
    }
    fragment.board.set(Cell{} + (cell - box.first), std::move(stack));
  });
  copy_definitions(fragment, document.level(), document.resolver());
  return fragment;
}

Level reoriented(const Level& fragment, Orientation orientation, const Catalog& catalog) {
  const Resolver resolver(fragment, catalog);
  const Box box = Box::between({}, Cell{} + orientation({fragment.size().width - 1, fragment.size().height - 1}));
  Level result = fragment;
  result.prefabs.clear();
  result.board = Board(box.size());
  const auto turned = [&](Cell cell) { return Cell{} + orientation(cell - Cell{}) + (Cell{} - box.first); };
  fragment.board.each_stack([&](Cell cell, const Stack& stack) { result.board.set(turned(cell), stack); });
  // A wide piece stands on the top left of its cells, which is now another of them.
  fragment.board.each_stack([&](Cell cell, const Stack& stack) {
    for (std::size_t i = 0; i < stack.size(); ++i) {
      const Size span = span_of(resolver.resolve(stack)[i]);
      if (span.area() == 1) continue;
      const Cell corner = Box::between(turned(cell), turned(Box::from(cell, span).last)).first;
      std::vector<EntitySpec> left = result.board.at(turned(cell)).specs();
      left.erase(std::ranges::find(left, stack[i]));
      result.board.set(turned(cell), Stack(std::move(left)));
      const Cell to{std::max(corner.x, 0), std::max(corner.y, 0)};
      std::vector<EntitySpec> joined = result.board.at(to).specs();
      joined.push_back(stack[i]);
      result.board.set(to, Stack(std::move(joined)));
    }
  });
  edit_every_spec(result, [&](EntitySpec& spec) { reorient(spec, resolver, orientation); });
  result.prefabs = fragment.prefabs;
  return result;
}

void remove_entities(const Document& document, Draft& draft, const Selection& selection) {
  const bool only_ground = std::ranges::all_of(selection, [&](Spot spot) { return is_ground(document.piece(spot)); });
  const Stack floor = bare_cell(document);
  each_cell(selection, [&](Cell cell, std::span<const Spot> spots) {
    const Stack& stack = document.level().board.at(cell);
    const auto is_terrain = [&](Spot spot) { return layer_of(document.piece(spot)) == Layer::terrain; };
    std::vector<EntitySpec> specs;
    bool has_ground = false;
    for (std::size_t i = 0; i < stack.size(); ++i) {
      if (std::ranges::count(spots, i, &Spot::index) > 0) continue;
      specs.push_back(stack[i]);
      has_ground = has_ground || is_ground(document.piece({cell, i}));
    }
    if (!only_ground && !has_ground && std::ranges::any_of(spots, is_terrain)) specs.insert(specs.begin(), floor[0]);
    draft.level.board.set(cell, specs == floor.specs() ? floor : Stack(std::move(specs)));
  });
  draft.selection.clear();
}

void place_fragment(const Document& document, Draft& draft, const Level& fragment, Cell corner, Arrival arrival,
                    const Layers& layers) {
  Level& level = draft.level;
  Level arriving = fragment;
  arriving.prefabs.clear();
  if (arrival == Arrival::pasted) {
    DefinitionTransfer transfer(fragment, level, document.resolver());
    edit_every_spec(arriving, [&](EntitySpec& spec) { transfer.translate(spec); });
    bring_art(level, fragment, document.resolver().catalog());
  }
  const Resolver resolver(level, document.resolver().catalog());
  if (arrival == Arrival::pasted) keep_editable(arriving, resolver, layers);
  // Ground that was lifted from under its pieces goes back under them.
  const bool ground_clears = arrival == Arrival::pasted || !is_only_ground(arriving, resolver);
  if (arrival != Arrival::moved) {
    auto renamed = settle_agent(document, level, arriving, resolver, arrival);
    freshen_ids(document, arriving, resolver, corner, std::move(renamed));
  }
  const Size needed{std::max(level.size().width, fragment.size().width),
                    std::max(level.size().height, fragment.size().height)};
  if (needed != level.size()) resize(level, needed, {}, bare_cell(document));

  draft.selection.clear();
  const Placer placer(resolver, layers, CollisionLayers(document));
  std::map<std::pair<const void*, const void*>, Landing> landings;
  arriving.board.each_stack([&](Cell from, const Stack& above) {
    const Cell cell = corner + (from - Cell{});
    if (!level.size().contains(cell)) return;
    const auto [entry, is_new] = landings.try_emplace({level.board.at(cell).identity(), above.identity()});
    if (is_new) entry->second = land(level.board.at(cell), above, resolver, placer, ground_clears);
    level.board.set(cell, entry->second.stack);
    for (const std::size_t place : entry->second.places) draft.selection.push_back({cell, place});
  });
}

Cell corner_within(Cell corner, Size size, Size board) {
  return {std::max(0, std::min(corner.x, board.width - size.width)),
          std::max(0, std::min(corner.y, board.height - size.height))};
}

}  // namespace gridwright::editor
