#include "world/bands/in_process.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace skittish {
namespace {

/// A queue from each band to each other.
struct Mailboxes {
    std::size_t count;
    std::vector<std::deque<Bytes>> queues{count * count};
    std::mutex mutex;
    std::vector<std::condition_variable> posted{count};  ///< to each band
    std::exception_ptr failure;

    std::deque<Bytes>& queue(std::size_t from, std::size_t to) { return queues[from * count + to]; }
};

class MailboxExchange final : public BandExchange {
  public:
    MailboxExchange(Mailboxes& boxes, std::size_t own) : boxes_(&boxes), own_(own) {}

    [[nodiscard]] std::size_t count() const override { return boxes_->count; }
    [[nodiscard]] std::size_t own() const override { return own_; }

    void send(std::size_t to, Bytes message) override {
        const std::scoped_lock lock(boxes_->mutex);
        boxes_->queue(own_, to).push_back(std::move(message));
        boxes_->posted[to].notify_one();
    }

    Bytes receive(std::size_t from) override {
        std::unique_lock lock(boxes_->mutex);
        std::deque<Bytes>& queue = boxes_->queue(from, own_);
        boxes_->posted[own_].wait(lock, [&] { return !queue.empty() || boxes_->failure; });
        if (queue.empty()) throw std::runtime_error("another band has failed");
        Bytes message = std::move(queue.front());
        queue.pop_front();
        return message;
    }

  private:
    Mailboxes* boxes_;
    std::size_t own_;
};

}  // namespace

void run_as_bands(std::size_t count, const std::function<void(BandExchange&)>& work) {
    Mailboxes boxes{count};
    const auto run_band = [&](std::size_t band) {
        try {
            MailboxExchange exchange(boxes, band);
            work(exchange);
        } catch (...) {
            const std::scoped_lock lock(boxes.mutex);
            if (!boxes.failure) boxes.failure = std::current_exception();
            for (std::condition_variable& posted : boxes.posted) posted.notify_one();
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::size_t band = 0; band < count; ++band) threads.emplace_back(run_band, band);
    threads.clear();
    if (boxes.failure) std::rethrow_exception(boxes.failure);
}

}  // namespace skittish
