#include "python/native/grid_planes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/program.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1} << 30U;

constexpr std::string_view kKindChannel = "kind:";

bool fits_a_channel(const Field& field) {
  return field.type == FieldType::integer || field.type == FieldType::boolean || field.type == FieldType::choice ||
         field.type == FieldType::text;
}

/// The entity itself if it is on the board, and else whatever holds it there, if anything does.
Entity outermost_holder(const World& world, Entity entity) {
  while (const Held* held = world.try_get<Held>(entity)) entity = held->holder;
  return entity;
}

}  // namespace

Result<GridPlanes::Channel> GridPlanes::parse_channel(std::string_view name, const std::vector<const Schema*>& schemas,
                                                      const Resolver& resolver) {
  constexpr std::string_view kHeld = "held:";
  Channel channel{.held = name.starts_with(kHeld)};
  if (channel.held) name.remove_prefix(kHeld.size());
  if (name.starts_with(kKindChannel)) {
    name.remove_prefix(kKindChannel.size());
    if (resolver.prefab(name) == nullptr)
      return Error{"", "channels", unknown_name("prefab", name, resolver.prefab_names())};
    channel.kind = Symbol(name);
    return channel;
  }
  const std::size_t dot = name.find('.');
  std::vector<std::string> names;
  for (const Schema* schema : schemas) names.push_back(schema->name);
  const auto named = std::ranges::find(names, name.substr(0, dot));
  if (named == names.end()) return Error{"", "channels", unknown_name("component", name.substr(0, dot), names)};
  const Schema& schema = *schemas[static_cast<std::size_t>(named - names.begin())];
  channel.component = schema.id;
  if (dot == std::string_view::npos) return channel;

  const Field* field = schema.find(name.substr(dot + 1));
  if (field == nullptr) return Error{"", "channels", unknown_name("field", name.substr(dot + 1), schema.field_names())};
  if (!fits_a_channel(*field))
    return Error{"", "channels", fmt::format("{} is not a whole number, a flag, a choice or text", name)};
  channel.field = *field;
  return channel;
}

Result<GridPlanes> GridPlanes::of(const State& start, const Resolver& resolver,
                                  const std::vector<std::string>& channels) {
  const World& world = start.world();
  std::vector<const Schema*> schemas = resolver.catalog().rules.components();
  for (const auto& own : start.setup().own_components) schemas.push_back(own.get());
  GridPlanes planes;
  for (const std::string& name : channels) {
    Result<Channel> channel = parse_channel(name, schemas, resolver);
    if (!channel) return channel.error();
    planes.channels_.push_back(*std::move(channel));
  }
  const std::size_t size = std::size_t{world.size().area()} * channels.size();
  if (size > kMostBytes) return Error{"", "channels", "an observation would be larger than 1 GB; choose fewer"};
  planes.bytes_.resize(size);
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const Channel& shown = planes.channels_[channel];
    for (const Entity entity : world.entities_with(shown.kind.empty() ? shown.component : component_id<Position>)) {
      if (entity.is_scenery()) planes.draw(start, entity, channel);
    }
  }
  planes.overwritten_ = {};
  planes.update(start);
  // So that a text's number does not depend on which rule fires first.
  if (const auto& program = start.setup().program) {
    for (const std::vector<language::Token>& line : program->script.tokens) {
      for (const language::Token& token : line) {
        if (token.kind == language::Token::Kind::quoted) planes.number_of(Symbol(token.text));
      }
    }
  }
  return planes;
}

void GridPlanes::update(const State& state) {
  for (; !overwritten_.empty(); overwritten_.pop_back()) bytes_[overwritten_.back().first] = overwritten_.back().second;
  const World& world = state.world();
  const std::vector<Entity> live = world.live_entities();
  for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
    if (channels_[channel].kind.empty() && world.live_count(channels_[channel].component) == 0) continue;
    for (const Entity entity : live) draw(state, entity, channel);
  }
}

void GridPlanes::draw(const State& state, Entity entity, std::size_t channel) {
  const World& world = state.world();
  const Channel& shown = channels_[channel];
  const Word* row = world.row(entity, shown.component);
  const bool is_one = shown.kind.empty() ? row != nullptr : state.origin(entity).prefab == shown.kind;
  if (!is_one || world.has<Held>(entity) != shown.held) return;
  const auto* position = world.try_get<Position>(outermost_holder(world, entity));
  if (position == nullptr) return;
  const std::size_t place = std::size_t{world.size().number(*position)} * channels_.size() + channel;
  const std::uint8_t before = bytes_[place];
  const std::int64_t after = shown.field ? number_of(*shown.field, row) : before + 1;
  overwritten_.emplace_back(place, before);
  bytes_[place] = static_cast<std::uint8_t>(std::clamp<std::int64_t>(after, before, 255));
}

std::int64_t GridPlanes::number_of(const Field& field, const Word* row) {
  if (field.type == FieldType::boolean) return load_field<bool>(field, row) ? 1 : 0;
  if (field.type == FieldType::choice) return load_field<int>(field, row) + 1;
  if (field.type == FieldType::integer)
    return field.size == sizeof(int) ? load_field<int>(field, row) : load_field<std::int64_t>(field, row);
  return number_of(load_field<Symbol>(field, row));
}

std::int64_t GridPlanes::number_of(Symbol text) {
  if (std::ranges::count(texts_, text) == 0) texts_.push_back(text);
  return std::ranges::find(texts_, text) - texts_.begin() + 1;
}

std::vector<std::string> rule_channels(const State& start, const Catalog& catalog) {
  const language::Program* program = start.setup().program.get();
  if (program == nullptr) return {};
  std::set<std::string> names;
  for (int kind = 0; const language::KindInfo& info : program->vocabulary.kinds) {
    const language::PieceClass piece{kind++};
    const bool is_named =
        std::ranges::any_of(program->selectors, [&](const language::Selector& each) { return each.matches(piece); });
    if (is_named || std::ranges::count(catalog.prefabs, info.name.text(), &Prefab::name) == 0)
      names.insert(std::string(kKindChannel) + info.name.text());
  }
  // A channel's name cannot spell a component with a dot in its own.
  const auto can_show = [](const Schema* schema) {
    return schema != &schema_of<Position>() && schema->name.find('.') == std::string::npos;
  };
  for (const Schema* schema : program->named_components) {
    if (can_show(schema)) names.insert(schema->name);
  }
  for (const language::FieldAccess& access : program->fields) {
    if (can_show(access.schema)) names.insert({access.schema->name, access.schema->name + "." + access.field->name});
  }
  return {names.begin(), names.end()};
}

}  // namespace gridwright
