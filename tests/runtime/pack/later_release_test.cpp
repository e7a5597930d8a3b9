// Today's build stands for a later one, and reads files whose schema lacks what it has.

#include <regex>

#include "runtime/pack/bounds_check.h"
#include "runtime/systems/behaviour/node_schema.h"
#include "runtime/world/agent_rows.h"
#include "tests/support/forgery.h"
#include "tests/support/game_fixture.h"

namespace skulk {
namespace {

using LaterRelease = GameFixture;

/// A field under a name that this build does not know is as good as missing.
template <class T>
std::string written_without(std::initializer_list<std::string_view> fields, const FileFormat& format,
                            const T& value) {
  std::string schema = schema_of<T>();
  for (const std::string_view field : fields) {
    EXPECT_THAT(schema, HasSubstr(fmt::format(" {}:", field)));
    schema = replace_all(schema, fmt::format(" {}:", field), fmt::format(" unknown_{}:", field));
  }
  std::string envelope;
  const std::size_t start = storage::begin_envelope(envelope, schema);
  archive::write(envelope, value);
  storage::end_envelope(envelope, start);
  return format.wrap(envelope);
}

TEST_F(LaterRelease, ReadsASaveThatLacksAFieldAListAndTablesOfReferences) {
  start(R"(<agent id="tom" archetype="guard" position="3 0 4"/><light id="lamp"/>)");
  run(1);
  const SavedState saved = save_format.read<SavedState>(bytes_from(skulk_save)).value();
  const std::string older =
      written_without({"wanted_yaw", "missiles", "visibilities", "props"}, save_format, saved);
  run(1);
  ASSERT_OK(skulk_restore(world, older.data(), older.size()));
  const State state = save_format.read<SavedState>(bytes_from(skulk_save)).value().state;
  EXPECT_EQ(hash_of(state.bodies), hash_of(saved.state.bodies));
  EXPECT_THAT(state.visibilities, SizeIs(state.identities.size()));
  EXPECT_EQ(hash_of(state.props), hash_of(saved.state.props));
  run(1);
}

TEST_F(LaterRelease, ReadsAPackThatLacksAFieldAndATable) {
  const PackFile file{.levels = {first_level_in(pack_of(files.path))}};
  EXPECT_TRUE(play_if_allowed(written_without({"daylight", "wires", "node_names"}, pack_format, file), 60))
      << skulk_last_error();
}

TEST_F(LaterRelease, GivesANodeThatHasGainedAPortItsDefault) {
  files.write("tables/archetypes.csv", "id,tree\nguard,behaviours/guard.xml\n");
  files.write_tree(R"(<Sequence><Script code="n := 0"/><Sleep msec="5000"/><Script code="n := 1"/>
                      <KeepRunningUntilFailure><AlwaysSuccess/></KeepRunningUntilFailure></Sequence>)");
  start(R"(<agent id="tom" archetype="guard"/>)");
  PackFile file{.levels = {first_level_in(pack_of(files.path))}};
  std::string& schema = file.levels[0].definitions.node_schema;
  schema = std::regex_replace(schema, std::regex("(Sleep.ports .*)msec"), "$1unknown");
  const std::string older = pack_format.write(file);
  ASSERT_OK(skulk_load_pack(runtime, older.data(), older.size(), &pack));
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  run(0.9);
  EXPECT_EQ(key("tom", "n").number, 0);
  run(0.4);
  EXPECT_EQ(key("tom", "n").number, 1);
}

/// A table that nothing else in the runtime knows of.
struct Grudge {
  Ref<Identity> holder;
  OptionalRef<Identity> against;
  Ref<InternedName> reason;
  SKULK_FIELDS(holder, against, reason)
};

TEST(NewTables, AreCheckedRenumberedAndCleanedUpByTheirDeclarationAlone) {
  Definitions level;
  level.texts = {{""}, {"theft"}};
  State state;
  state.identities.resize(4);
  std::vector<Grudge> grudges{{0, 3, 1}, {1, 0, 1}, {3, 1, 0}};
  validation::BoundsCheck bounds({&level, &state});
  EXPECT_NO_THROW(bounds(grudges));
  EXPECT_THROW(bounds(Grudge{0, 4, 0}), validation::Flaw);
  EXPECT_THROW(bounds(Grudge{0, 0, 2}), validation::Flaw);

  const IndexMap without_the_second{{0, no_index, 1, 2}};
  AgentRenumbering(level, state, without_the_second)(grudges);
  EXPECT_EQ(hash_of(grudges), hash_of(std::vector<Grudge>{{0, 2, 1}, {2, no_index, 0}}));
}

}  // namespace
}  // namespace skulk
