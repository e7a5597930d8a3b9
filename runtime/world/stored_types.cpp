#include "runtime/data/state/state.h"

namespace skulk {

SKULK_STORED_TYPE(, AnimationDef);
SKULK_STORED_TYPE(, BrainDef);
SKULK_STORED_TYPE(, Definitions);
SKULK_STORED_TYPE(, State);

std::size_t bytes_in(const State& state) {
  std::size_t bytes = sizeof state + state.mechanics.size_in_bytes();
  for_each_field(state, [&]<class Field>(const Field& field) {
    if constexpr (requires { field.data(); }) bytes += field.size() * sizeof(*field.data());
  });
  return bytes;
}

}  // namespace skulk
