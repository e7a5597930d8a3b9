#include "runtime/data/state/state.h"

namespace skulk {

SKULK_DEFINE_OUT_OF_LINE(Definitions);
SKULK_DEFINE_OUT_OF_LINE(State);

}  // namespace skulk
