// skittish-rank: one rank of a split world. A supervisor starts it, and gives rank 0 a file that
// holds its order.
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "common/os/process.hpp"
#include "server/hosts/host_tasks.hpp"
#include "server/hosts/tcp.hpp"
#include "server/ranks/follower.hpp"
#include "server/ranks/mpi/mpi_exchange.hpp"

namespace skittish {
namespace {

int run_rank(const char* order_file) {
    const char* const ranks_started = secure_getenv("OMPI_COMM_WORLD_SIZE");
    if (ranks_started == nullptr)
        throw InputError("this program is started by `skittish run --ranks N`, and not by hand");
    // With no supervisor, nothing would end a rank that is waiting for one that has died.
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(*-vararg)
    MpiExchange exchange;
    // The ranks have reached each other, so the limit that `become_rank` set is met.
    alarm(0);
    // Under the mpirun of another Open MPI, each rank takes itself for the only one.
    if (std::to_string(exchange.count()) != ranks_started) {
        throw std::runtime_error(
            "mpirun belongs to another Open MPI than skittish-rank's library. Put that library's "
            "mpirun first on the PATH, or build again with this one");
    }
    const Rank rank{&exchange, hosts::own_name(), exchange.ranks_on_host()};
    int status = exit_done;
    if (exchange.own() > 0) {
        follow_rank_0(rank);
    } else {
        std::ifstream file(order_file != nullptr ? order_file : "", std::ios::binary);
        const std::string order(std::istreambuf_iterator<char>(file), {});
        status = hosts::serve_world(
            std::get<hosts::ServeWorld>(hosts::decode_message(bytes_of(order))), &rank);
    }
    exchange.finish();
    return status;
}

}  // namespace
}  // namespace skittish

int main(int /*argc*/, char** argv) {
    return skittish::guarded_main([&] { return skittish::run_rank(argv[1]); });
}
