#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <vector>

#include "common/bytes.hpp"
#include "common/maths/span.hpp"

namespace skittish {

/// Carries messages between the bands of one world. Those from one band to another arrive whole,
/// and in the order that they were sent.
class BandExchange {
  public:
    struct Traffic {
        std::uint64_t messages = 0;
        std::uint64_t bytes = 0;
    };

    BandExchange() = default;
    BandExchange(const BandExchange&) = delete;
    BandExchange(BandExchange&&) = delete;
    BandExchange& operator=(const BandExchange&) = delete;
    BandExchange& operator=(BandExchange&&) = delete;
    virtual ~BandExchange() = default;

    [[nodiscard]] virtual std::size_t count() const = 0;
    /// The number of this band, from 0 in the south.
    [[nodiscard]] virtual std::size_t own() const = 0;
    /// Returns at once, without waiting for the other band.
    virtual void send(std::size_t to, Bytes message) = 0;
    virtual Bytes receive(std::size_t from) = 0;

    Traffic sent;  ///< by this band
};

/// What can be sent as it lies in memory. Every band is the same build of the same program.
template <class Item>
concept Plain = std::is_trivially_copyable_v<Item>;

template <Plain Item>
Bytes packed(const std::vector<Item>& items) {
    const ByteView bytes = std::as_bytes(std::span(items));
    return {bytes.begin(), bytes.end()};
}

/// The items of all the messages, end to end.
template <Plain Item>
std::vector<Item> items_in(std::span<const Bytes> messages) {
    std::vector<Item> items;
    for (const Bytes& message : messages) {
        const std::size_t before = items.size();
        items.resize(before + message.size() / sizeof(Item));
        ByteReader(message).get_all(std::as_writable_bytes(std::span(items).subspan(before)));
    }
    return items;
}

/// How the field is cut into east-west bands, and the ways for a band to talk to the others. By
/// default there is only one band, and all of this is free.
///
/// A band owns the grass between its edges. It may own any animal, wherever that is, and no result
/// depends on which. It is only quicker for a band to own the animals that stand on its ground.
class Bands {
  public:
    Bands() = default;
    explicit Bands(BandExchange& exchange) : exchange_(&exchange) {}

    /// `edges_m` are the y of the lines between the bands, from the south.
    void move_edges(std::vector<float> edges_m) { edges_m_ = std::move(edges_m); }

    [[nodiscard]] std::size_t count() const { return exchange_ ? exchange_->count() : 1; }
    [[nodiscard]] std::size_t own() const { return exchange_ ? exchange_->own() : 0; }
    [[nodiscard]] bool divided() const { return count() > 1; }
    [[nodiscard]] std::uint32_t at(float y) const {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(edges_m_, y) - edges_m_.begin());
    }
    [[nodiscard]] Belt own_ground() const;
    [[nodiscard]] BandExchange::Traffic sent() const {
        return exchange_ ? exchange_->sent : BandExchange::Traffic{};
    }

    void send(std::size_t to, Bytes message) const;
    [[nodiscard]] Bytes receive(std::size_t from) const { return exchange_->receive(from); }

    // Every band must call each of these, and in the same order.

    /// Band 0's message.
    [[nodiscard]] Bytes broadcast(Bytes message) const;
    /// For band 0, every band's message. For the others, nothing.
    [[nodiscard]] std::vector<Bytes> gather(Bytes message) const;
    /// Every band's message, from the south.
    [[nodiscard]] std::vector<Bytes> pool(Bytes message) const;
    /// Sends a message to each band, and returns the one that each band sent to this one. An empty
    /// message costs nothing.
    [[nodiscard]] std::vector<Bytes> trade(std::vector<Bytes> to_each) const;

    /// Every band's `items`, end to end.
    template <Plain Item>
    [[nodiscard]] std::vector<Item> pool_items(std::vector<Item> items) const {
        return divided() ? items_in<Item>(pool(packed(items))) : std::move(items);
    }
    /// Sends a list to each band, and returns all that were sent to this one, end to end.
    template <Plain Item>
    [[nodiscard]] std::vector<Item> trade_items(
        const std::vector<std::vector<Item>>& to_each) const {
        std::vector<Bytes> messages(to_each.size());
        std::ranges::transform(to_each, messages.begin(), packed<Item>);
        return items_in<Item>(trade(std::move(messages)));
    }
    [[nodiscard]] std::uint64_t sum(std::uint64_t own_part) const;
    /// Whether `so` holds in any band.
    [[nodiscard]] bool any(bool so) const { return sum(so ? 1 : 0) > 0; }

  private:
    BandExchange* exchange_ = nullptr;
    std::vector<float> edges_m_;
};

/// Ground on which a band has animals in this tick.
struct Presence {
    std::uint32_t band;
    Belt belt;
};

}  // namespace skittish
