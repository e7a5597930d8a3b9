#include "runtime/pack/saved_state.h"

#include "core/base/text.h"
#include "core/storage/compression.h"
#include "runtime/data/definitions/number_check.h"
#include "runtime/pack/validate.h"
#include "runtime/world/load_level.h"

namespace skulk {
namespace {

/// Version 1 knew an agent by its row and its name.
SavedHandles version_1_handles(const State& state) {
  SavedHandles handles;
  for (const Identity& identity : state.identities)
    handles.by_agent.push_back({handles.next_index++, static_cast<std::uint32_t>(identity.key) | 1U});
  return handles;
}

bool are_sound(const SavedHandles& handles, const State& state) {
  std::vector<Index> indices;
  for (const AgentHandle& handle : handles.by_agent)
    indices.push_back(handle.stamp == 0 ? no_index : handle.index);
  std::ranges::sort(indices);
  return indices.size() == state.identities.size() && std::ranges::adjacent_find(indices) == indices.end() &&
         (indices.empty() || indices.back() < handles.next_index);
}

}  // namespace

Result<std::shared_ptr<const ShippedLevel>> ShippedLevel::create(UnpackedLevel unpacked,
                                                                 const NodeLibrary& library) {
  return load_level(std::move(unpacked.level.definitions), library)
      .map([&](std::shared_ptr<const LoadedLevel> loaded_level) {
        auto level = std::make_shared<ShippedLevel>();
        level->library_ = &library;
        level->name_ = std::move(unpacked.level.name);
        level->sources_ = std::move(unpacked.level.sources);
        level->shared_sources_ = std::move(unpacked.level.shared_sources);
        level->version_1_hash_ = unpacked.version_1_hash;
        level->version_1_upgrade_ = std::move(unpacked.upgrade);
        level->set_loaded_level(std::move(loaded_level));
        return std::shared_ptr<const ShippedLevel>(level);
      });
}

void ShippedLevel::set_loaded_level(std::shared_ptr<const LoadedLevel> loaded_level) {
  loaded_level_ = std::move(loaded_level);
  content_ = hash_of(loaded_level_->definitions);
  LevelOutline outline = LevelOutline::of(*loaded_level_);
  outline_ = compress(to_bytes(outline), Compression::fast);
  ground_ = std::move(outline.ground);
}

std::string ShippedLevel::save(const State& state, const SavedHandles& handles, double owed_steps) const {
  return save_format.write_fields<SavedState>(content_, name_, outline_, handles, state, owed_steps);
}

Result<ShippedLevel::Restored> ShippedLevel::restore(std::string_view bytes, std::uint64_t seed) const {
  Result<SavedState> saved = save_format.read<SavedState>(bytes);
  if (!saved) return tl::unexpected(saved.error());
  const bool is_version_1 = saved->outline.empty();
  if (is_version_1 && (version_1_hash_ == 0 || saved->content != version_1_hash_))
    return failure(
        "the state has format version 1, which loads only with the very pack and level that it was saved "
        "from; "
        "load those, restore it there, and save it anew");
  if (!is_version_1 && saved->level != name_)
    return failure("the state is of another level than {}; restore it in a world of the level {}",
                   in_quotes(name_), in_quotes(saved->level));

  if (is_version_1) saved->handles = version_1_handles(saved->state);
  if (!are_sound(saved->handles, saved->state))
    return tl::unexpected(save_format.refusal("its agents' handles are not sound"));
  const double owed_steps = saved->owed_steps;
  if (!(std::abs(owed_steps) <= 1))
    return tl::unexpected(save_format.refusal("its frame's time is not sound"));
  return (is_version_1 || saved->content == content_ ? restore_as_it_is(std::move(*saved))
                                                     : restore_patched(std::move(*saved), seed))
      .map([&](Restored restored) {
        restored.owed_steps = owed_steps;
        return restored;
      })
      .map_error([](const std::string& why) { return save_format.refusal(why); });
}

Result<ShippedLevel::Restored> ShippedLevel::restore_as_it_is(SavedState saved) const {
  return upgrade_and_validate(saved.state, *loaded_level_,
                              saved.outline.empty() ? version_1_upgrade_ : MemoryUpgrade(),
                              KnownGround::of(*loaded_level_))
      .map([&] { return Restored{nullptr, std::move(saved.state), std::move(saved.handles)}; });
}

Result<ShippedLevel::Restored> ShippedLevel::restore_patched(SavedState saved, std::uint64_t seed) const {
  auto outline = decompress(saved.outline, max_pack_bytes).and_then(from_bytes<LevelOutline>);
  if (!outline) return tl::unexpected(outline.error());
  const auto upgrade = upgrade_and_validate(outline->definitions, *library_);
  if (!upgrade) return failure("its level {}", upgrade.error());
  if (outline->ground.size() != outline->definitions.navmeshes.size() || !has_sound_numbers(outline->ground))
    return failure("its level has a navmesh that is not sound");
  const auto before = load_level(std::move(outline->definitions), *library_);
  if (!before) return tl::unexpected(before.error());

  std::vector<KnownGround> known;
  for (const GroundOutline& old : outline->ground) {
    const auto same = std::ranges::find(ground_, old.hash, &GroundOutline::hash);
    known.push_back(same == ground_.end()
                        ? KnownGround{nullptr, old.links.size()}
                        : KnownGround{loaded_level_->navmeshes[same - ground_.begin()].get(),
                                      std::min(old.links.size(), same->links.size())});
  }
  if (const Result<> sound = upgrade_and_validate(saved.state, **before, *upgrade, known); !sound)
    return tl::unexpected(sound.error());

  return accept(migrate(*before, outline->ground, saved.state, loaded_level_, seed), saved.handles);
}

Result<ShippedLevel::Restored> ShippedLevel::take_over(const ShippedLevel& before, const State& state,
                                                       const SavedHandles& handles, std::uint64_t seed,
                                                       const LiveEdit& edit) const {
  if (edit.parts_before.size() != before.loaded_level_->definitions.brains.size() ||
      edit.parts_after.size() != loaded_level_->definitions.brains.size())
    return failure("the edit is of other brains");
  return accept(migrate(before.loaded_level_, before.ground_, state, loaded_level_, seed, &edit), handles);
}

Result<ShippedLevel::Restored> ShippedLevel::accept(Migration migration, const SavedHandles& handles) const {
  if (const Result<> sound = validate(migration.state, *migration.loaded_level); !sound)
    return tl::unexpected(sound.error());

  Restored restored{
      nullptr,          std::move(migration.state),   {{}, handles.next_index}, std::move(migration.notes),
      migration.agents, std::move(migration.statuses)};
  restored.handles.by_agent.resize(restored.state.identities.size());
  for (Index old = 0; old < handles.by_agent.size(); ++old) {
    if (migration.agents(old) != no_index)
      restored.handles.by_agent[migration.agents(old)] = handles.by_agent[old];
  }
  if (migration.loaded_level != loaded_level_) {
    auto extended = std::make_shared<ShippedLevel>(*this);
    extended->set_loaded_level(std::move(migration.loaded_level));
    restored.level = std::move(extended);
  }
  return restored;
}

}  // namespace skulk
