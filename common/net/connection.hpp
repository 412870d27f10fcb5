#pragma once

#include <optional>

#include "common/net/serials.hpp"
#include "common/net/transfer.hpp"

namespace skittish::net {

/// A client's side of joining a world and staying joined: greet, fetch the briefing, then ping
/// whenever it is quiet. It owns neither socket nor clock.
class Connection {
  public:
    enum class Phase : std::uint8_t { greeting, briefing, joined, finished };

    /// `upload` is a brain of the client's own, or empty.
    Connection(Hello hello, Bytes upload, Send send, double now_s);

    /// Takes any datagram, and returns the messages that the connection does not handle itself.
    std::optional<Message> receive(ByteView datagram, double now_s);
    /// Sends what is due. Returns when to call again.
    double advance(double now_s);
    /// What every ping says from now on, those that only keep the connection alive included.
    void set_ping(const Ping& ping) { ping_ = ping; }
    void ping(double now_s, std::uint8_t more_flags = 0);
    void leave();
    /// Sends a datagram that belongs to no tick, and gives it a serial number.
    void tell(ByteView datagram) { send_(serials_.stamp(datagram)); }
    Send sender() {
        return [this](ByteView datagram) { tell(datagram); };
    }

    /// The briefing, once for each time that a world is joined.
    std::optional<Bytes> take_briefing();

    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] const Header& header() const { return header_; }
    [[nodiscard]] double tick_rate_hz() const { return tick_rate_hz_; }
    [[nodiscard]] double last_heard_s() const { return heard_at_s_; }
    [[nodiscard]] bool ever_welcomed() const { return tick_rate_hz_ > 0; }

  private:
    void welcomed(const Message& message, double now_s);
    void refused(const Message& message, double now_s);
    [[nodiscard]] bool is_ours(const Message& message) const;
    bool is_news(const Message& message);

    Hello hello_;
    Ping ping_;
    Bytes upload_;
    Send send_;
    Phase phase_ = Phase::greeting;
    Header header_;
    Serials serials_{Serials::End::client};
    std::optional<Tick> newest_tick_;
    double tick_rate_hz_ = 0;
    std::optional<Download> download_;
    std::optional<Bytes> briefing_;
    double heard_at_s_;
    double speak_at_s_;
    bool acknowledged_ = false;
};

}  // namespace skittish::net
