#include "runtime/pack/pack.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "runtime/behaviour/node_library.h"
#include "runtime/pack/vetting.h"

namespace skulk {
namespace {

Result<> vet_levels(std::span<const PackedLevel> levels, const NodeLibrary& library) {
  if (levels.empty()) return failure("it has no level");
  for (const PackedLevel& level : levels) {
    if (const Result<> sound = vet(level.definitions, library); !sound)
      return failure("the level {} {}", in_quotes(level.name), sound.error());
  }
  return {};
}

}  // namespace

std::uint64_t vocabulary_of(std::span<const PackedLevel> levels, const NodeLibrary& library) {
  std::string shapes;
  for (const PackedLevel& level : levels) {
    for (const std::string& name : level.definitions.node_types) {
      const NodeType* type = library.find_compiled(name);
      if (type == nullptr) continue;
      shapes += fmt::format("\n{} {}", name, type->memory_bytes());
      for (const PropertyDecl* port : type->properties())
        shapes += fmt::format(" {}={}", port->name, fmt::join(port->facts.choices, "|"));
    }
  }
  return hash_bytes(shapes);
}

Result<std::string> write_pack(std::vector<PackedLevel> levels, const NodeLibrary& library) {
  return vet_levels(levels, library).map([&] {
    return pack_format.write(Pack{vocabulary_of(levels, library), std::move(levels)});
  });
}

Result<Pack> read_pack(std::string_view bytes, const NodeLibrary& library) {
  Result<Pack> pack = pack_format.read<Pack>(bytes);
  if (!pack) return pack;
  if (pack->vocabulary != vocabulary_of(pack->levels, library))
    return tl::unexpected(pack_format.refusal("its nodes are those of another version of Skulk"));
  if (const Result<> sound = vet_levels(pack->levels, library); !sound)
    return tl::unexpected(pack_format.refusal(sound.error()));
  return pack;
}

}  // namespace skulk
