#pragma once

#include <chrono>

#include "core/bake/baker.h"

namespace skulk {

/// levels/town.obj from SKULK_TEST_DATA, or else a generated town of the same size.
std::vector<Solid> town();

template <class Work>
double seconds_for(const Work& work) {
  const auto started = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

}  // namespace skulk
