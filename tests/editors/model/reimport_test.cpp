#include "core/assets/animation_lookup.h"
#include "core/import/model_import.h"
#include "editors/model/animation/character_import.h"
#include "editors/model/commands/project_commands.h"
#include "tests/support/floor_model.h"
#include "tests/support/level_fixture.h"
#include "tests/support/stick_figure.h"

namespace skulk {
namespace {

class Reimporting : public LevelFixture {
 protected:
  void SetUp() override {
    model.add_texture("../textures/stone.png");
    art.write("textures/stone.png", "the picture");
    for (const char* name : {"Gate", "Well", "Altar", "Post", "Bell"})
      model.add_node({{"name", name}, {"translation", {model.json["nodes"].size(), 0, 0}}});
    save_source();
    files.write_level("");
    open_and_listen();
  }
  void open_and_listen() {
    bench.reset();
    open();
    listening_ = {bench->imports.reimported.subscribe([this](const std::vector<ReimportReport>& reports) {
                    said =
                        reports.at(0).changes ? *reports[0].changes : std::vector{reports[0].changes.error()};
                  }),
                  bench->imports.outdated.subscribe(
                      [this](const std::vector<std::string>& models) { outdated = models; })};
  }
  void save_source() const { model.write(art, "export/floor.gltf"); }
  void import(const PartUses& uses = {}) {
    mesh = import_meshes(*bench, {{{.file = source, .scale = 2, .uses = uses},
                                   std::make_shared<Model>(import_model(source).value())}})
               .value()
               .at(0);
    wait_a_while();
  }
  /// The window looks once a second.
  void wait_a_while() const {
    for (int look = 0; look < 3; ++look) {
      bench->reload_changed_models();
      settle();
    }
  }
  nlohmann::json& node(std::size_t index) { return model.json["nodes"][index]; }
  [[nodiscard]] Vec3 place_of(std::string_view id) const { return object(id)[marker_type.position]; }

  ScratchFolder art;
  const Path source = art.path / "export/floor.gltf";
  FloorModel model;
  Handle mesh = Handle::none;
  std::vector<std::string> said;
  std::vector<std::string> outdated;

