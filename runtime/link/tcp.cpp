#include "runtime/link/tcp.h"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "core/base/text.h"

namespace skulk::livelink {
namespace {

using asio::ip::tcp;

// On Linux this lets a restarted game have its port at once. On Windows it would let two games share one.
#ifdef _WIN32
constexpr bool reuses_address = false;
#else
constexpr bool reuses_address = true;
#endif

class TcpStream final : public Stream {
 public:
  TcpStream(std::shared_ptr<asio::io_context> context, tcp::socket socket)
      : context_(std::move(context)), socket_(std::move(socket)) {
    prepare();
  }

  explicit TcpStream(const tcp::endpoint& endpoint)
      : context_(std::make_shared<asio::io_context>()), socket_(*context_), is_connecting_(true) {
    socket_.async_connect(endpoint, [this](const std::error_code& error) {
      is_connecting_ = false;
      error_ = error;
      prepare();
    });
  }

  std::optional<std::size_t> receive(std::span<char> room) override {
    return transfer([&] { return socket_.read_some(asio::buffer(room.data(), room.size()), error_); });
  }
  std::optional<std::size_t> send(std::string_view bytes) override {
    return transfer([&] { return socket_.write_some(asio::buffer(bytes), error_); });
  }

 private:
  void prepare() {
    if (!error_) error_ = socket_.non_blocking(true, error_);
    if (!error_) error_ = socket_.set_option(tcp::no_delay(true), error_);
  }

  template <class Move>
  std::optional<std::size_t> transfer(const Move& move) {
    if (is_connecting_) context_->poll();
    const std::size_t moved = is_connecting_ || error_ ? 0 : move();
    if (error_ == asio::error::would_block || error_ == asio::error::interrupted) error_.clear();
    return error_ ? std::nullopt : std::optional(moved);
  }

  std::shared_ptr<asio::io_context> context_;
  tcp::socket socket_;
  bool is_connecting_ = false;
  std::error_code error_;
};

class TcpListener final : public Listener {
 public:
  explicit TcpListener(const tcp::endpoint& endpoint) : acceptor_(*context_, endpoint, reuses_address) {
    acceptor_.non_blocking(true);
  }

  std::unique_ptr<Stream> accept() override {
    std::error_code error;
    tcp::socket socket = acceptor_.accept(error);
    return error ? nullptr : std::make_unique<TcpStream>(context_, std::move(socket));
  }

  [[nodiscard]] std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

 private:
  std::shared_ptr<asio::io_context> context_ = std::make_shared<asio::io_context>();
  tcp::acceptor acceptor_;
};

Result<tcp::endpoint> parsed(const Endpoint& endpoint) {
  std::error_code error;
  const asio::ip::address address = asio::ip::make_address(endpoint.address, error);
  if (error)
    return failure("{} is not an address; write it in numbers, as in 192.168.1.20",
                   in_quotes(endpoint.address));
  return tcp::endpoint(address, endpoint.port);
}

}  // namespace

Result<std::unique_ptr<Listener>> listen_on(Endpoint& endpoint) {
  return parsed(endpoint).and_then([&](const tcp::endpoint& own) -> Result<std::unique_ptr<Listener>> {
    try {
      auto listener = std::make_unique<TcpListener>(own);
      endpoint.port = listener->port();
      return listener;
    } catch (const std::system_error& error) {
      return failure("cannot listen on port {} of {}: {}; choose another", endpoint.port, endpoint.address,
                     error.code().message());
    }
  });
}

Result<std::unique_ptr<Stream>> connect_to(const Endpoint& endpoint) {
  return parsed(endpoint).and_then([](tcp::endpoint other) -> Result<std::unique_ptr<Stream>> {
    if (other.address().is_unspecified())
      other.address(other.address().is_v4() ? asio::ip::address(asio::ip::address_v4::loopback())
                                            : asio::ip::address(asio::ip::address_v6::loopback()));
    try {
      return std::make_unique<TcpStream>(other);
    } catch (const std::system_error& error) {
      return failure("cannot open a socket: {}", error.code().message());
    }
  });
}

}  // namespace skulk::livelink
