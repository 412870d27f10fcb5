#include "server/ranks/mpi/mpi_exchange.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <list>
#include <map>
#include <thread>
#include <utility>

#include "common/os/process.hpp"

namespace skittish {
namespace {

/// Open MPI hands a message of up to 64 KiB straight to TCP, and holds a longer one back until its
/// receiver asks. So a long one goes in pieces, which travel while both ranks get on with their
/// work.
constexpr std::size_t piece_bytes = 60'000;

/// A piece's tag is the number of pieces after it, up to the largest tag that every MPI allows.
constexpr std::size_t largest_tag = 32'767;

/// MPI's own waits spin. This gives way to daemons and to other ranks on the same core, and sleeps
/// through a long wait, such as a pause.
class Waiter {
  public:
    void until(const auto& done) {
        for (const double began_s = wall_time_s(); !done();) {
            const double now_s = wall_time_s();
            const double waited_s = now_s - began_s;
            if (waited_s < spin_s && now_s > core_shared_until_s_) {
                yield(now_s);
            } else {
                std::this_thread::sleep_for(std::chrono::duration<double>(
                    std::clamp(waited_s / 100, shortest_sleep_s, longest_sleep_s)));
            }
        }
    }

  private:
    static constexpr double spin_s = 0.02;
    static constexpr double shortest_sleep_s = 1e-6;
    static constexpr double longest_sleep_s = 0.002;

    /// A busy program keeps a core that is yielded to it for a whole time slice, whereas a sleeper
    /// gets the core back when it wakes. So after a slow yield, this sleeps instead, for about ten
    /// times as long.
    void yield(double began_s) {
        constexpr double slow_s = 0.001;
        std::this_thread::yield();
        const double took_s = wall_time_s() - began_s;
        if (took_s > slow_s) core_shared_until_s_ = began_s + 10 * std::min(took_s, spin_s);
    }

    double core_shared_until_s_ = 0;
};

std::size_t size_of(MPI_Comm ranks) {
    int size = 0;
    MPI_Comm_size(ranks, &size);
    return static_cast<std::size_t>(size);
}

}  // namespace

/// The messages that MPI has not finished with.
struct MpiExchange::Outbox {
    struct Letter {
        Bytes bytes;
        std::vector<MPI_Request> pieces;
    };
    std::list<Letter> letters;

    /// Returns whether none is left.
    bool drop_sent() {
        letters.remove_if([](Letter& letter) {
            int done = 0;
            MPI_Testall(static_cast<int>(letter.pieces.size()), letter.pieces.data(), &done,
                        MPI_STATUSES_IGNORE);
            return done != 0;
        });
        return letters.empty();
    }
};

/// What has come from each rank.
struct MpiExchange::Inbox {
    struct From {
        std::deque<Bytes> whole;
        Bytes partial;
    };
    std::map<std::size_t, From> senders;
    Waiter waiter;

    /// Takes every piece that has come from any rank.
    void take_pieces() {
        for (int found = 1; found != 0;) {
            MPI_Message piece = MPI_MESSAGE_NULL;
            MPI_Status status;
            MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &piece, &status);
            if (found != 0) take(piece, status);
        }
    }

    void take(MPI_Message piece, const MPI_Status& status) {
        auto& [whole, partial] = senders[static_cast<std::size_t>(status.MPI_SOURCE)];
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        partial.reserve(static_cast<std::size_t>(status.MPI_TAG) * piece_bytes +
                        static_cast<std::size_t>(size));
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Imrecv(ByteWriter(partial).extend(static_cast<std::size_t>(size)).data(), size,
                   MPI_BYTE, &piece, &request);
        waiter.until([&] {
            int done = 0;
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
            return done != 0;
        });
        if (status.MPI_TAG == 0) whole.push_back(std::exchange(partial, {}));
    }
};

// Any error in MPI ends the process, so no call's result needs checking.
MpiExchange::MpiExchange()
    : outbox_(std::make_unique<Outbox>()), inbox_(std::make_unique<Inbox>()) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    own_ = static_cast<std::size_t>(rank);
    count_ = size_of(MPI_COMM_WORLD);
    MPI_Comm host = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    ranks_on_host_ = static_cast<std::uint32_t>(size_of(host));
    MPI_Comm_free(&host);
}

MpiExchange::~MpiExchange() = default;

void MpiExchange::send(std::size_t to, Bytes message) {
    outbox_->drop_sent();
    auto& [bytes, pieces] = outbox_->letters.emplace_back(Outbox::Letter{std::move(message)});
    pieces.resize(bytes.size() / piece_bytes + 1);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const std::size_t size = std::min(piece_bytes, bytes.size() - i * piece_bytes);
        MPI_Isend(bytes.data() + i * piece_bytes, static_cast<int>(size), MPI_BYTE,
                  static_cast<int>(to),
                  static_cast<int>(std::min(pieces.size() - 1 - i, largest_tag)), MPI_COMM_WORLD,
                  &pieces[i]);
    }
}

// MPI moves a message on only while both ranks are calling it. So this rank also sees its own
// messages off before it goes back to work, and takes whatever any other is trying to see off.
Bytes MpiExchange::receive(std::size_t from) {
    std::deque<Bytes>& messages = inbox_->senders[from].whole;
    inbox_->waiter.until([&] {
        inbox_->take_pieces();
        return outbox_->drop_sent() && !messages.empty();
    });
    Bytes message = std::move(messages.front());
    messages.pop_front();
    return message;
}

void MpiExchange::finish() {
    inbox_->waiter.until([this] { return outbox_->drop_sent(); });
    MPI_Finalize();
}

}  // namespace skittish
