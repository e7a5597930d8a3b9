#include "core/import/model_import.h"
#include "tests/support/testing.h"

namespace skulk {
namespace {

ImportResult import_text(std::string_view name, std::string_view text) {
  const ScratchFolder folder;
  folder.write(name, text);
  return import_model(folder.path / name);
}

TEST(Obj, EachWayOfSavingGivesTheSameFloor) {
  for (const std::string_view text :
       {"v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n",
        "\xEF\xBB\xBFv -1 0 -1\r\nv -1 0 1\r\nv 1 0 1\r\nv 1 0 -1\r\nf 1 2 3 4",
        "mtllib gone.mtl\n  v -1 0 -1\n\tv -1 0 1\nv 1 0 1\nv 1 0 -1\nusemtl x\nf -4 -3 -2 -1\n"}) {
    const Mesh mesh = import_text("floor.obj", text).value().parts.at(0).mesh;
    EXPECT_THAT(mesh.triangles, SizeIs(2)) << text;
    EXPECT_EQ(mesh.bounds.size(), Vec3(2, 0, 2)) << text;
    EXPECT_EQ(mesh.normals[0], up) << text;
  }
}

TEST(Obj, AFaultIsNamedWithItsLine) {
  const auto fault = [](std::string_view text) {
    const ImportError error = import_text("a.obj", text).error();
    return fmt::format("{}: {}", error.line, error.message);
  };
  EXPECT_THAT(fault("v 0 0 0\nv 1,5 0 0\n"), HasSubstr("2: '1,5' is not a coordinate"));
  EXPECT_THAT(fault("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 9\n"), HasSubstr("4: a face uses vertex 9"));
  EXPECT_THAT(fault("v 0 0 0\n"), HasSubstr("no faces"));
}

TEST(Obj, RecastDemosMeshesHaveTheirTriangles) {
  SKIP_WITHOUT_TEST_DATA();
  for (const auto& [name, triangles] :
       {std::pair{"nav_test.obj", 1612}, {"dungeon.obj", 10'133}, {"undulating.obj", 5202}}) {
    EXPECT_EQ(import_model(test_data("levels/recast/Meshes") / name).value().triangles(), triangles);
  }
}

}  // namespace
}  // namespace skulk
