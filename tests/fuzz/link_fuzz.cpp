// Feeds a game that carries its own link. The bytes go to the reader as they are, before the secret and after
// it, and then choose forged messages. What the game answers goes to an editor, forged too. SKULK_PACK names
// the pack, and SKULK_PROJECT its project.

#include <iostream>

#include <skulk.h>

#include "editors/analysis/attach/live_run.h"
#include "editors/compiler/pack/batch.h"
#include "runtime/pack/build_id.h"
#include "tests/support/forgery.h"

namespace {

using namespace skulk;
using namespace skulk::livelink;

constexpr auto secret = "0123456789abcdef";

struct Queues final : Stream {
  Queues(std::string& in, std::string& out) : in(in), out(out) {}
  std::optional<std::size_t> receive(std::span<char> room) override {
    const std::size_t count = in.copy(room.data(), room.size());
    in.erase(0, count);
    return count;
  }
  std::optional<std::size_t> send(std::string_view bytes) override {
    out += bytes;
    return bytes.size();
  }

  std::string& in;
  std::string& out;
};

class LinkedWorld {
 public:
  explicit LinkedWorld(skulk_pack pack) {
    skulk_world_def def = skulk_default_world_def();
    def.allows_stand_ins = true;
    skulk_link_def link = skulk_default_link_def();
    link.secret = secret;
    link.user = &games_end_;
    link.receive = [](void* bytes, std::size_t size, void* user) {
      return static_cast<std::int64_t>(
          static_cast<Queues*>(user)->receive({static_cast<char*>(bytes), size}).value_or(0));
    };
    link.send = [](const void* bytes, std::size_t size, void* user) {
      return static_cast<std::int64_t>(
          static_cast<Queues*>(user)->send({static_cast<const char*>(bytes), size}).value_or(0));
    };
    link.hang_up = [](void* /*user*/) {};
    expect(skulk_create_world(pack, &def, &world_) == SKULK_OK && skulk_open_link(world_, &link) == SKULK_OK,
           "the game starts");
  }
  ~LinkedWorld() { skulk_destroy_world(world_); }

  void play(int steps) const {
    for (; steps > 0; --steps)
      expect(skulk_poll_link(world_) == SKULK_OK && skulk_step(world_) == SKULK_OK, "the game goes on");
  }

  ChannelToGame greet() {
    ChannelToGame channel(std::make_unique<Queues>(to_editor, to_game));
    channel.post(Hello{secret, std::string(build_id())});
    channel.flush();
    play(1);
    return channel;
  }

  std::string to_game;
  std::string to_editor;

 private:
  Queues games_end_{to_game, to_editor};
  skulk_world world_{};
};

void replay_in_editor(std::string bytes) {
  static const auto batch = skulk::Batch::open(std::getenv("SKULK_PROJECT"), {std::cout, std::cerr});
  std::string ignored;
  std::unique_ptr<PlaySession> session;
  LiveRun run(GameConnection(std::make_unique<Queues>(bytes, ignored), secret), batch->project,
              batch->library, batch->models);
  run.connection.exchange();
  run.follow(0, 0);
  auto beginning = run.has_beginning() ? run.beginning() : failure("none");
  if (!beginning) return;
  session = std::make_unique<PlaySession>(std::move(beginning->recording));
  run.adopt(*session, *beginning);
  run.follow(session->now() + 30, 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  static const skulk_pack pack = [] {
    skulk_runtime* runtime = nullptr;
    skulk_pack loaded{};
    skulk_create_runtime(&runtime);
    skulk_load_pack_file(runtime, std::getenv("SKULK_PACK"), &loaded);
    return loaded;
  }();
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  LinkedWorld game(pack);
  LinkedWorld raw(pack);
  raw.to_game = bytes;
  raw.play(1);
  expect(raw.to_editor.size() < 200, "a stranger learns nothing");
  LinkedWorld trusting(pack);
  trusting.greet();
  trusting.to_game += bytes;
  trusting.play(3);

  ChannelToGame channel = game.greet();
  auto start = std::get<Start>(channel.receive().value());

  std::span rest(data, size);
  Forger forger(choices_from(rest));
  Command command{start.revision,
                  {.kind = static_cast<WorldCommand::Kind>(size > 0 ? data[0] % 40 : 0),
                   .name = "noise",
                   .agent = 0,
                   .row = 0}};
  Edit edit{start.revision, start.level.at(0)};
  for (const BrainDef& brain : edit.level.definitions.brains)
    edit.parts_before.push_back(edit.parts_after.emplace_back(brain.parts(), 0));
  SetBreakpoints breakpoints{start.revision, {{0, 0}}};
  for (int changes = 0; changes < 3; ++changes) forger.change(command);
  forger.change(breakpoints);
  forger.change(edit);
  channel.post(command);
  channel.post(breakpoints);
  channel.post(edit);
  channel.flush();
  game.play(8);

  std::string forged;
  std::string ignored;
  ChannelToEditor echo(std::make_unique<Queues>(ignored, forged));
  if (size % 2 == 0) forger.change(start);
  echo.post(start);
  while (std::optional<ToEditor> message = channel.receive()) {
    std::visit(
        [&](auto& each) {
          if (!rest.empty()) forger.change(each);
          echo.post(each);
        },
        *message);
  }
  echo.flush();
  replay_in_editor(forged + bytes);
  return 0;
}
