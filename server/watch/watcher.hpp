#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "common/net/connection.hpp"
#include "server/net/blobs.hpp"

namespace skittish {

/// A viewer's side of the protocol. It owns neither socket nor clock.
class Watcher {
  public:
    Watcher(std::uint64_t nonce, const net::Send& send, double now_s);

    void receive(ByteView datagram, double now_s);
    /// Sends what is due. Returns when to call again.
    double advance(double now_s);
    void leave() { connection_.leave(); }

    /// Commands arrive in order, each once. Of several drags that are waiting, only the last is
    /// sent.
    void command(const Input& input);
    void look_at(const Interest& interest);
    void want_detail() { wants_detail_ = true; }

    // Each of these gives what has come since it was last called.
    std::optional<Recipe> take_recipe() { return std::exchange(recipe_, std::nullopt); }
    std::optional<Snapshot> take_snapshot();
    std::optional<Detail> take_detail();

    [[nodiscard]] const net::Connection& connection() const { return connection_; }
    /// Without its notice, which is below.
    [[nodiscard]] const net::Status& status() const { return status_; }
    [[nodiscard]] const std::string& notice() const { return notice_; }
    /// Whether an answer is on its way that is worth a moment's wait.
    [[nodiscard]] bool busy() const {
        return snapshots_.download || details_.download || !commands_.empty();
    }

  private:
    /// The blobs of one kind, fetched one at a time.
    struct Stream {
        std::uint32_t number = 0;
        std::optional<net::Download> download;
        double stirred_s = 0;
        std::optional<Bytes> whole;

        void offer(const net::Status::Blob& blob, double now_s);
        double advance(double now_s, const net::Header& header, const net::Send& send);
    };

    void hear(const net::Status& status, double now_s);

    net::Connection connection_;
    std::optional<Recipe> recipe_;
    Stream snapshots_;
    Stream details_;
    bool wants_detail_ = false;
    double ping_at_s_ = 0;
    net::Status status_;
    std::string notice_;
    std::deque<Input> commands_;
    std::optional<double> command_sent_s_;
};

}  // namespace skittish
