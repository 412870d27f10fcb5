#include "common/bands.hpp"

#include <limits>
#include <numeric>
#include <utility>

namespace skittish {

Belt Bands::own_ground() const {
    constexpr float far_m = std::numeric_limits<float>::infinity();
    return {own() > 0 ? edges_m_.at(own() - 1) : -far_m,
            own() + 1 < count() ? edges_m_.at(own()) : far_m};
}

void Bands::send(std::size_t to, Bytes message) const {
    ++exchange_->sent.messages;
    exchange_->sent.bytes += message.size();
    exchange_->send(to, std::move(message));
}

// Down a binary tree.
Bytes Bands::broadcast(Bytes message) const {
    if (own() > 0) message = receive((own() - 1) / 2);
    for (const std::size_t child : {2 * own() + 1, 2 * own() + 2}) {
        if (child < count()) send(child, message);
    }
    return message;
}

std::vector<Bytes> Bands::gather(Bytes message) const {
    std::vector<Bytes> all;
    if (own() > 0) {
        send(0, std::move(message));
        return all;
    }
    all.push_back(std::move(message));
    for (std::size_t band = 1; band < count(); ++band) all.push_back(receive(band));
    return all;
}

// Each round doubles what a band has, so n bands need only log2(n) messages each. From Bruck et
// al., "Efficient Algorithms for All-to-All Communications in Multiport Message-Passing Systems".
std::vector<Bytes> Bands::pool(Bytes message) const {
    std::vector<Bytes> held;  // this band's, and then those to its north
    held.push_back(std::move(message));
    for (std::size_t step = 1; step < count(); step *= 2) {
        Bytes bundle;
        for (const Bytes& one : std::span(held).first(std::min(step, count() - step)))
            ByteWriter(bundle).put_text(text_of(one));
        send((own() + count() - step) % count(), std::move(bundle));
        const Bytes received = receive((own() + step) % count());
        for (ByteReader in(received); !in.rest().empty();) {
            const ByteView one = bytes_of(in.get_text());
            held.emplace_back(one.begin(), one.end());
        }
    }
    std::ranges::rotate(held, held.end() - static_cast<std::ptrdiff_t>(own()));
    return held;
}

std::vector<Bytes> Bands::trade(std::vector<Bytes> to_each) const {
    if (!divided()) return to_each;
    struct Route {
        std::uint16_t from;
        std::uint16_t to;
    };
    std::vector<Route> routes;
    for (std::size_t to = 0; to < count(); ++to) {
        if (to != own() && !to_each[to].empty())
            routes.push_back({static_cast<std::uint16_t>(own()), static_cast<std::uint16_t>(to)});
    }
    routes = pool_items(std::move(routes));
    for (const auto [from, to] : routes) {
        if (from == own()) send(to, std::exchange(to_each[to], {}));
    }
    for (const auto [from, to] : routes) {
        if (to == own()) to_each[from] = receive(from);
    }
    return to_each;
}

std::uint64_t Bands::sum(std::uint64_t own_part) const {
    if (!divided()) return own_part;
    const std::vector<std::uint64_t> parts = pool_items(std::vector{own_part});
    return std::accumulate(parts.begin(), parts.end(), std::uint64_t{0});
}

}  // namespace skittish
