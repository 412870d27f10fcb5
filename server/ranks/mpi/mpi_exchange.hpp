#pragma once

#include <memory>

#include "common/bands.hpp"

namespace skittish {

/// The bands of a world as the ranks of this MPI job. A process can have only one of these.
class MpiExchange final : public BandExchange {
  public:
    MpiExchange();
    MpiExchange(const MpiExchange&) = delete;
    MpiExchange(MpiExchange&&) = delete;
    MpiExchange& operator=(const MpiExchange&) = delete;
    MpiExchange& operator=(MpiExchange&&) = delete;
    ~MpiExchange() override;

    [[nodiscard]] std::size_t count() const override { return count_; }
    [[nodiscard]] std::size_t own() const override { return own_; }
    [[nodiscard]] std::uint32_t ranks_on_host() const { return ranks_on_host_; }
    void send(std::size_t to, Bytes message) override;
    Bytes receive(std::size_t from) override;

    /// Leaves the job in good order, which waits for every other rank. A rank that has failed must
    /// not call this.
    void finish();

  private:
    struct Outbox;
    struct Inbox;

    std::size_t count_ = 0;
    std::size_t own_ = 0;
    std::uint32_t ranks_on_host_ = 0;
    std::unique_ptr<Outbox> outbox_;
    std::unique_ptr<Inbox> inbox_;
};

}  // namespace skittish
