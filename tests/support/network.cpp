#include "tests/support/network.hpp"

#include "common/maths/random.hpp"

namespace skittish::test {

Network::Network(std::shared_ptr<const Scenario> scenario, const Faults& faults, bool real_time)
    : world(std::move(scenario)),
      server(world, {.run = 77, .real_time = real_time},
             [this](const net::Endpoint& to, ByteView datagram) { post(to, false, datagram); }),
      faults_(faults),
      real_time_(real_time) {}

net::Endpoint Network::next_address() {
    return {.address = {127, 0, 0, 1}, .port = static_cast<std::uint16_t>(1000 + clients_.size())};
}

net::Endpoint Network::add_daemon(const brain::Request& request) {
    const net::Endpoint address = next_address();
    clients_[address].daemon = std::make_unique<brain::Daemon>(
        request, 1000 * address.port,
        [this, address](ByteView datagram) { post(address, true, datagram); }, now_s);
    return address;
}

net::Endpoint Network::add_watcher() {
    const net::Endpoint address = next_address();
    clients_[address].watcher = std::make_unique<Watcher>(
        1000 * address.port, [this, address](ByteView datagram) { post(address, true, datagram); },
        now_s);
    return address;
}

void Network::post(const net::Endpoint& client, bool to_server, ByteView datagram) {
    largest_datagram = std::max(largest_datagram, datagram.size());
    const Packet packet{client, to_server, {datagram.begin(), datagram.end()}};
    if (answers_ != nullptr) answers_->push_back(packet.bytes);
    const auto chance = draw(faults_.seed, Purpose::review, ++posted_, 0);
    if (chance[0] < faults_.loss) return;
    in_flight_.emplace(now_s + faults_.most_delay_s * chance[1], packet);
    // A copy may turn up many ticks later.
    if (chance[2] < faults_.duplication)
        in_flight_.emplace(now_s + 20 * faults_.most_delay_s * chance[3], packet);
}

void Network::deliver(Packet& packet) {
    const auto found = clients_.find(packet.client);
    if (found == clients_.end() || found->second.cut_off) return;
    Client& client = found->second;
    if (packet.to_server) {
        if (tamper) tamper(packet.bytes);
        server.receive(packet.bytes, packet.client, now_s);
        return;
    }
    if (client.daemon) client.daemon->receive(packet.bytes, now_s);
    if (client.watcher) client.watcher->receive(packet.bytes, now_s);
    client.wake_s = now_s;
}

bool Network::wait(double seconds, const std::function<bool()>& done) {
    const double deadline_s = now_s + seconds;
    while (!done()) {
        if (now_s >= deadline_s) return false;
        double next_s = std::min(deadline_s, server.advance(now_s));
        for (auto& [address, client] : clients_) {
            if (client.wake_s <= now_s)
                client.wake_s =
                    client.daemon ? client.daemon->advance(now_s) : client.watcher->advance(now_s);
            next_s = std::min(next_s, client.wake_s);
        }
        if (!in_flight_.empty()) next_s = std::min(next_s, in_flight_.begin()->first);
        now_s = std::max(next_s, now_s + 1e-7);
        while (!in_flight_.empty() && in_flight_.begin()->first <= now_s)
            deliver(in_flight_.extract(in_flight_.begin()).mapped());
    }
    return true;
}

bool Network::tick(double patience_s) {
    server.audience().carry_out_commands([this](const Input& input) {
        world.apply(input);
        inputs.push_back(input);
    });
    world.sense();
    server.begin_thinking(now_s);
    if (real_time_) {
        wait(1 / world.scenario().tick_rate_hz);
    } else if (!wait(patience_s, [this] { return server.exchange().complete(); })) {
        return false;
    }
    for (const Input& input : server.finish_thinking()) inputs.push_back(input);
    world.act();
    world.settle();
    return true;
}

void Network::run_to(Tick end) {
    while (world.tick() < end) {
        if (!tick()) throw std::runtime_error("no answer at tick " + std::to_string(world.tick()));
    }
}

std::vector<Bytes> Network::inject(const net::Endpoint& from, ByteView datagram) {
    std::vector<Bytes> answers;
    answers_ = &answers;
    server.receive(datagram, from, now_s);
    answers_ = nullptr;
    return answers;
}

}  // namespace skittish::test
