#include "engine/c/open_play.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/play/game_keys.hpp"
#include "engine/play/prelude.hpp"
#include "engine/render/marks.hpp"

namespace gridwright::c {
namespace {

constexpr std::string_view kSaveFormat = "gridwright-save";
constexpr int kSaveVersion = 1;

bool has_frames(const TextureMap& map) {
  return std::ranges::any_of(map.sheets, [](const Sheet& sheet) {
    return std::ranges::any_of(sheet.tiles, [](const auto& tile) { return tile.second.frames.size() > 1; });
  });
}

/// A designer's transform may hold any number.
float narrowed(double number) { return static_cast<float>(std::clamp(number, -1e9, 1e9)); }

}  // namespace

std::uint32_t packed(Rgba colour) {
  std::uint32_t bits = 0;
  for (const std::uint8_t part : {colour.red, colour.green, colour.blue, colour.alpha}) bits = bits << 8U | part;
  return bits;
}

OpenPlay::OpenPlay(std::shared_ptr<OpenGame> game, std::size_t level, Play start)
    : game_(std::move(game)), level_(level), play_(std::move(start)) {}

std::string OpenPlay::save() const {
  std::string inputs;
  for (const std::string_view input : play_.inputs()) inputs.append(inputs.empty() ? "" : ",").append(input);
  return to_json(Value::object({{"format", kSaveFormat},
                                {"version", kSaveVersion},
                                {"fingerprint", game_->facts(level_)->fingerprint},
                                {"seed", play_.start().setup().seed},
                                {"inputs", std::move(inputs)}}));
}

Result<Done> OpenPlay::restore(std::string_view saved) {
  const Result<Value> document = parse_json_file(saved);
  if (!document) return document.error();
  if (Result<Done> known = check_format(*document, kSaveFormat, kSaveVersion); !known) return known;
  if ((*document)["fingerprint"].text() != game_->facts(level_)->fingerprint ||
      (*document)["seed"].integer() != play_.start().setup().seed)
    return Error{"", "", "it is of another level, or of another version of this one"};
  const Value& inputs = (*document)["inputs"];
  if (!inputs.is_text()) return Error{"", "/inputs", "must be text"};
  Playthrough restored({play_.start(), 0, level().stars});
  for (std::string_view rest = inputs.text(); !rest.empty();) {
    const std::string_view input = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), input.size() + 1));
    const Result<bool> has_changed = restored.apply(input);
    if (!has_changed) return Error{"", "/inputs", has_changed.error().message};
    if (!*has_changed) return Error{"", "/inputs", excerpt(input) + " cannot be played where it is"};
  }
  restored.forget_latest_turn();
  play_ = std::move(restored);
  is_sound_ = true;
  note_change();
  return Done{};
}

const ActionMasks& OpenPlay::masks() {
  if (!masks_) masks_ = action_masks(state());
  return *masks_;
}

const LevelUses& OpenPlay::uses() {
  if (!uses_) uses_ = uses_of(play_.start());
  return *uses_;
}

const std::vector<TurnEvent>& OpenPlay::events() {
  if (!events_) events_ = events_of(play_, latest_turn());
  return *events_;
}

Screen OpenPlay::screen() {
  const std::optional<Screen> own = screen_of(state(), Screen{});
  if (!own) return {{}, state().world().size()};
  if (const std::optional<Screen> shown = show_ ? show().screen_of_round() : std::nullopt) return *shown;
  return *own != Screen{} ? *own : *trail().screen();
}

bool OpenPlay::is_ticking() {
  return tick_seconds(state()) && state().status() == GameStatus::playing && !(show_ && show().is_showing_rounds());
}

std::int32_t OpenPlay::number_of(Entity entity) const {
  return entity ? static_cast<std::int32_t>(state().order(entity)) : -1;
}

