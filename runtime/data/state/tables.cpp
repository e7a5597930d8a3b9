#include "runtime/data/state/tables.h"

#include "core/base/archive.h"
#include "core/base/enum_names.h"

namespace skulk {
namespace {

template <class Row>
const Row* row_if_any(const std::vector<Row>& rows, Index row) {
  return row < rows.size() ? &rows[row] : nullptr;
}

}  // namespace

const ArchetypeDef* Scope::archetype_def() const {
  const Identity* identity = state == nullptr ? nullptr : row_if_any(state->identities, agent);
  return row_if_any(level->archetypes, identity != nullptr ? identity->archetype.index : archetype);
}

const BrainDef* Scope::brain_def() const {
  const ArchetypeDef* def = brain == no_index ? archetype_def() : nullptr;
  return row_if_any(level->brains, def != nullptr ? def->brain.index : brain);
}

const AnimationDef* Scope::animation_def() const {
  const ArchetypeDef* def = archetype_def();
  return row_if_any(level->animations, def != nullptr ? def->animation_binding.animation.index : animation);
}

Index Scope::parts() const {
  const ArchetypeDef* def = archetype_def();
  if (def == nullptr) return 0;
  const BrainDef* own = row_if_any(level->brains, def->brain);
  const BrainDef* director = row_if_any(level->brains, def->animation_binding.director);
  return (own != nullptr ? own->parts() : 0) + (director != nullptr ? director->parts() : 0);
}

StableId stable_id(const Definitions& /*level*/, const InternedName& text) {
  return {text.text};
}

StableId stable_id(const Definitions& /*level*/, const LineDef& line) {
  return {line.topic};
}

StableId stable_id(const Definitions& level, const WireDef& wire) {
  return {level.texts[wire.from].text,
          fmt::format("#{}", enum_names<SignalKind>.at(static_cast<std::size_t>(wire.on))),
          level.texts[wire.to].text, level.texts[wire.command].text};
}

StableId stable_id(const Definitions& /*level*/, const Tether& leash) {
  return {archive::bytes_of(leash)};
}

StableId stable_id(const Definitions& level, const PieceDef& piece) {
  return {level.attachments[piece.attachment].id};
}

}  // namespace skulk
