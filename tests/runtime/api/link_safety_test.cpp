// A peer that is slow, dead, confused or unknown never blocks or breaks the other end.
#include <random>

#include "editors/compiler/pack/stored_sources.h"
#include "runtime/pack/build_id.h"
#include "tests/support/link_fixture.h"

namespace skulk {
namespace {

using namespace livelink;

constexpr auto lone_guard =
    R"(<route id="round"><point position="-9 0 0"/><point position="9 0 0"/></route><agent id="ash" archetype="guard" route="round"/>)";

/// A stream that at a chosen byte ends, or from there on damages some of what passes.
class FaultyStream final : public Stream {
 public:
  FaultyStream(std::unique_ptr<Stream> stream, unsigned seed, std::size_t sound_bytes)
      : stream_(std::move(stream)), random_(seed), sound_bytes_(sound_bytes), kind_(seed % 3) {}

  std::optional<std::size_t> receive(std::span<char> room) override {
    const auto moved = stream_->receive(room);
    if (kind_ == 1 && moved) damage(room.first(*moved));
    return kind_ == 0 && (passed_ += moved.value_or(0)) > sound_bytes_ ? std::nullopt : moved;
  }
  std::optional<std::size_t> send(std::string_view bytes) override {
    std::string copy(bytes);
    if (kind_ == 2) damage(copy);
    return stream_->send(copy);
  }

 private:
  void damage(std::span<char> bytes) {
    for (char& byte : bytes) {
      if (++passed_ > sound_bytes_ && random_() % 40 == 0) byte = static_cast<char>(random_());
    }
  }

