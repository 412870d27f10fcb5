#include "common/net/transfer.hpp"

#include <algorithm>

namespace skittish::net {
namespace {

/// Half of the full datagrams that a stock receive buffer holds.
constexpr std::uint32_t window = 32;
constexpr double least_patience_s = 0.02;
constexpr double most_patience_s = 0.5;

}  // namespace

Download::Download(std::uint32_t blob, std::uint32_t size)
    : blob_(blob),
      size_(size),
      have_((std::size_t{size} + Chunk::capacity - 1) / Chunk::capacity) {}

void Download::receive(const Chunk& chunk) {
    if (chunk.blob != blob_ || chunk.number >= have_.size()) return;
    if (chunk.number >= first_missing_ + window) return;  // it was never asked for
    const std::size_t start = chunk.number * Chunk::capacity;
    if (chunk.bytes.size() != std::min(size_ - start, Chunk::capacity)) return;
    bytes_.resize(std::max(bytes_.size(), start + chunk.bytes.size()));
    std::ranges::copy(chunk.bytes, std::span(bytes_).subspan(start).begin());
    have_[chunk.number] = true;
    patience_s_ = least_patience_s;
    while (!complete() && have_[first_missing_]) ++first_missing_;
}

double Download::advance(double now_s, const Header& header, const Send& send) {
    if (complete()) return now_s + most_patience_s;
    const bool window_done = first_missing_ >= asked_until_;
    if (!window_done && now_s < asked_at_s_ + patience_s_) return asked_at_s_ + patience_s_;

    patience_s_ = window_done ? least_patience_s : std::min(patience_s_ * 2, most_patience_s);
    asked_at_s_ = now_s;
    asked_until_ = std::min(first_missing_ + window, static_cast<std::uint32_t>(have_.size()));
    for (std::uint32_t first = first_missing_; first < asked_until_;) {
        std::uint16_t count = 0;
        while (first + count < asked_until_ && !have_[first + count]) ++count;
        if (count > 0) send(datagram(header, Fetch{blob_, first, count}));
        first += count + 1U;
    }
    return now_s + patience_s_;
}

void serve(const Fetch& fetch, ByteView blob, const Header& header, const Send& send) {
    Bytes out;
    for (std::size_t i = 0; i < std::min<std::size_t>(fetch.count, window); ++i) {
        const std::size_t number = fetch.first + i;
        if (number * Chunk::capacity >= blob.size()) return;
        const ByteView rest = blob.subspan(number * Chunk::capacity);
        write(out, header,
              Chunk{fetch.blob, static_cast<std::uint32_t>(number),
                    rest.first(std::min(rest.size(), Chunk::capacity))});
        send(out);
    }
}

}  // namespace skittish::net
