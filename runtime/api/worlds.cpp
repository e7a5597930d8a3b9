// Making, stepping, saving and destroying.
#include "core/base/files.h"
#include "runtime/api/registry.h"

using namespace skulk;
using namespace skulk::api;

namespace {

/// A game that was built with an older header has a shorter struct.
skulk_world_def filled_out(const skulk_world_def& def) {
  constexpr std::size_t first_size = offsetof(skulk_world_def, log) + sizeof def.log;
  if (def.size < first_size || def.size > sizeof def)
    refuse(SKULK_ERROR_ARGUMENT,
           "the definition's size is {}, and this library's is {}; start from skulk_default_world_def, in a "
           "header that is no newer than the library",
           def.size, sizeof def);
  skulk_world_def whole = skulk_default_world_def();
  std::memcpy(&whole, &def, def.size);
  return whole;
}

skulk_result lend_bytes(skulk_world world, std::string_view (Session::*make)(), const void** bytes,
                        size_t* size) {
  return in_world(world, [&](Session& session) {
    const auto out = std::tie(given(bytes, "bytes"), given(size, "size"));
    const std::string_view made = (session.*make)();
    std::get<0>(out) = made.data();
    std::get<1>(out) = made.size();
  });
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
    load(runtime, usable(read_file(given_text(path, "path"), max_pack_bytes).map_error(named)), pack);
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
    world.runtime->worlds.remove(world);
  });
}

skulk_result skulk_step(skulk_world world) {
  return in_world(world, [](Session& session) { session.step(); });
}

skulk_result skulk_hash(skulk_world world, uint64_t* hash) {
  return in_world(world, [&](const Session& session) { given(hash, "hash") = session.world().hash(); });
}

skulk_result skulk_save(skulk_world world, const void** bytes, size_t* size) {
  return lend_bytes(world, &Session::save, bytes, size);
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
  return lend_bytes(world, &Session::recording, bytes, size);
}

skulk_result skulk_stop_recording(skulk_world world) {
  return in_world(world, [](Session& session) { session.stop_recording(); });
}