Entity OpenPlay::entity_numbered(std::int32_t number) {
  const Setup& setup = state().setup();
  const World& world = state().world();
  if (by_order_.empty()) {
    by_order_.resize(setup.live_origins.size() + setup.scenery_origins.size());
    for (std::uint32_t slot = 0; slot < setup.live_origins.size(); ++slot)
      by_order_.at(setup.live_origins[slot].order) = {slot, 1};
    for (std::uint32_t slot = 0; slot < setup.scenery_origins.size(); ++slot)
      by_order_.at(setup.scenery_origins[slot].order) = Scenery::entity(slot);
  }
  if (number < 0) return {};
  const auto order = static_cast<std::uint32_t>(number);
  const std::uint32_t slot = order - static_cast<std::uint32_t>(by_order_.size());
  const Entity entity = order < by_order_.size() ? by_order_[order] : Entity{slot, world.slot_version(slot)};
  return entity.version % 2 == 1 && world.alive(entity) && number_of(entity) == number ? entity : Entity{};
}

GridwrightMotion OpenPlay::advance(double seconds) {
  show().advance(play_, seconds);
  if (show_->is_busy()) return GRIDWRIGHT_STEPPING;
  const bool is_animated = is_drawn_ ? show_->is_animated() : has_frames(game_->painter(level_, play_.start()).map());
  return is_animated ? GRIDWRIGHT_LOOPING : GRIDWRIGHT_STILL;
}

void OpenPlay::draw(Screen window) {
  Painter& painter = game_->painter(level_, play_.start());
  const Headings none;
  const Headings& headings = painter.needs_headings() ? trail().headings() : none;
  // An export without art still names the tiles of its decoration.
  std::span<const DecorationLayer> decoration = level().decoration;
  if (painter.map().sheets.empty()) decoration = {};
  picture_.items.clear();
  picture_.points.clear();
  for (const BoardScene::Item& placed : show().draw(play_, painter, headings, decoration, window))
    add_to_picture(placed);
  is_drawn_ = true;
}

void OpenPlay::note_change() {
  ++revision_;
  masks_.reset();
  latest_turn_.reset();
  events_.reset();
  is_drawn_ = false;
}

const LatestTurn& OpenPlay::latest_turn() {
  if (latest_turn_) return *latest_turn_;
  is_sound_ = false;
  latest_turn_ = watch_latest_turn(play_);
  is_sound_ = true;
  return *latest_turn_;
}

const PlayTrail& OpenPlay::trail() {
  if (trail_revision_ != revision_) trail_.follow(play_);
  trail_revision_ = revision_;
  return trail_;
}

PlayShow& OpenPlay::show() {
  if (!show_) {
    std::string interval = game_->contents().again_interval;
    if (const auto& program = state().setup().program; program && interval.empty())
      interval = prelude_setting(*program, "again_interval");
    show_ = std::make_unique<PlayShow>(again_seconds(interval));
  }
  if (show_revision_ != revision_) show_->start(play_, latest_turn(), show_revision_ + 1 == revision_);
  show_revision_ = revision_;
  return *show_;
}

void OpenPlay::add_to_picture(const BoardScene::Item& placed) {
  const DrawItem& item = placed.item;
  const Vec2 corner = as_vector(placed.cell - Cell{});
  GridwrightItem made{};
  made.sprite = -1;
  made.colour = packed(item.colour);
  made.entity = number_of(placed.entity);
  made.first_point = static_cast<std::int32_t>(picture_.points.size());
  const auto add_point = [&](Vec2 point) {
    picture_.points.push_back({narrowed(corner.x + point.x), narrowed(corner.y + point.y)});
    ++made.point_count;
  };
  if (item.sprite) {
    made.shape = GRIDWRIGHT_SPRITE;
    made.sprite = game_->number_of_sprite(item);
    made.a = narrowed(item.place.right.x);
    made.b = narrowed(item.place.right.y);
    made.c = narrowed(item.place.down.x);
    made.d = narrowed(item.place.down.y);
    made.x = narrowed(corner.x + item.place.origin.x);
    made.y = narrowed(corner.y + item.place.origin.y);
  } else if (item.points.size() < (item.line_width > 0 ? 2U : 3U)) {
    return;
  } else if (item.line_width > 0) {
    made.shape = GRIDWRIGHT_LINE;
    made.line_width = narrowed(item.line_width);
    std::ranges::for_each(item.points, add_point);
  } else {
    made.shape = GRIDWRIGHT_TRIANGLES;
    for (const std::size_t index : triangulate(item.points)) add_point(item.points[index]);
  }
  picture_.items.push_back(made);
}

}  // namespace gridwright::c
