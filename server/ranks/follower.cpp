#include "server/ranks/follower.hpp"

#include "common/os/memory_file.hpp"
#include "common/os/process.hpp"
#include "server/ranks/news.hpp"
#include "server/ranks/whole_world.hpp"
#include "server/run/brain_processes.hpp"
#include "server/run/service.hpp"
#include "server/run/species_counts.hpp"

namespace skittish {
namespace {

/// A rank's own daemons. They are on its host, and have a key that never leaves that host.
class OwnDaemons {
  public:
    OwnDaemons(World& world, const order::StartBrains& order, const BrainPlacement& placement)
        : options_{.key_file = file_in_memory(net::unpredictable_text()),
                   .daemons = true,
                   .real_time = order.real_time,
                   .wait_s = order.wait_s},
          service_(world, options_, net::Key::read(options_.key_file)),
          processes_(placement, net::to_string(service_.address()), options_.key_file,
                     {.simulation = {.simd = world.machine().simd.name()}}) {
        service_.carry_on = [this, &world] {
            const auto died = [this](pid_t pid) {
                service_.server().forget_process(static_cast<std::uint32_t>(pid));
            };
            if (processes_.check(world.tick(), died)) return true;
            throw BrainFailure("its daemons cannot be started");
        };
        service_.wait_to_start();
    }

    Service& service() { return service_; }

  private:
    RunOptions options_;
    Service service_;
    BrainProcesses processes_;
};

class Follower {
  public:
    explicit Follower(const Rank& rank) : world_(make_band(rank)) {}

    void follow() {
        while (!ended_)
            std::visit(*this, fields::decode_any<order::Any>(world_.bands().broadcast({})));
    }

    void operator()(const order::StartBrains& order) {
        const BrainPlacement placement = BrainPlacement::of(order.brains, world_, {});
        if (!placement.in_process) daemons_.emplace(world_, order, placement);
    }
    void operator()(const order::Apply& order) { whole::apply(world_, order.input); }
    void operator()(const order::Restore& order) { whole::restore(world_, order, {}); }
    void operator()(const order::Replay& order) {
        world_.sense();
        for (const Input& input : order.of_thinking) world_.apply(input);
        world_.think();
        world_.act();
    }

    void operator()(const order::Step& /*order*/) {
        world_.step();
        tell_news();
    }
    void operator()(const order::Think& order) {
        const double deadline_s = wall_time_s() + order.time_left_s;
        world_.sense();
        if (!daemons_) {
            world_.think();
            return;
        }
        Service& service = daemons_->service();
        service.poll(wall_time_s());
        for (Input& input :
             service.think(std::max(deadline_s, wall_time_s() + order.time_left_s / 2))
                 .value_or(std::vector<Input>())) {
            if (input.kind == Input::late) late_ = std::move(input.animals);
        }
    }
    void operator()(const order::Act& /*order*/) {
        world_.act();
        tell_news();
    }

    void operator()(const order::Hash& /*order*/) { whole::hash(world_); }
    void operator()(const order::Save& /*order*/) { whole::save(world_, {}); }
    void operator()(const order::RecordFrame& order) {
        whole::recorded_frame(world_, order.key, encoder_);
    }
    void operator()(const order::Snapshot& order) {
        whole::snapshot(world_, order.interest, order.most);
    }
    void operator()(const order::Detail& order) { whole::detail(world_, order.interest); }
    void operator()(const order::Count& /*order*/) { count_species(world_); }
    void operator()(const order::Report& /*order*/) {
        Report report{.living = static_cast<std::uint32_t>(world_.census().living_count())};
        report.dropped.resize(drop_names.size());
        if (daemons_) {
            daemons_->service().poll(wall_time_s());
            report = daemons_->service().server().report(wall_time_s());
        }
        pooled(world_, std::move(report));
    }
    void operator()(const order::End& /*order*/) {
        FinalNews news;
        if (daemons_) {
            Server& server = daemons_->service().server();
            news = {server.exchange().traffic(), server.dropped()};
        }
        end_ranks(world_, news);
        ended_ = true;
    }

  private:
    void tell_news() {
        pooled(world_, TickNews{world_.census().living_count(),
                                world_.bands().sent(),
                                {world_.births(), world_.deaths()},
                                std::exchange(late_, {})});
    }

    World world_;
    std::optional<OwnDaemons> daemons_;
    FrameEncoder encoder_;
    std::vector<AnimalId> late_;
    bool ended_ = false;
};

}  // namespace

void follow_rank_0(const Rank& rank) { Follower(rank).follow(); }

}  // namespace skittish
