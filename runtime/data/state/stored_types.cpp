#include "runtime/data/state/state.h"

namespace skulk {

SKULK_STORED_TYPE(, AnimationDef);
SKULK_STORED_TYPE(, BrainDef);
SKULK_STORED_TYPE(, Definitions);
SKULK_STORED_TYPE(, State);

}  // namespace skulk
