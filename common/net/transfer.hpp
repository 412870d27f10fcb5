#pragma once

#include <vector>

#include "common/net/messages.hpp"

namespace skittish::net {

/// Pulls a blob that exceeds a datagram. The receiver sets the pace, so the sender keeps no state
/// and is never held up.
class Download {
  public:
    Download(std::uint32_t blob, std::uint32_t size);

    void receive(const Chunk& chunk);
    /// Asks for what is missing, if it is time to. Returns when to call again.
    double advance(double now_s, const Header& header, const Send& send);

    [[nodiscard]] bool complete() const { return first_missing_ == have_.size(); }
    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

  private:
    std::uint32_t blob_;
    std::uint32_t size_;
    Bytes bytes_;  ///< grows as chunks come, so a size that is only claimed costs little
    std::vector<bool> have_;
    std::uint32_t first_missing_ = 0;
    std::uint32_t asked_until_ = 0;
    double asked_at_s_ = 0;
    double patience_s_ = 0;
};

/// Answers `fetch` from `blob`.
void serve(const Fetch& fetch, ByteView blob, const Header& header, const Send& send);

}  // namespace skittish::net
