#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "common/bytes.hpp"
#include "common/maths/strips.hpp"

namespace skittish {

/// Carries messages among the bands of one world. Every band makes the same calls in the same
/// order.
class BandExchange {
  public:
    BandExchange() = default;
    BandExchange(const BandExchange&) = delete;
    BandExchange(BandExchange&&) = delete;
    BandExchange& operator=(const BandExchange&) = delete;
    BandExchange& operator=(BandExchange&&) = delete;
    virtual ~BandExchange() = default;

    [[nodiscard]] virtual std::size_t count() const = 0;
    /// The number of this band, from 0 in the south.
    [[nodiscard]] virtual std::size_t own() const = 0;
    /// Sends one message to each band, and returns the one that each band sent to this one.
    virtual std::vector<Bytes> trade(std::vector<Bytes> to_each) = 0;
};

/// How the field is cut into east-west bands, and the way to the others. A band owns the animals,
/// the grass and the puffs that are in it. By default there is only one, and all of this is free.
class Bands {
  public:
    Bands() = default;
    /// `edges_m` are the y of the lines between the bands, in rising order.
    Bands(BandExchange& exchange, std::vector<float> edges_m)
        : exchange_(&exchange), edges_m_(std::move(edges_m)) {}

    [[nodiscard]] bool divided() const { return exchange_ != nullptr; }
    [[nodiscard]] std::size_t count() const { return edges_m_.size() + 1; }
    [[nodiscard]] std::size_t own() const { return divided() ? exchange_->own() : 0; }
    [[nodiscard]] std::uint32_t at(float y) const {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(edges_m_, y) - edges_m_.begin());
    }
    /// The bands that have any ground within `reach_m` of `y`.
    [[nodiscard]] Span near(float y, float reach_m) const {
        return {at(y - reach_m), at(y + reach_m) + 1};
    }

    [[nodiscard]] std::vector<Bytes> trade(std::vector<Bytes> to_each) const {
        if (!divided()) return to_each;
        return exchange_->trade(std::move(to_each));
    }

    /// Sends a list to each band, and returns all that were sent to this one, end to end.
    template <class Item>
        requires std::is_trivially_copyable_v<Item>
    [[nodiscard]] std::vector<Item> send(const std::vector<std::vector<Item>>& to_each) const {
        std::vector<Bytes> messages;
        for (const std::vector<Item>& items : to_each) {
            const ByteView bytes = std::as_bytes(std::span(items));
            messages.emplace_back(bytes.begin(), bytes.end());
        }
        std::vector<Item> received;
        for (const Bytes& message : trade(std::move(messages))) {
            const std::size_t before = received.size();
            received.resize(before + message.size() / sizeof(Item));
            std::ranges::copy(message,
                              std::as_writable_bytes(std::span(received).subspan(before)).begin());
        }
        return received;
    }

    /// Every band's `items`, end to end.
    template <class Item>
    [[nodiscard]] std::vector<Item> pool(std::vector<Item> items) const {
        if (!divided()) return items;
        return send(std::vector(count(), items));
    }

    /// Whether `so` holds in every band.
    [[nodiscard]] bool all(bool so) const {
        return divided() ? std::ranges::count(pool(std::vector<char>{so ? '1' : '0'}), '0') == 0
                         : so;
    }

  private:
    BandExchange* exchange_ = nullptr;
    std::vector<float> edges_m_;
};

}  // namespace skittish
