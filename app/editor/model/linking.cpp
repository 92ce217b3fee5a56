#include "app/editor/model/linking.hpp"

#include <algorithm>

#include "app/editor/model/specs.hpp"
#include "app/editor/model/tags.hpp"

namespace gridwright::editor {
namespace {

const std::vector<LinkRole>& roles_of(const Document& document) { return document.resolver().catalog().link_roles; }

/// Of the link fields that no role owns, the first that is unset, else the first.
std::optional<Piece::Link> plain_link(const Document& document, const Piece& piece) {
  std::optional<Piece::Link> best;
  for (const Piece::Component& component : piece.components) {
    if (std::ranges::count(roles_of(document), component.schema, &LinkRole::owns) > 0) continue;
    for (const Field& field : component.schema->fields) {
      if (field.type != FieldType::link || (best && (best->target.empty() || !piece.target(field).empty()))) continue;
      best = {component.schema, &field, piece.target(field)};
    }
  }
  return best;
}

/// Reads a document, and writes to a draft of its level.
class DraftLinker final : public Linker {
 public:
  DraftLinker(const Document& document, Level& level) : document_(&document), level_(&level) {}

  std::span<const Piece> pieces_at(Cell cell) const override { return document_->pieces_at(cell); }
  std::span<const PlacedPiece> linkable() const override { return document_->index().entries(); }
  const Piece* prefab(const std::string& name) const override { return document_->resolver().prefab(name); }
  bool has_plain_link(const Piece& linked) const override { return plain_link(*document_, linked).has_value(); }
  std::string fresh_name(Spot a, Spot b, const IsTaken& is_taken) const override {
    return fresh_tag(hash_of_this_run().add(a.cell).add(b.cell), is_taken);
  }
  std::string id_of(Spot spot) override { return ensure_id(*document_, *level_, spot); }

  void set(Spot spot, const Schema& component, std::string_view field, const Value& value) override {
    edit_spec(*level_, spot, [&](EntitySpec& spec) {
      add_component(spec, prefab(spec.prefab), component);
      set_field(spec, prefab(spec.prefab), component, *component.find(field), value);
    });
  }

  void remove(Spot spot, const Schema& component) override {
    edit_spec(*level_, spot, [&](EntitySpec& spec) { remove_component(spec, prefab(spec.prefab), component); });
  }

  void unlink_partners(Spot spot) override {
    for (const auto& [other, partner] : linkable()) {
      for (const Piece::Link& link : partner->links) {
        if (link.field->mutual && link.target == piece(spot).id) set(other, *link.schema, link.field->name, {});
      }
    }
  }

 private:
  const Document* document_;
  Level* level_;
};

}  // namespace

std::string ensure_id(const Document& document, Level& level, Spot spot) {
  const EntitySpec& spec = level.board.at(spot.cell)[spot.index];
  if (!spec.id.empty()) return spec.id;
  std::set<std::string> just_given;
  if (level.size() == document.level().size()) {
    level.board.each_difference(document.level().board, [&](Cell cell) {
      for (const EntitySpec& other : level.board.at(cell)) just_given.insert(other.id);
    });
  }
  const std::string stem = spec.prefab.empty() ? "entity" : spec.prefab;
  const auto is_taken = [&](const std::string& name) {
    return document.index().has_id(name) || just_given.contains(name);
  };
  // Two branches that name the same entity should agree on its id: so there is no chance in that of the one agent, nor
  // in that of an entity that stands where the file had it.
  const bool is_from_file = std::ranges::count(document.history().front().level.board.at(spot.cell), spec) > 0;
  std::string id = stem == "agent" && !is_taken(stem)
                       ? stem
                       : tagged(stem, (is_from_file ? Hash() : hash_of_this_run()).add(spot.cell), is_taken);
  edit_spec(level, spot, [&](EntitySpec& edited) { edited.named(id); });
  return id;
}

bool can_link_from(const Document& document, const Piece& piece) {
  return plain_link(document, piece) || std::ranges::any_of(roles_of(document), [&](const LinkRole& role) {
           return role.starts_at != nullptr && role.starts_at(piece);
         });
}

std::optional<LinkMade> connect(const Document& document, Level& level, Spot from, Spot to) {
  if (from == to) return std::nullopt;
  DraftLinker linker(document, level);
  for (const LinkRole& role : roles_of(document)) {
    const std::optional<LinkMade> made = role.connect != nullptr ? role.connect(linker, from, to) : std::nullopt;
    if (made) return made->label.empty() ? std::nullopt : made;
  }
  const std::optional<Piece::Link> link = plain_link(document, document.piece(from));
  if (!link) return std::nullopt;
  linker.set(from, *link->schema, link->field->name, linker.id_of(to));
  return LinkMade{"Set " + link->schema->name + "." + link->field->name};
}

void disconnect(const Document& document, Level& level, Spot spot) {
  DraftLinker linker(document, level);
  linker.unlink_partners(spot);
  for (const Piece::Link& link : document.piece(spot).links) linker.set(spot, *link.schema, link.field->name, {});
  for (const LinkRole& role : roles_of(document)) {
    if (role.disconnect != nullptr) role.disconnect(linker, spot);
  }
}

void link_new_pieces(const Document& document, Level& level, std::span<const Cell> cells) {
  DraftLinker linker(document, level);
  for (const LinkRole& role : roles_of(document)) {
    if (role.painted != nullptr) role.painted(linker, cells);
  }
}

void rename_id(const Resolver& resolver, Level& level, const std::string& from, const std::string& to) {
  edit_every_spec(level, [&](EntitySpec& spec) {
    if (spec.id == from) spec.id = to;
    edit_links(spec, resolver, [&](const Field& /*field*/, std::string& target) {
      if (target == from) target = to;
    });
  });
}

}  // namespace gridwright::editor
