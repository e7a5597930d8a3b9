#include "tests/bench/town.h"

#include "core/base/random.h"
#include "core/import/model_import.h"

namespace skulk {

std::vector<Solid> town() {
  if (const char* data = std::getenv("SKULK_TEST_DATA"))
    return {{import_model(Path(data) / "levels/town.obj").value().assemble({}).hulls[0]}};
  const auto cube = std::make_shared<Mesh>(unit_cube());
  std::vector<Solid> solids{{cube, compose({0, -0.25F, 0}, {}, {300, 0.5F, 300})}};
  Random random;
  for (int x = -140; x <= 140; x += 20) {
    for (int z = -140; z <= 140; z += 20)
      solids.push_back({cube, compose({x, 3, z}, {0, random.between(-20, 20), 0},
                                      {random.between(8, 13), 6, random.between(8, 13)})});
  }
  return solids;
}

}  // namespace skulk
