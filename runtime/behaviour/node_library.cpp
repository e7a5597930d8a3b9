#include "runtime/behaviour/node_library.h"

#include <algorithm>

#include "runtime/behaviour/nodes/despawn.h"
#include "runtime/behaviour/nodes/follow_route.h"
#include "runtime/behaviour/nodes/inverter.h"
#include "runtime/behaviour/nodes/look_around.h"
#include "runtime/behaviour/nodes/move_to.h"
#include "runtime/behaviour/nodes/reactive.h"
#include "runtime/behaviour/nodes/repeat.h"
#include "runtime/behaviour/nodes/script.h"
#include "runtime/behaviour/nodes/sequence.h"
#include "runtime/behaviour/nodes/sleep.h"
#include "runtime/behaviour/nodes/wander.h"

namespace skulk {

NodeLibrary::NodeLibrary() {
  add<nodes::Sequence>();
  add<nodes::Fallback>();
  add<nodes::ReactiveSequence>();
  add<nodes::ReactiveFallback>();
  add<nodes::Inverter>();
  add<nodes::Repeat>();
  add<nodes::Despawn>();
  add<nodes::FollowRoute>();
  add<nodes::LookAround>();
  add<nodes::MoveTo>();
  add<nodes::Script>();
  add<nodes::Sleep>();
  add<nodes::Wander>();
  add<nodes::ScriptCondition>();
}

const NodeType* NodeLibrary::find(std::string_view tag) const {
  const auto found = std::ranges::find(types_, tag, [](const auto& type) { return type->facts.tag; });
  return found == types_.end() ? nullptr : found->get();
}

}  // namespace skulk