  std::unique_ptr<Stream> stream_;
  std::mt19937 random_;
  std::size_t sound_bytes_;
  std::size_t passed_ = 0;
  unsigned kind_;
};

class LinkSafety : public LinkFixture {
 protected:
  void start_linked() {
    start(lone_guard);
    ASSERT_OK(skulk_open_link(world, &link_def));
  }
  [[nodiscard]] std::unique_ptr<Stream> connect() const {
    return connect_to({.port = static_cast<std::uint16_t>(link().port)}).value();
  }
  /// Lets the game and one connection talk.
  void talk_until(GameConnection& connection, const std::function<bool()>& is_done) {
    for (const double deadline = wall_clock() + 60; !is_done();
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      ASSERT_LT(wall_clock(), deadline);
      connection.exchange();
      ASSERT_OK(skulk_poll_link(world));
    }
  }
  GameConnection admitted() {
    GameConnection connection(connect(), link().secret);
    talk_until(connection, [&] { return !connection.arrived.empty(); });
    return connection;
  }
};

TEST_F(LinkSafety, IsOffUntilOpenedAndThenLeavesASecretThatOnlyTheUserCanRead) {
  start(lone_guard);
  EXPECT_FALSE(link().is_open);
  EXPECT_THAT(running_games(), IsEmpty());
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  ASSERT_OK(skulk_open_link(world, nullptr));
  const GameConnection connection = admitted();
  run(0.2);
  EXPECT_LE(threads(), before);
  const Advert advert = running_games().at(0);
  EXPECT_EQ(advert.address, "127.0.0.1");
  EXPECT_EQ(advert.secret, link().secret);
  EXPECT_THAT(advert.secret, SizeIs(32));
  EXPECT_EQ(run_shell(adverts.path, "stat -c %a games games/*").out,
            is_windows ? "770\n770\n" : "700\n600\n");  // Wine gives the user's rights to their group too.
  // As a game that crashed leaves it.
  ASSERT_EQ(run_shell(adverts.path, "cp games/*.game games/stale.game").status, 0);
  ASSERT_OK(skulk_close_link(world));
  EXPECT_THAT(running_games(), IsEmpty());
  EXPECT_TRUE(std::filesystem::is_empty(adverts.path / "games"));
}

TEST_F(LinkSafety, RefusesDefinitionsThatCannotWork) {
  start_linked();
  link_def.port = link().port;
  ASSERT_OK(skulk_create_world(pack, &def, &world));
  EXPECT_THAT(skulk_open_link(world, &link_def), IsRefused(SKULK_ERROR_UNAVAILABLE, "cannot listen on port"));
  link_def.address = "my machine";
  EXPECT_THAT(skulk_open_link(world, &link_def), IsRefused(SKULK_ERROR_UNAVAILABLE, "in numbers"));
  link_def.secret = "1234";
  EXPECT_THAT(skulk_open_link(world, &link_def), IsRefused(SKULK_ERROR_ARGUMENT, "16 to 256"));
  EXPECT_FALSE(link().is_open);
}

TEST_F(LinkSafety, TellsNothingAndTakesNothingWithoutTheSecret) {
  start_linked();
  GameConnection editor = admitted();
  const std::uint64_t before = hash(world);
  const Command removal{1, {WorldCommand::Kind::remove, "ash"}};
  for (const std::string& guess :
       {std::string(), std::string(32, '0'), std::string(link().secret).substr(0, 31),
        link().secret + std::string(link().secret)}) {
    GameConnection stranger(connect(), guess);
    talk_until(stranger, [&] { return !stranger.is_open(); });
    EXPECT_THAT(stranger.dismissal(), HasSubstr("the secret is wrong"));
    EXPECT_THAT(stranger.arrived, IsEmpty());
  }
  ChannelToGame rude(connect());
  rude.post(removal);
  talk_until(editor, [&] {
    rude.flush();
    EXPECT_FALSE(rude.receive());
    return !rude.is_open();
  });
  ChannelToGame older(connect());
  older.post(Hello{link().secret, "another"});
  std::optional<ToEditor> answer;
  talk_until(editor, [&] {
    older.flush();
    return (answer = older.receive()).has_value();
  });
  EXPECT_THAT(std::get<Refusal>(answer.value()).why, HasSubstr("another version"));
  EXPECT_EQ(hash(world), before);
  editor.send(removal);
  talk_until(editor, [&] { return !info("ash").is_alive; });
}

TEST_F(LinkSafety, EnforcesItsPermissionsWhateverTheEditorSends) {
  link_def.allows = 0;
  start_linked();
  GameConnection editor = admitted();
  const Start start = std::get<Start>(editor.arrived[0]);
  editor.send(RunUntil{0});
  editor.send(Command{start.revision, {WorldCommand::Kind::remove, "ash"}});
  editor.send(Edit{start.revision, start.level.at(0)});
  talk_until(editor, [&] { return std::ranges::count(editor.arrived, 0U, &ToEditor::index) == 2; });
  EXPECT_TRUE(info("ash").is_alive);
  EXPECT_FALSE(link().is_paused);
  EXPECT_EQ(link().edits, 0);
}

TEST_F(LinkSafety, RefusesAnUnsoundEditAndTakesAFloodSlowly) {
  start_linked();
  GameConnection editor = admitted();
  const Start start = std::get<Start>(editor.arrived[0]);
  Edit edit{start.revision, start.level.at(0)};
  editor.send(edit);
  edit.level.definitions.archetypes[0].brain = 9999;
  editor.send(edit);
  editor.send(Command{start.revision, {.kind = WorldCommand::Kind::puppet, .subject = "ash"}});
  talk_until(editor, [&] { return std::ranges::count(editor.arrived, 0U, &ToEditor::index) == 3; });
  EXPECT_EQ(link().edits, 0);

  for (int index = 0; index < 200; ++index)
    editor.send(Command{start.revision, WorldCommand::putting({std::to_string(index), {{}, 0, Vec3(1)}})});
  std::size_t count = 0;
  talk_until(editor, [&] {
    const std::size_t before = std::exchange(count, list(skulk_list_obstacles).size());
    EXPECT_LE(count - before, 16);
    return count == 200;
  });
}

TEST_F(LinkSafety, GoesOnWithoutAnEditorThatPausedItAndThenStalled) {
  start_linked();
  GameConnection editor = admitted();
  editor.send(RunUntil{0});
  talk_until(editor, [&] { return link().is_paused; });
  for (const double deadline = wall_clock() + 60; game_step() == 0;
       std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    ASSERT_LT(wall_clock(), deadline);
    ASSERT_OK(skulk_step(world));
  }
  EXPECT_FALSE(link().is_attached);
}

TEST_F(LinkSafety, BothEndsOutliveAStreamThatIsCutOrDamagedAnywhere) {
  link_def.allows = SKULK_ALLOW_PAUSING | SKULK_ALLOW_EDITS;
  attach(lone_guard);
  const PlayablePtr level = play().session()->level();
  const PackedLevel packed = packed_level(*level, bench->project, main_level);
  const std::size_t level_bytes = archive::size_in_bytes(packed);
  play().stop();
  for (unsigned seed = 0; seed < 45; ++seed) {
    std::mt19937 random(seed);
    const std::size_t sound_bytes = seed < 15   ? random() % 200
                                    : seed < 30 ? random() % level_bytes
                                                : level_bytes + random() % 6000;
    LiveRun run(GameConnection(std::make_unique<FaultyStream>(connect(), seed, sound_bytes), link().secret),
                bench->project, bench->library, bench->models);
    std::unique_ptr<PlaySession> session;
    for (int frame = 0; frame < 40; ++frame) {
      ASSERT_OK(skulk_poll_link(world));
      ASSERT_OK(skulk_step(world));
      run.connection.exchange();
      run.follow(never, 0.01);
      if (frame == 10) run.connection.send(Edit{1, packed});
      if (session || !run.has_beginning()) continue;
      if (auto beginning = run.beginning()) {
        session = std::make_unique<PlaySession>(std::move(beginning->recording));
        run.adopt(*session, *beginning);
      }
    }
    run.release();
  }
  bench->attachment.attach(GameFinder(bench->project));
  expect_same_state();

  skulk_world alone{};
  ASSERT_OK(skulk_create_world(pack, &def, &alone));
  for (Step step = game_step(); step > 0; --step) skulk_step(alone);
  EXPECT_GT(game_step(), 1000);
  EXPECT_EQ(hash(alone), hash(world));
}

/// Two queues of bytes, which pass only a few hundred at a time.
struct Tunnel {
  static std::int64_t take(std::string& queue, void* bytes, std::size_t capacity) {
    const std::size_t count = queue.copy(static_cast<char*>(bytes), std::min<std::size_t>(capacity, 333));
    queue.erase(0, count);
    return static_cast<std::int64_t>(count);
  }
  static std::int64_t put(std::string& queue, const void* bytes, std::size_t size) {
    const std::size_t count = std::min(size, 20'000 - queue.size());
    queue.append(static_cast<const char*>(bytes), count);
    return static_cast<std::int64_t>(count);
  }

  struct EditorsEnd final : Stream {
    explicit EditorsEnd(Tunnel& own) : tunnel(own) {}
    std::optional<std::size_t> receive(std::span<char> room) override {
      return take(tunnel.to_editor, room.data(), room.size());
    }
    std::optional<std::size_t> send(std::string_view bytes) override {
      return put(tunnel.to_game, bytes.data(), bytes.size());
    }
    Tunnel& tunnel;
  };

  std::string to_game;
  std::string to_editor;
  int hang_ups = 0;
};

TEST_F(LinkSafety, AGameCarriesTheBytesItself) {
  Tunnel tunnel;
  link_def.user = &tunnel;
  link_def.receive = [](void* bytes, std::size_t capacity, void* user) {
    return Tunnel::take(static_cast<Tunnel*>(user)->to_game, bytes, capacity);
  };
  link_def.send = [](const void* bytes, std::size_t size, void* user) {
    return Tunnel::put(static_cast<Tunnel*>(user)->to_editor, bytes, size);
  };
  link_def.hang_up = [](void* user) {
    *static_cast<Tunnel*>(user) = {.hang_ups = static_cast<Tunnel*>(user)->hang_ups + 1};
  };
  start_linked();
  EXPECT_EQ(link().port, 0);
  EXPECT_THAT(running_games(), IsEmpty());
  tunnel.to_game = "GET / HTTP/1.1";
  ASSERT_OK(skulk_poll_link(world));
  EXPECT_EQ(tunnel.hang_ups, 1);

  GameConnection editor(std::make_unique<Tunnel::EditorsEnd>(tunnel), link().secret);
  talk_until(editor, [&] { return !editor.arrived.empty(); });
  EXPECT_EQ(hash_of(std::get<Start>(editor.arrived[0]).state), hash(world));
  ASSERT_OK(skulk_close_link(world));
  EXPECT_EQ(tunnel.hang_ups, 2);
}

}  // namespace
}  // namespace skulk
