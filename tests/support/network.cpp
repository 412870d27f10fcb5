#include "tests/support/network.hpp"

#include "common/maths/random.hpp"

namespace skittish::test {

Network::Network(std::shared_ptr<const Model> scenario, const Faults& faults, bool real_time)
    : world(std::move(scenario)),
      server(world, {.run = first_run, .real_time = real_time}, servers_sender()),
      faults_(faults),
      real_time_(real_time) {
    if (faults.keyed) key_.emplace("a key for a virtual network");
}

net::Endpoint Network::next_address() { return {.address = {127, 0, 0, 1}, .port = ++last_port_}; }

net::Send Network::sender(const net::Endpoint& client) {
    return [this, client](ByteView datagram) { post(client, true, datagram); };
}

SendTo Network::servers_sender() {
    return [this](const net::Endpoint& to, ByteView datagram) { post(to, false, datagram); };
}

net::Endpoint Network::add_daemon(const brain::Request& request) {
    const net::Endpoint address = next_address();
    clients_[address].daemon =
        std::make_unique<brain::Daemon>(request, nonce_of(address), sender(address), now_s);
    return address;
}

net::Endpoint Network::add_watcher() {
    const net::Endpoint address = next_address();
    clients_[address].watcher =
        std::make_unique<Watcher>(nonce_of(address), sender(address), now_s);
    return address;
}

net::Endpoint Network::add_outside_client(const OutsideClient::Design& design) {
    const net::Endpoint address = next_address();
    clients_[address].outside_client =
        std::make_unique<OutsideClient>(design, nonce_of(address), sender(address), now_s);
    return address;
}

void Network::restart_world(const World& resumed, double down_s, bool controllable) {
    world_is_down_ = true;
    wait(down_s);
    world_is_down_ = sensed_ = false;
    world = resumed;
    std::destroy_at(&server);
    std::construct_at(
        &server, world,
        Server::Options{.run = ++run_, .real_time = real_time_, .controllable = controllable},
        servers_sender());
}

void Network::Client::receive(ByteView datagram, double time_s) const {
    if (daemon) daemon->receive(datagram, time_s);
    if (watcher) watcher->receive(datagram, time_s);
    if (outside_client) outside_client->receive(datagram, time_s);
}

double Network::Client::advance(double time_s) const {
    if (daemon) return daemon->advance(time_s);
    return watcher ? watcher->advance(time_s) : outside_client->advance(time_s);
}

void Network::post(const net::Endpoint& client, bool to_server, ByteView datagram) {
    largest_datagram = std::max(largest_datagram, datagram.size());
    Packet packet{client, to_server, {datagram.begin(), datagram.end()}};
    if (eavesdrop) eavesdrop(packet);
    if (key_) key_->sign(packet.bytes);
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
    if (found == clients_.end()) return;
    Client& client = found->second;
    if (now_s < (packet.to_server ? client.mute_until_s : client.deaf_until_s)) return;
    if (key_ && !key_->verify(packet.bytes)) throw std::logic_error("a tag is wrong");
    if (packet.to_server) {
        if (world_is_down_) return;
        if (tamper) tamper(packet.bytes);
        server.receive(packet.bytes, packet.client, now_s);
        return;
    }
    client.receive(packet.bytes, now_s);
    client.wake_s = now_s;
}

bool Network::wait(double seconds, const std::function<bool()>& done) {
    const double deadline_s = now_s + seconds;
    while (!done()) {
        if (now_s >= deadline_s) return false;
        while (!agenda_.empty() && agenda_.begin()->first <= now_s)
            agenda_.extract(agenda_.begin()).mapped()();
        double next_s = world_is_down_ ? deadline_s : std::min(deadline_s, server.advance(now_s));
        if (!agenda_.empty()) next_s = std::min(next_s, agenda_.begin()->first);
        for (auto& [address, client] : clients_) {
            if (client.wake_s <= now_s) client.wake_s = client.advance(now_s);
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
    if (!std::exchange(sensed_, true)) {
        server.viewer_sessions().carry_out_commands([this](const Input& input) {
            world.apply(input);
            inputs.push_back(input);
        });
        world.sense();
        server.begin_thinking(now_s);
    }
    if (real_time_) {
        wait(1 / world.model().tick_rate_hz);
    } else if (!wait(patience_s, [this] { return server.exchange().complete(); })) {
        return false;
    }
    for (const Input& input : server.finish_thinking()) inputs.push_back(input);
    world.act();
    sensed_ = false;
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
