#include "runtime/world/function_library.h"

#include "runtime/systems/behaviour/function_parts.h"
#include "runtime/world/mechanic_library.h"

namespace skulk {

std::span<const Function> all_functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> sorted;
    for (const std::span<const Function> table :
         {core_functions(), math_functions(), team_functions(), sense_functions(), gameplay_functions(),
          navigation_functions(), movement_functions(), cinematics_functions()})
      sorted.insert(sorted.end(), table.begin(), table.end());
    for (const Mechanic& mechanic : all_mechanics()) {
      if (mechanic.functions != nullptr) std::ranges::copy(mechanic.functions(), std::back_inserter(sorted));
    }
    std::ranges::sort(sorted, {}, &Function::name);
    return sorted;
  }();
  return all;
}

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(all_functions(), name, &Function::name);
  return found == all_functions().end() ? nullptr : &*found;
}

}  // namespace skulk
