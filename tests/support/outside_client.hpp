#pragma once

#include <algorithm>
#include <map>

#include "common/net/connection.hpp"

namespace skittish::test {

/// An outside brain, as docs/protocol.md describes one. It thinks once for each whole tick.
class OutsideClient {
  public:
    using Names = std::vector<std::string>;
    using Percept = std::map<std::string, float>;

    struct Answer {
        Action action = Action::stand;
        float heading = 0;
        float speed = 0;
        std::vector<float> emotions;
    };

    struct Design {
        Names animals;
        Names senses;
        Names emotions;
        std::function<Answer(AnimalId, const Percept&)> think;
        bool unhurried = false;
    };

    /// A wolf that steers for the nearest prey, chases it once it is close, and is the angrier the
    /// nearer that is.
    static Design pursuer();

    OutsideClient(Design design, std::uint64_t nonce, const net::Send& send, double now_s);

    void receive(ByteView datagram, double now_s);
    double advance(double now_s);
    void fail(AnimalId animal, std::string_view text);

    net::Connection connection;
    Bytes briefing;
    std::optional<Tick> tick;
    std::size_t largest_round = 0;  ///< the most animals that it has thought for at once

  private:
    struct Held {
        Bytes percepts;
        Bytes answer;
    };

    void answer(Held& held);
    [[nodiscard]] net::Header header() const;

    Design design_;
    net::Send send_;
    std::map<std::uint32_t, Held> batches_;
    std::size_t gathered_ = 0;
};

}  // namespace skittish::test
