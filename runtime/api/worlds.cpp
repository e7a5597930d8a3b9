// Making, stepping, saving and destroying.
#include "core/base/files.h"
#include "runtime/api/registry.h"

using namespace skulk;
using namespace skulk::api;

namespace {

skulk_world_def filled_out(const skulk_world_def& def) {
  return api::filled_out(def, skulk_default_world_def(), offsetof(skulk_world_def, log) + sizeof def.log,
                         "skulk_default_world_def");
}

void load(skulk_runtime* runtime, std::string_view bytes, skulk_pack* pack) {
  skulk_pack& out = given(pack, "pack");
  out = given(runtime, "runtime").packs.add(runtime, std::make_shared<const LoadedPack>(bytes));
}

}  // namespace

const char* skulk_version() {
  return SKULK_VERSION;
}

skulk_result skulk_create_runtime(skulk_runtime** runtime) {
  return guarded([&] {
    skulk_runtime*& out = given(runtime, "runtime");
    has_made_runtime = true;
    out = new skulk_runtime;
  });
}

void skulk_destroy_runtime(skulk_runtime* runtime) {
  delete runtime;
}

skulk_result skulk_load_pack(skulk_runtime* runtime, const void* bytes, size_t size, skulk_pack* pack) {
  return guarded([&] { load(runtime, given_bytes(bytes, size), pack); });
}

skulk_result skulk_load_pack_file(skulk_runtime* runtime, const char* path, skulk_pack* pack) {
  return guarded([&] {
    const auto named = [&](const std::string& why) { return fmt::format("{}: {}", path, why); };
    load(runtime,
         usable(read_file(path_from_utf8(given_text(path, "path")), max_pack_bytes).map_error(named)), pack);
  });
}

skulk_result skulk_unload_pack(skulk_pack pack) {
  return guarded([&] { runtime_of(pack).packs.remove(pack); });
}

skulk_result skulk_list_levels(skulk_pack pack, const char** names, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const auto loaded = runtime_of(pack).packs.find(pack);
    Listing list(names, capacity, count);
    for (const PackFile::Entry& level : loaded->contents()) list.add(level.name.c_str());
  });
}

skulk_result skulk_create_world(skulk_pack pack, const skulk_world_def* def, skulk_world* world) {
  return guarded([&] {
    skulk_world& out = given(world, "world");
    auto session =
        std::make_shared<Session>(runtime_of(pack).packs.find(pack), filled_out(given(def, "def")));
    out = pack.runtime->worlds.add(pack.runtime, std::move(session));
  });
}

skulk_result skulk_destroy_world(skulk_world world) {
  return guarded([&] {
    const Visit visit(world);
    if (visit.session->link && !visit.session->is_broken) visit.session->link->finish();
    world.runtime->worlds.remove(world);
  });
}

skulk_result skulk_step(skulk_world world) {
  return in_world(world, [](Session& session) { session.step(); });
}

skulk_result skulk_advance(skulk_world world, double seconds, float time_scale, uint32_t most_steps,
                           skulk_frame* frame) {
  return in_world(world, [&](Session& session) {
    /// A longer frame, as after a night's suspension, counts as this long.
    constexpr double longest_seconds = 3600;
    if (!std::isfinite(seconds) || seconds < 0)
      refuse(SKULK_ERROR_ARGUMENT, "seconds is {}; use 0 or more", seconds);
    if (most_steps == 0)
      refuse(SKULK_ERROR_ARGUMENT, "most_steps is 0; allow at least 1, or pause with a time scale of 0");
    const skulk_frame done = session.advance(
        std::min(seconds * given_within(time_scale, 0, 1000, "time_scale"), longest_seconds), most_steps);
    if (frame != nullptr) *frame = done;
  });
}

skulk_result skulk_hash(skulk_world world, uint64_t* hash) {
  return in_world(world, [&](const Session& session) { given(hash, "hash") = session.world().hash(); });
}

skulk_result skulk_save(skulk_world world, const void** bytes, size_t* size) {
  return give_bytes(world, bytes, size, &Session::save);
}

skulk_result skulk_restore(skulk_world world, const void* bytes, size_t size) {
  return in_world(world, [&](Session& session) { session.restore(given_bytes(bytes, size)); });
}

skulk_result skulk_list_changes(skulk_world world, skulk_change* changes, uint32_t capacity,
                                uint32_t* count) {
  return in_world(world, [&](const Session& session) {
    Listing list(changes, capacity, count);
    for (const skulk_change& change : session.changes()) list.add(change);
  });
}

skulk_result skulk_start_recording(skulk_world world) {
  return in_world(world, [](Session& session) { session.start_recording(); });
}

skulk_result skulk_get_recording(skulk_world world, const void** bytes, size_t* size) {
  return give_bytes(world, bytes, size, &Session::recording);
}

skulk_result skulk_stop_recording(skulk_world world) {
  return in_world(world, [](Session& session) { session.stop_recording(); });
}
