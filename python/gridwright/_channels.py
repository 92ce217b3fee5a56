"""The planes of a grid observation. Trained networks depend on their order, so it never changes."""

_BY_TOPIC = (
    "agent blocking pushable exit collidable collectible required rewardable.amount cost.amount",
    "health.health dead damage.amount lethal_damage poison_cloud lifetime.turns",
    "key.key_id locked.key_id portal bounce_pad speed immunity phasing",
    "moving.axis moving.direction pathfinding guard.facing guard_memory.alert twin",
    "conveyor.facing one_way.facing launcher.facing ice pit crumbling.steps",
    "plate switch gate wire source.on laser.facing mirror.slant receiver turret.facing turret.countdown shot.facing",
    "bomb lit breakable trigger trigger.fired counter.amount toll refill",
    "held:collectible held:required held:key.key_id held:speed held:immunity held:phasing",
    "held:time_limit.amount held:usage_limit.amount",
)

DEFAULT_CHANNELS: tuple[str, ...] = tuple(name for topic in _BY_TOPIC for name in topic.split())
