#include "runtime/world/node_library.h"

#include <algorithm>

#include "runtime/systems/behaviour/memory_type.h"
#include "runtime/systems/nodes/blackboard.h"
#include "runtime/systems/nodes/branches.h"
#include "runtime/systems/nodes/chart_nodes.h"
#include "runtime/systems/nodes/chase.h"
#include "runtime/systems/nodes/choice.h"
#include "runtime/systems/nodes/claim.h"
#include "runtime/systems/nodes/dash.h"
#include "runtime/systems/nodes/despawn.h"
#include "runtime/systems/nodes/emit.h"
#include "runtime/systems/nodes/find_spot.h"
#include "runtime/systems/nodes/follow_route.h"
#include "runtime/systems/nodes/gates.h"
#include "runtime/systems/nodes/hosted.h"
#include "runtime/systems/nodes/jump.h"
#include "runtime/systems/nodes/look_around.h"
#include "runtime/systems/nodes/look_at.h"
#include "runtime/systems/nodes/loop.h"
#include "runtime/systems/nodes/move_to.h"
#include "runtime/systems/nodes/parallel.h"
#include "runtime/systems/nodes/play_clip.h"
#include "runtime/systems/nodes/pressed.h"
#include "runtime/systems/nodes/priority.h"
#include "runtime/systems/nodes/reactive.h"
#include "runtime/systems/nodes/repeat.h"
#include "runtime/systems/nodes/results.h"
#include "runtime/systems/nodes/say.h"
#include "runtime/systems/nodes/script.h"
#include "runtime/systems/nodes/sequence.h"
#include "runtime/systems/nodes/service.h"
#include "runtime/systems/nodes/sleep.h"
#include "runtime/systems/nodes/strike.h"
#include "runtime/systems/nodes/stub.h"
#include "runtime/systems/nodes/switch.h"
#include "runtime/systems/nodes/teleport.h"
#include "runtime/systems/nodes/timers.h"
#include "runtime/systems/nodes/use.h"
#include "runtime/systems/nodes/wander.h"
#include "runtime/world/mechanic_library.h"

namespace skulk {

NodeLibrary::NodeLibrary() {
  stub_ = make_node_type<nodes::Stub>();
  hosted_ = make_node_type<nodes::Hosted>();
  add_stock_nodes();

  add<nodes::Priority>();
  add<nodes::Service>();
  add<nodes::UtilityChoice>();
  add<nodes::WeightedChoice>();
  add<nodes::Cooldown>();
  add<nodes::Weight>();
  add<nodes::When>();
  add<nodes::LookAt>();
  add<nodes::Claim>();
  add<nodes::Facing>();
  add<nodes::Chase>();
  add<nodes::Dash>();
  add<nodes::Despawn>();
  add<nodes::Emit>();
  add<nodes::FindSpot>();
  add<nodes::FollowRoute>();
  add<nodes::Jump>();
  add<nodes::LookAround>();
  add<nodes::MoveTo>();
  add<nodes::PlayClip>();
  add<nodes::PlaySound>();
  add<nodes::RaiseEvent>();
  add<nodes::Say>();
  add<nodes::Shove>();
  add<nodes::Strike>();
  add<nodes::Teleport>();
  add<nodes::Throw>();
  add<nodes::Use>();
  add<nodes::Wander>();
  add<nodes::InState>();
  add<nodes::Pressed>();
  add_nodes_of_mechanics();
}

void NodeLibrary::insert(std::unique_ptr<NodeType> type, std::size_t place) {
  type->is_stock = adding_stock_;
  declarations_.insert(declarations_.begin() + static_cast<std::ptrdiff_t>(place), type.get());
  types_.insert(types_.begin() + static_cast<std::ptrdiff_t>(place), std::move(type));
}

void NodeLibrary::add_nodes_of_mechanics() {
  for (const Mechanic& mechanic : all_mechanics()) {
    for (const auto make : mechanic.nodes) {
      std::unique_ptr<NodeType> node = make();
      // The palette lists Skulk's actions by the alphabet.
      const auto next = std::ranges::find_if(types_, [&](const auto& type) {
        return !type->is_stock && type->kind == node->kind && type->facts.tag > node->facts.tag;
      });
      insert(std::move(node), static_cast<std::size_t>(next - types_.begin()));
    }
  }
}

void NodeLibrary::add_stock_nodes() {
  adding_stock_ = true;
  add<nodes::Sequence>();
  add<nodes::Fallback>();
  add<nodes::ReactiveSequence>();
  add<nodes::ReactiveFallback>();
  add<nodes::AsyncSequence>();
  add<nodes::AsyncFallback>();
  add<nodes::SequenceWithMemory>();
  add<nodes::Parallel>();
  add<nodes::ParallelAll>();
  add<nodes::IfThenElse>();
  add<nodes::WhileDoElse>();
  for (std::size_t cases = 2; cases <= 6; ++cases) add<nodes::Switch>(cases);
  add<nodes::TryCatch>();

  add<nodes::Inverter>();
  add<nodes::ForceSuccess>();
  add<nodes::ForceFailure>();
  add<nodes::KeepRunningUntilFailure>();
  add<nodes::Repeat>();
  add<nodes::RetryUntilSuccessful>();
  add<nodes::Timeout>();
  add<nodes::Delay>();
  add<nodes::RunOnce>();
  add<nodes::Precondition>();
  add<nodes::Loop>("LoopInt", KeyType::whole);
  add<nodes::Loop>("LoopBool", KeyType::flag);
  add<nodes::Loop>("LoopDouble", KeyType::number);
  add<nodes::Loop>("LoopString", KeyType::text);
  add<nodes::SkipUnlessUpdated>();
  add<nodes::WaitValueUpdate>();

  add<nodes::AlwaysSuccess>();
  add<nodes::AlwaysFailure>();
  add<nodes::Script>();
  add<nodes::ScriptCondition>();
  add<nodes::Sleep>();
  add<nodes::SetBlackboard>();
  add<nodes::UnsetBlackboard>();
  add<nodes::WasEntryUpdated>();
  add<nodes::SubTree>();
  adding_stock_ = false;
}

const NodeType* NodeLibrary::find_compiled(std::string_view name) const {
  return name == stub_->facts.tag ? stub_.get() : name == hosted_->facts.tag ? hosted_.get() : find(name);
}

const NodeType* NodeLibrary::find(std::string_view tag) const {
  const auto found = std::ranges::find(types_, tag, [](const auto& type) { return type->facts.tag; });
  return found == types_.end() ? nullptr : found->get();
}

}  // namespace skulk
