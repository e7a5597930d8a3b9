#pragma once

#include "runtime/api/skulk.h"
#include "runtime/pack/saved_state.h"

namespace skulk::api {

/// The handles and the names by which a game knows a world's agents. They are no part of the state, since an
/// index is not given twice even if a restore winds the state back.
class AgentHandles {
 public:
  /// The state must outlive it.
  explicit AgentHandles(const State& state) : state_(state) { follow(); }

  /// After each step or call: gives new agents their handles, and forgets those whose rows were freed.
  void follow();
  /// After the state has been replaced by one that was saved with these.
  void restore(const SavedHandles& handles);
  [[nodiscard]] SavedHandles saved() const;

  /// The handle for an agent's row. It is all zeros for no_index, and for an actor without a body.
  [[nodiscard]] skulk_agent of(Index agent) const;
  /// The row of one who is living or can still be read. Any other handle is refused.
  [[nodiscard]] Index given(skulk_agent handle) const;
  [[nodiscard]] Index given_or_nobody(skulk_agent handle) const {
    return handle.stamp == 0 ? no_index : given(handle);
  }
  /// It lasts as long as the handle.
  const char* name_of(const Definitions& definitions, Index agent);

  [[nodiscard]] const State& state() const { return state_; }

 private:
  struct Entry {
    Index serial = 0;
    AgentHandle handle;
    std::unique_ptr<const std::string> name;  ///< Once it has been asked for.
  };

  void add(AgentHandle handle);

  const State& state_;
  std::vector<Entry> by_agent_;
  std::vector<std::pair<Index, Index>> serials_;  ///< Each handle's index and its agent's serial, sorted.
  Index next_index_ = 0;
};

}  // namespace skulk::api
