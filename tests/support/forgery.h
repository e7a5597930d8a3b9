#pragma once

#include <cmath>
#include <cstring>
#include <functional>
#include <set>

#include <skulk.h>

#include "core/storage/compression.h"
#include "runtime/pack/pack.h"
#include "runtime/pack/saved_state.h"
#include "runtime/world/node_library.h"

namespace skulk {

/// Makes packs that have a true checksum and false contents.
class Forger {
 public:
  /// Gives a number below the one that it is given.
  using Choose = std::function<std::size_t(std::size_t)>;

  explicit Forger(Choose choose) : choose_(std::move(choose)) {}

  /// A pack of this level, as version 1 had them: whole, and not validated by its writer.
  std::string forge(PackedLevel level) {
    change_a_few(level.definitions);
    return written(pack_format, PackFile{.levels = {std::move(level)}});
  }

  /// Changes one of a pack's parts, or the schema that describes it.
  std::string forge(PackFile pack) {
    std::string& part = pack.parts[choose_(pack.parts.size())];
    std::string plain = decompress(part, max_pack_bytes).value();
    change_a_few(plain);
    part = compress(plain, Compression::fastest);
    if (choose_(4) == 0) change(pack);
    return written(pack_format, pack);
  }

  /// Changes the state, or else what the save says of its level, which makes a restore migrate it.
  std::string forge(SavedState saved) {
    if (choose_(2) == 0) {
      ++saved.content;
      auto outline = decompress(saved.outline, max_pack_bytes).and_then(from_bytes<LevelOutline>).value();
      if (choose_(2) == 0) change(outline);
      saved.outline = compress(to_bytes(outline), Compression::fastest);
    }
    choose_(12) == 0 ? change(saved.handles) : change_a_few(saved.state);
    return written(save_format, saved);
  }

  template <class T>
  void change_a_few(T& value) {
    for (std::size_t changes = 1 + choose_(3); changes > 0; --changes) change(value);
  }

  /// Goes down to one number or list, with the same chance for each field.
  template <class T>
  void change(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      const std::array<T, 9> wild{0,    -value, value * 1000, value + 1,    1e-30F,
                                  1e9F, -1e9F,  infinity,     std::nanf("")};
      value = wild.at(choose_(wild.size()));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      std::uint64_t old = 0;
      std::memcpy(&old, &value, sizeof value);
      const std::array<std::uint64_t, 7> wild{
          0, old + 1, old - 1, choose_(8), choose_(256), choose_(0x10000), ~std::uint64_t{0}};
      value = static_cast<T>(wild.at(choose_(wild.size())));
    } else if constexpr (WrapsNumber<T>) {
      typename T::Number number = value;
      change(number);
      value = number;
    } else if constexpr (DynamicFields<T>) {
      // The zeros give a longer list something to read.
      std::string bytes = archive::bytes_of(value);
      change(bytes);
      bytes.append(256, '\0');
      std::string_view rest = bytes;
      archive::read(rest, value);
    } else if constexpr (HasFields<T>) {
      std::size_t field = choose_(value.with_fields([](auto&... each) { return sizeof...(each); }));
      value.with_fields([&](auto&... each) { ((field-- == 0 ? change(each) : void()), ...); });
    } else if constexpr (std::ranges::range<T>) {
      if (!resize(value)) change(value[choose_(value.size())]);
    } else {
      change(value[static_cast<int>(choose_(T::length()))]);
    }
  }

 private:
  /// Now and then its bytes are changed too.
  template <class T>
  std::string written(const FileFormat& format, const T& value) {
    std::string body = archive::bytes_of(value);
    std::string schema = schema_of<T>();
    if (choose_(10) == 9) change(choose_(2) == 0 ? body : schema);
    std::string envelope;
    const std::size_t start = storage::begin_envelope(envelope, schema);
    storage::end_envelope(envelope += body, start);
    return format.wrap(envelope);
  }

  template <class List>
  bool resize(List& list) {
    if constexpr (archive::Resizable<List>) {
      const std::size_t way = list.empty() ? 0 : choose_(24);
      if (way == 0) list.push_back(list.empty() ? typename List::value_type{} : list.back());
      if (way == 1 || way == 2) list.resize(way == 1 ? list.size() - 1 : 0);
      return way <= 2;
    }
    return false;
  }

  Choose choose_;
};

/// Plays a world, and reads all that a game can.
inline void play_and_read(skulk_world world, Step steps) {
  std::uint32_t count = 0;
  for (Step step = 0; step < steps; ++step) {
    if (step == steps / 2) skulk_move(world, {1, 0, 1});
    skulk_step(world);
    skulk_list_events(world, nullptr, 0, &count);
  }
  std::array<skulk_agent_info, 16> agents{};
  skulk_list_agents(world, agents.data(), agents.size(), &count);
  for (const skulk_agent_info& agent : agents) {
    skulk_get_pose(world, agent.agent, nullptr, 0, &count);
    skulk_get_skeleton(world, agent.agent, nullptr, 0, &count);
    skulk_find_path(world, agent.archetype, agent.position, agents[0].position, nullptr, 0, &count);
  }
  skulk_game game{};
  skulk_get_game(world, &game);
  skulk_list_objects(world, nullptr, 0, &count);
  skulk_get_navmesh(world, nullptr, nullptr, 0, &count);
}

/// Loads a pack, and plays it if that is allowed. False if it was refused.
inline bool play_if_allowed(std::string_view bytes, Step steps) {
  skulk_runtime* runtime = nullptr;
  skulk_create_runtime(&runtime);
  skulk_pack pack{};
  skulk_world world{};
  skulk_world_def def = skulk_default_world_def();
  def.allows_stand_ins = true;
  const bool is_allowed = skulk_load_pack(runtime, bytes.data(), bytes.size(), &pack) == SKULK_OK &&
                          skulk_create_world(pack, &def, &world) == SKULK_OK;
  if (is_allowed) play_and_read(world, steps);
  skulk_destroy_runtime(runtime);
  return is_allowed;
}

/// Restores a save, and plays it if that is allowed. False if it was refused.
inline bool play_if_allowed(skulk_world world, std::string_view save, Step steps) {
  if (skulk_restore(world, save.data(), save.size()) != SKULK_OK) return false;
  play_and_read(world, steps);
  return true;
}

inline PackedLevel first_level_in(std::string_view pack) {
  return Pack::read(pack).value().unpack(0, NodeLibrary()).value().level;
}

/// Lets a fuzzer's bytes make a forger's choices. They must outlive it.
inline Forger::Choose choices_from(std::span<const unsigned char>& bytes) {
  return [&bytes](std::size_t count) {
    std::size_t number = 0;
    for (std::size_t range = 1; range < count && !bytes.empty(); range *= 256, bytes = bytes.subspan(1))
      number += range * bytes.front();
    return number % count;
  };
}

}  // namespace skulk
