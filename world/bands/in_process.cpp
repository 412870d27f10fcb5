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
    std::condition_variable posted;
    std::exception_ptr failure;

    std::deque<Bytes>& queue(std::size_t from, std::size_t to) { return queues[from * count + to]; }
};

class MailboxExchange final : public BandExchange {
  public:
    MailboxExchange(Mailboxes& boxes, std::size_t own) : boxes_(&boxes), own_(own) {}

    [[nodiscard]] std::size_t count() const override { return boxes_->count; }
    [[nodiscard]] std::size_t own() const override { return own_; }

    std::vector<Bytes> trade(std::vector<Bytes> messages) override {
        std::unique_lock lock(boxes_->mutex);
        for (std::size_t to = 0; to < count(); ++to)
            boxes_->queue(own_, to).push_back(std::move(messages[to]));
        boxes_->posted.notify_all();
        for (std::size_t from = 0; from < count(); ++from) {
            std::deque<Bytes>& queue = boxes_->queue(from, own_);
            boxes_->posted.wait(lock, [&] { return !queue.empty() || boxes_->failure; });
            if (queue.empty()) throw std::runtime_error("another band has failed");
            messages[from] = std::move(queue.front());
            queue.pop_front();
        }
        return messages;
    }

  private:
    Mailboxes* boxes_;
    std::size_t own_;
};

}  // namespace

void run_as_bands(const World& whole, std::size_t count, const std::function<void(World&)>& work) {
    Mailboxes boxes{count};
    const auto run_band = [&](std::size_t band) {
        try {
            MailboxExchange exchange(boxes, band);
            World world = whole;
            world.become_band(exchange);
            work(world);
        } catch (...) {
            const std::scoped_lock lock(boxes.mutex);
            if (!boxes.failure) boxes.failure = std::current_exception();
            boxes.posted.notify_all();
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (std::size_t band = 0; band < count; ++band) threads.emplace_back(run_band, band);
    threads.clear();
    if (boxes.failure) std::rethrow_exception(boxes.failure);
}

}  // namespace skittish