 private:
  std::vector<Subscription> listening_;
};

TEST_F(Reimporting, KeepsTheDesignersWorkListsTheChangesAndIsOneUndoStep) {
  import({.materials = {{"stone", Use::drawn}}, .nodes = {{"floor", Use::both}}});
  set("Well", "position", "9 0 9");
  set("Altar", "tags", "cover");
  bench->history.apply("", [&](Transaction& edit) { edit.remove(object("Post").handle); });
  const std::string level_before = text_of();
  const auto files_before = contents_of(files.path);

  node(0)["name"] = "Ground";
  model.json["materials"][0]["name"] = "granite";
  node(1)["translation"] = {1, 0, 3};
  node(2)["translation"] = {2, 0, 3};
  node(3)["name"] = "Shrine";
  node(5) = {{"name", "Tower"}, {"translation", {-4, 0, 0}}};
  model.json["meshes"][1] = model.json["meshes"][0];
  model.json["meshes"][1]["primitives"][0]["material"] = 1;
  model.json["materials"][1] = {{"name", "plain"}};
  model.add_node({{"name", "UCX_wall"}, {"mesh", 1}, {"translation", {40, 0, 0}}});
  save_source();
  art.write("textures/stone.png", "a new picture");
  wait_a_while();

  EXPECT_THAT(said,
              testing::UnorderedElementsAre(
                  "It has 4 triangles, and had 2.", "New: 'UCX_wall'.", "With another texture: 'granite'.",
                  "Node 'floor' is now 'Ground'.", "Node 'Altar' is now 'Shrine'.",
                  "Material 'stone' is now 'granite'.", "The new part 'UCX_wall' is only solid, by its name.",
                  "Marker 'Gate' has followed its node.",
                  "Marker 'Well' stays where you put it, though its node has moved.",
                  "Marker 'Bell' is kept, though its node has gone.", "Marker 'Tower' is new."));
  EXPECT_EQ(place_of("Gate"), Vec3(2, 0, 6));
  EXPECT_EQ(place_of("Well"), Vec3(9, 0, 9));
  EXPECT_EQ(place_of("Tower"), Vec3(-8, 0, 0));
  EXPECT_THAT(text_of(), AllOf(HasSubstr("node=\"Ground\""), HasSubstr("_node=\"Shrine\""),
                               HasSubstr("cover"), Not(HasSubstr("Post"))));
  EXPECT_EQ(*level().scene.shapes().at(mesh).placed.geometry->surfaces.at(0).picture, "a new picture");

  bench->history.undo();
  wait_a_while();
  EXPECT_EQ(text_of(), level_before);
  EXPECT_EQ(contents_of(files.path), files_before);
  EXPECT_EQ(level().scene.shapes().at(mesh).placed.bounds().max.x, 20);
  bench->history.redo();
  wait_a_while();
  EXPECT_EQ(level().scene.shapes().at(mesh).placed.bounds().max.x, 100);
  EXPECT_EQ(place_of("Gate"), Vec3(2, 0, 6));
}

TEST_F(Reimporting, AnUndoneOrDiscardedImportLeavesNoFiles) {
  const auto before = contents_of(files.path);
  import();
  EXPECT_TRUE(exists(files.path / "models/textures/stone.png"));
  bench->history.undo();
  EXPECT_EQ(contents_of(files.path), before);
  EXPECT_FALSE(exists(files.path / "models/textures"));
  bench->history.redo();
  wait_a_while();
  EXPECT_EQ(problems(), "");
  bench.reset();
  EXPECT_EQ(contents_of(files.path), before);
}

TEST_F(Reimporting, ASavedLevelKeepsItsModelUntilTheUndoIsSavedToo) {
  import();
  bench->save();
  bench->history.undo();
  EXPECT_EQ(run_program("skulk", {"check", files.path}).errors, "");
  bench->save();
  EXPECT_FALSE(exists(files.path / "models/textures"));

  bench->history.redo();
  bench->save();
  bench->history.undo();
  import();
  bench->save();
  bench.reset();
  EXPECT_EQ(run_program("skulk", {"check", files.path}).errors, "");
}

TEST_F(Reimporting, AChangeWhileTheProjectWasClosedIsOfferedAndTheCommandTakesIt) {
  import();
  bench->save();
  node(1)["translation"] = {1, 0, 3};
  save_source();
  open_and_listen();
  wait_a_while();
  EXPECT_THAT(outdated, ElementsAre("models/floor.gltf"));
  EXPECT_EQ(place_of("Gate"), Vec3(2, 0, 0));
  EXPECT_EQ(bench->imports.copy_of(source), "models/floor.gltf");

  EXPECT_EQ(run_program("skulk", {"reimport", files.path}).out,
            "models/floor.gltf:\n  Marker 'Gate' has followed its node.\nReimported 1 model.\n");
  EXPECT_EQ(run_program("skulk", {"reimport", files.path}).out, "Reimported 0 models.\n");
  EXPECT_THAT(files.read(main_level), HasSubstr("\"2 0 6\""));
}

TEST_F(Reimporting, TheSavedLevelFollowsAtOnceButWithoutOtherUnsavedEdits) {
  import();
  bench->save();
  const auto before = contents_of(files.path);
  set("Well", "tags", "unsaved");
  node(0)["translation"] = {0, 1, 0};
  node(1)["translation"] = {1, 0, 3};
  save_source();
  wait_a_while();
  EXPECT_THAT(said, Contains("Moved or reshaped: 'floor'."));
  EXPECT_THAT(files.read(main_level), AllOf(HasSubstr("\"2 0 6\""), Not(HasSubstr("unsaved"))));
  EXPECT_EQ(bench->reload_changed_files(), 0);
  bench->history.undo();
  EXPECT_EQ(contents_of(files.path), before);
  EXPECT_THAT(text_of(), HasSubstr("unsaved"));
  bench->history.redo();
  open_and_listen();
  wait_a_while();
  EXPECT_THAT(outdated, IsEmpty());
  EXPECT_EQ(place_of("Gate"), Vec3(2, 0, 6));
}

TEST_F(Reimporting, AMarkerFacesTheSameWayWhicheverOfItsNodesAxesIsUp) {
  for (const auto& [index, tilt] : {std::pair{1U, 0.0F}, {2U, -90.0F}}) {
    const Quat turn = glm::quat_cast(rotation_matrix({tilt, 30, 0}));
    node(index)["rotation"] = {turn.x, turn.y, turn.z, turn.w};
  }
  save_source();
  import();
  for (const char* id : {"Gate", "Well"})
    EXPECT_THAT(object(id)[marker_type.rotation], IsNear(Vec3(0, 30, 0), 0.01));
}

TEST_F(Reimporting, ABrokenSourceChangesNothing) {
  import();
  const auto before = contents_of(files.path);
  art.write("export/floor.gltf", "{ half");
  wait_a_while();
  EXPECT_THAT(said, ElementsAre(HasSubstr("cannot be read")));
  EXPECT_EQ(contents_of(files.path), before);
  EXPECT_THAT(bench->history.steps(), SizeIs(1));
}

TEST_F(Reimporting, AModelThatIsExportedStraightIntoTheProjectIsFollowedToo) {
  import();
  node(1)["translation"] = {1, 0, 3};
  model.write(files, "models/floor.gltf");
  wait_a_while();
  EXPECT_EQ(place_of("Gate"), Vec3(2, 0, 6));
  said.clear();
  model.write(files, "models/floor.gltf");
  wait_a_while();
  EXPECT_THAT(said, IsEmpty()) << "the same bytes again, as after a checkout";
}

TEST_F(Reimporting, ACharactersRenamedTakesAndJointsAreMatched) {
  const auto save = [&](const char* head, const char* wave, const char* nod, bool has_bow) {
    StickFigure figure;
    figure.turn(wave, "hips", 1, {{}, {0, 90, 0}}).turn(nod, "head", 1, {{}, {40, 0, 0}});
    if (has_bow) figure.turn("Bow", "hips", 1, {{}, {80, 0, 0}});
    std::ranges::find(figure.bones, "head", &StickFigure::Bone::name)->name = head;
    figure.write(art, "stick.gltf");
  };
  save("head", "Wave", "Nod", false);
  const auto before = contents_of(files.path);
  const auto rig =
      std::make_shared<const Model>(import_model(art.path / "stick.gltf", Purpose::character).value());
  const Handle root = import_character(*bench, CharacterImport::suggested(art.path / "stick.gltf", *rig), rig)
                          .value()
                          ->root();
  bench->history.apply("", [&](Transaction& edit) {
    insert_member(edit, member_named(bench->project, root, "clip", "Wave"), notify_type,
                  {{"name", "hello"}, {"time", "0.5"}});
  });
  wait_a_while();

  save("Skull", "Greet", "Agree", true);
  wait_a_while();
  EXPECT_THAT(said,
              testing::UnorderedElementsAre("Node 'head' is now 'Skull'.", "Take 'Wave' is now 'Greet'.",
                                            "Take 'Nod' is now 'Agree'.", "Clip 'Bow' is new."));
  EXPECT_THAT(text_of("animations/stick.anim"),
              AllOf(HasSubstr("take=\"Greet\""), HasSubstr("hello"), HasSubstr("joint=\"Skull\"")));
  EXPECT_EQ(problems(), "");

  while (bench->history.position() > 0) bench->history.undo();
  wait_a_while();
  EXPECT_EQ(contents_of(files.path), before);
  EXPECT_EQ(bench->project.document("animations/stick.anim"), nullptr);
  while (bench->history.position() < 3) bench->history.redo();
  wait_a_while();
  EXPECT_THAT(bench->models.characters.get(bench->project, root)->def.clips, SizeIs(3));
  EXPECT_EQ(problems(), "");
}

TEST_F(Reimporting, AModelCannotPullAPrivateFileIntoTheProject) {
  model.json["images"][0]["uri"] = "../keys/id_rsa";
  art.write("keys/id_rsa", "secret");
  save_source();
  import();
  for (const auto& [name, bytes] : contents_of(files.path)) EXPECT_NE(bytes, "secret") << name;
}

}  // namespace
}  // namespace skulk
